#include "inspection/task.h"

#include "inspection/phases.h"
#include "inspection/wording.h"

static const struct {
    Role role; /* not for TASK_PREPARE, which is many people's */
    const char *words;
} tasks[N_TASKS] = {
    [TASK_ADVANCE] = {ROLE_MODERATOR, NULL},
    [TASK_ADMIT] = {ROLE_MODERATOR, "tick the entry criteria"},
    [TASK_PREPARE] = {ROLE_INSPECTOR, "read the code, write notes and submit"},
    [TASK_START_MEETING] = {ROLE_MODERATOR, "start the meeting"},
    [TASK_LOG] = {ROLE_SCRIBE, "accept or reject each note"},
    [TASK_END_MEETING] = {ROLE_MODERATOR,
                          "end the meeting, once the scribe has logged all it finds"},
    [TASK_VERDICT] = {ROLE_MODERATOR, "give the verdict"},
    [TASK_FIX] = {ROLE_AUTHOR, "fix the open defects and name the commits"},
    [TASK_VERIFY] = {ROLE_VERIFIER, "verify the fixes"},
    [TASK_ANSWER] = {ROLE_MODERATOR, "answer the rest of the checklist"},
};

static gboolean owes_preparation(const Inspection *inspection, const Participant *participant)
{
    return inspection_must_prepare(inspection, participant) && !participant->submitted;
}

static Task planning_task(const Inspection *inspection)
{
    for (guint i = 0; !inspection->admitted && i < inspection->criteria->len; i++) {
        if (((const Criterion *)inspection->criteria->pdata[i])->answer == UNSET)
            return TASK_ADMIT;
    }
    return TASK_ADVANCE;
}

static Task preparation_task(const Inspection *inspection)
{
    for (guint i = 0; i < inspection->participants->len; i++) {
        if (owes_preparation(inspection, inspection->participants->pdata[i]))
            return TASK_PREPARE;
    }
    return inspection->kind == KIND_DESK_CHECK && inspection_open_notes(inspection) > 0
               ? TASK_LOG
               : TASK_ADVANCE;
}

static Task meeting_task(const Inspection *inspection)
{
    const gboolean adjourned =
        !inspection_running_meeting(inspection) && inspection_open_notes(inspection) > 0;

    if ((inspection->meetings->len == 0 || adjourned) && inspection->verdict == UNSET)
        return TASK_START_MEETING;
    if (inspection_open_notes(inspection) > inspection->notes_passed)
        return TASK_LOG;
    if (inspection_running_meeting(inspection))
        return TASK_END_MEETING;
    return inspection->verdict == UNSET ? TASK_VERDICT : TASK_ADVANCE;
}

static Task rework_task(const Inspection *inspection)
{
    const gboolean closing = phase_next(inspection) == PHASE_CLOSED;

    if (!closing && inspection->phase == PHASE_FOLLOW_UP)
        return TASK_ADVANCE;
    if (inspection_count_defects(inspection, BIT(DEFECT_OPEN)) > 0)
        return TASK_FIX;
    return closing && inspection_count_defects(inspection, BIT(DEFECT_FIXED)) > 0 ? TASK_VERIFY
                                                                                  : TASK_ADVANCE;
}

Task task_next(const Inspection *inspection)
{
    Task task = TASK_ADVANCE;

    if (inspection->phase >= PHASE_CLOSED)
        return TASK_NONE;
    if (inspection->phase <= PHASE_OVERVIEW)
        task = planning_task(inspection);
    else if (inspection->phase == PHASE_PREPARATION)
        task = preparation_task(inspection);
    else if (inspection->phase == PHASE_MEETING)
        task = meeting_task(inspection);
    else if (inspection->phase >= PHASE_REWORK)
        task = rework_task(inspection);
    if (task == TASK_ADVANCE && phase_next(inspection) == PHASE_CLOSED &&
        inspection_unanswered(inspection) > 0)
        return TASK_ANSWER;
    return task;
}

static gboolean has_task(const Inspection *inspection, const Participant *participant, Task task)
{
    if (!participant || task == TASK_NONE)
        return FALSE;
    if (task == TASK_PREPARE)
        return owes_preparation(inspection, participant);
    const Participant *holder = inspection_holder(inspection, tasks[task].role);
    return participant == (holder ? holder : inspection_holder(inspection, ROLE_MODERATOR));
}

gboolean task_is_for(const Inspection *inspection, const Participant *participant)
{
    return has_task(inspection, participant, task_next(inspection));
}

const Participant *task_holder(const Inspection *inspection)
{
    const Task task = task_next(inspection);

    for (guint i = 0; i < inspection->participants->len; i++) {
        if (has_task(inspection, inspection->participants->pdata[i], task))
            return inspection->participants->pdata[i];
    }
    return NULL;
}

const char *task_advance_words(const Inspection *inspection)
{
    static const char *const words[PHASE_CANCELLED + 1] = {
        [PHASE_OVERVIEW] = "start the overview", [PHASE_PREPARATION] = "start preparation",
        [PHASE_MEETING] = "go to the meeting",   [PHASE_REWORK] = "start rework",
        [PHASE_FOLLOW_UP] = "start follow-up",   [PHASE_CLOSED] = "close the inspection",
        [PHASE_CANCELLED] = "advance",
    };
    const Phase next = phase_next(inspection);

    if (inspection->phase == PHASE_FOLLOW_UP && next != PHASE_CLOSED)
        return next == PHASE_REWORK ? "return to rework" : "freeze the new fixes";
    return words[next];
}

const char *task_words(const Inspection *inspection)
{
    const Task task = task_next(inspection);

    return task == TASK_ADVANCE ? task_advance_words(inspection) : tasks[task].words;
}

char *task_describe(const Inspection *inspection, const Participant *viewer)
{
    const Task task = task_next(inspection);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    if (inspection->phase == PHASE_CANCELLED)
        return g_strdup_printf("Cancelled: %s",
                               entry_text(inspection->entered[PHASE_CANCELLED], "reason"));
    if (inspection->phase == PHASE_CLOSED) {
        g_autofree char *time = words_for_time(inspection->entered[PHASE_CLOSED]->says.time);
        return g_strdup_printf("Closed on %s.", time);
    }
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (has_task(inspection, participant, task))
            g_ptr_array_insert(names, participant == viewer ? 0 : -1,
                               participant == viewer ? (char *)"you" : participant->name);
    }
    g_autofree char *list = words_for_list(names);
    return g_strdup_printf("Waiting for %s to %s.", list, task_words(inspection));
}
