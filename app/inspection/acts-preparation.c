#include "inspection/act.h"

/* Whether what the actor submits now was found without sight of the others' notes. */
static gboolean is_independent(const Act *act)
{
    return !act->actor->submitted && act->inspection->phase == PHASE_PREPARATION;
}

void perform_note(Act *act)
{
    Inspection *inspection = act->inspection;
    Note note = {.state = NOTE_OPEN,
                 .entry = act->entry,
                 .by = act->actor,
                 .independent = is_independent(act)};

    note.id = act_text(act, act->data, "id", REQUIRED);
    note.kind = act_term(act, act->data, "kind", &note_kind_terms, REQUIRED);
    note.finding = act_finding(act, act->data, note.kind == NOTE_DEFECT ? REQUIRED : OPTIONAL);
    if (note.kind != NOTE_DEFECT)
        note.finding.severity = UNSET;
    if (g_hash_table_contains(inspection->notes_by_id, note.id))
        act_refuse(act, FAGAN_ERROR_INVALID, "Note %s is submitted already.", note.id);
    if (!act_proceeds(act))
        return;
    Note *kept = g_memdup2(&note, sizeof note);
    g_ptr_array_add(inspection->notes, kept);
    g_hash_table_insert(inspection->notes_by_id, (char *)kept->id, kept);
    if (inspection->phase < PHASE_REWORK || kept->kind == NOTE_TYPO)
        return;
    /* The moderator took it up after the meeting. */
    kept->passed = TRUE;
    inspection->notes_passed++;
    if (kept->kind == NOTE_DEFECT)
        act_accept_note(act, kept);
}

void perform_answer(Act *act)
{
    const int questions = (int)act->inspection->questions->len;

    if (questions == 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "This inspection has no checklist.");
    const int question = act_number(act, act->data, "question", 1, questions, REQUIRED);
    const int answer = act_term(act, act->data, "answer", &answer_terms, REQUIRED);
    if (act_proceeds(act))
        g_array_index(act->actor->answers, int, question - 1) = answer;
}

void perform_submit(Act *act)
{
    Participant *actor = act->actor;
    const int minutes = act_number(act, act->data, "minutes", 1, MAX_MINUTES, OPTIONAL);

    if (!act_proceeds(act))
        return;
    if (!actor->submitted) {
        actor->independent = is_independent(act);
        actor->submitted = act->entry;
    }
    if (minutes != UNSET)
        actor->minutes = MAX(actor->minutes, 0) + minutes;
}
