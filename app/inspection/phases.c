#include "inspection/phases.h"

#include "inspection/act.h"
#include "inspection/attendance.h"
#include "inspection/row.h"
#include "inspection/testing.h"
#include "inspection/wording.h"

gboolean defect_has_fix(const Defect *defect)
{
    return defect->state == DEFECT_FIXED || defect->state == DEFECT_VERIFIED;
}

static Phase phase_after_follow_up(const Inspection *inspection)
{
    Phase next = PHASE_CLOSED;

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (defect->state == DEFECT_OPEN && defect->reopened)
            return PHASE_REWORK;
        if (defect->state == DEFECT_FIXED && !defect->fix_frozen)
            next = PHASE_FOLLOW_UP;
    }
    return next;
}

Phase phase_next(const Inspection *inspection)
{
    Phase next = inspection->phase + 1;

    if (inspection->phase >= PHASE_CLOSED)
        return inspection->phase;
    if (inspection->phase == PHASE_FOLLOW_UP)
        return phase_after_follow_up(inspection);
    if (inspection->phase == PHASE_MEETING && inspection->verdict == VERDICT_ACCEPT)
        return PHASE_CLOSED;
    while (!inspection_has_phase(inspection, next))
        next++;
    return next;
}

gboolean phase_freezes_rework(const Inspection *inspection)
{
    return inspection->phase == PHASE_REWORK || phase_next(inspection) == PHASE_FOLLOW_UP;
}

static void gate_preparation(const Inspection *inspection, GPtrArray *obstacles)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (inspection_must_prepare(inspection, participant) && !participant->submitted)
            g_ptr_array_add(names, participant->name);
    }
    g_autofree char *list = words_for_list(names);
    if (names->len > 0)
        obstacles_add(obstacles, RULE_PREPARATION, "%s %s not submitted.", list,
                      names->len == 1 ? "has" : "have");
}

static void gate_close(const Inspection *inspection, GPtrArray *obstacles)
{
    g_autoptr(GPtrArray) labels = inspection_labels(inspection, DEFECTS_UNSETTLED);
    g_autofree char *list = words_for_list(labels);
    const int unanswered = inspection_unanswered(inspection);

    if (labels->len > 0)
        obstacles_add(obstacles, RULE_DEFECTS, "%s %s not verified, deferred or waived.", list,
                      labels->len == 1 ? "is" : "are");
    if (unanswered > 0)
        obstacles_add(obstacles, RULE_CHECKLIST, "%d checklist question%s no answer.", unanswered,
                      unanswered == 1 ? " has" : "s have");
}

/* `tested` is the commit that it would close with. */
static GPtrArray *find_obstacles(const Inspection *inspection, const char *tested)
{
    GPtrArray *obstacles = obstacle_array_new();
    const Phase next = phase_next(inspection);

    if (inspection->phase < PHASE_CLOSED)
        gate_asides(inspection, obstacles);
    if (inspection->phase <= PHASE_OVERVIEW)
        gate_entry(inspection, obstacles);
    if (inspection->phase <= PHASE_OVERVIEW && !inspection->admitted)
        gate_tests(inspection, TESTS_AT_ENTRY, inspection->commit, obstacles);
    if (inspection->phase == PHASE_PREPARATION)
        gate_preparation(inspection, obstacles);
    if (inspection->phase <= PHASE_MEETING && next > PHASE_MEETING)
        gate_open_notes(inspection, obstacles);
    if (inspection->phase < PHASE_CLOSED && next == PHASE_CLOSED) {
        gate_close(inspection, obstacles);
        gate_tests(inspection, TESTS_AT_EXIT, tested, obstacles);
    }
    return obstacles;
}

GPtrArray *phase_obstacles(const Inspection *inspection)
{
    return find_obstacles(inspection, inspection_tested_commit(inspection));
}

static const json_t *read_moves(Act *act, const json_t *file)
{
    const json_t *moves = json_object_get(file, "moves");

    for (size_t i = 0; i < json_array_size(moves); i++) {
        act_text(act, json_array_get(moves, i), "now", REQUIRED);
        act_text(act, json_array_get(moves, i), "hash", REQUIRED);
    }
    return moves;
}

/* Goes through the reworked files twice: to check them, and then to `keep` them. */
static void read_rework(Act *act, const json_t *rework, gboolean keep)
{
    Inspection *inspection = act->inspection;
    const json_t *files = json_object_get(rework, "files");
    const char *commit = act_text(act, rework, "commit", REQUIRED);
    const int lines = act_number(act, rework, "lines", 0, G_MAXINT, REQUIRED);

    for (guint i = 0; keep && i < inspection->materials->len; i++) {
        Material *material = inspection->materials->pdata[i];
        material->reworked_path = material->reworked_hash = NULL; /* of an earlier revision */
        material->reworked_moves = NULL;
    }
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        Material *material = inspection_material(inspection, act_text(act, file, "path", REQUIRED));
        const char *path = act_text(act, file, "now", OPTIONAL);
        const char *hash = path ? act_text(act, file, "hash", REQUIRED) : NULL;
        const json_t *moves = read_moves(act, file);

        if (!material) {
            act_refuse(act, FAGAN_ERROR_INVALID, "A reworked file was not inspected.");
        } else if (keep) {
            material->reworked_path = path;
            material->reworked_hash = hash;
            material->reworked_moves = moves;
        }
    }
    if (keep) {
        inspection->reworked_commit = commit;
        inspection->reworked_lines = lines;
        inspection->rebased = json_object_get(rework, "rebased");
    }
}

static void check_rework(Act *act, const json_t *rework)
{
    const Inspection *inspection = act->inspection;

    if (rework && !phase_freezes_rework(inspection))
        act_refuse(act, FAGAN_ERROR_PHASE, "A revision is frozen only at the end of rework.");
    else if (rework)
        read_rework(act, rework, FALSE);
    else if (phase_freezes_rework(inspection) &&
             inspection_count_defects(inspection, BIT(DEFECT_FIXED) | BIT(DEFECT_VERIFIED)) > 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "The revision that holds the fixes is missing.");
}

static void enter(Act *act, Phase phase)
{
    act->inspection->phase = phase;
    act->inspection->entered[phase] = act->entry;
}

void perform_advance(Act *act)
{
    Inspection *inspection = act->inspection;
    const json_t *rework = json_object_get(act->data, "rework");
    const gboolean freezes = phase_freezes_rework(inspection);
    const Phase next = phase_next(inspection);

    if (act_term(act, act->data, "to", &phase_terms, REQUIRED) != (int)next)
        act_refuse(act, FAGAN_ERROR_PHASE, "The next phase is %s.", term_name(&phase_terms, next));
    if (inspection_running_meeting(inspection))
        act_refuse(act, FAGAN_ERROR_PHASE, "The meeting is still running. End it first.");
    if (inspection->phase == PHASE_MEETING && inspection->verdict == UNSET)
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "There is no verdict yet. Give one first: accept, rework or reinspect.");
    check_rework(act, rework);
    g_ptr_array_extend_and_steal(act->obstacles,
                                 rework ? find_obstacles(inspection, row_text(rework, "commit"))
                                        : phase_obstacles(inspection));
    if (!act_proceeds(act))
        return;

    if (rework)
        read_rework(act, rework, TRUE);
    for (guint i = 0; freezes && i < inspection->defects->len; i++) {
        Defect *defect = inspection->defects->pdata[i];
        defect->fix_frozen = defect_has_fix(defect);
        defect->reopened = FALSE;
    }
    inspection->admitted = TRUE;
    enter(act, next);
}

void perform_cancel(Act *act)
{
    act_text(act, act->data, "reason", REQUIRED);
    if (!act_proceeds(act))
        return;
    attendance_return_roles(act->inspection);
    enter(act, PHASE_CANCELLED);
}

void perform_addendum(Act *act)
{
    act_text(act, act->data, "text", REQUIRED);
    if (act_proceeds(act))
        g_ptr_array_add(act->inspection->addenda, (gpointer)act->entry);
}
