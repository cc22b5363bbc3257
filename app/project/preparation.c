#include "project/preparation.h"

#include "project/change.h"

#include "inspection/journal.h"
#include "inspection/wording.h"
#include "store/desk.h"

#include <string.h>

/* Takes `data`. */
static gboolean save_draft(Change *change, ActKind kind, const char *id, json_t *data,
                           GError **error)
{
    g_autoptr(json_t) taken = data;
    g_autofree char *now = time_now();

    if (!journal_try_draft(change->inspection, change_statement(change, kind, taken, now), error))
        return FALSE;
    store_put_draft(change->project->store, change->inspection->plan->id,
                    change->participant->email, id, act_name(kind), taken);
    return TRUE;
}

static gboolean save_note(Change *change, const Note *note, GError **error)
{
    json_t *data = change_finding(change, &note->finding, error);

    if (!data)
        return FALSE;
    json_object_update_new(data, json_pack("{ss ss}", "id", note->id, "kind",
                                           term_name(&note_kind_terms, note->kind)));
    data_set_term(data, "kind", &note_kind_terms, change->request->kind);
    return save_draft(change, ACT_NOTE, note->id, data, error);
}

char *note_id_new(void)
{
    return g_strdup_printf("%08x%08x", g_random_int(), g_random_int());
}

static gboolean save_new_note(Change *change, const char *id, GError **error)
{
    const Note note = {
        .id = id, .kind = NOTE_DEFECT, .finding = {.severity = UNSET, .question = UNSET}};

    return save_note(change, &note, error);
}

gboolean project_add_note(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);

    outcome->created = note_id_new();
    return change && save_new_note(change, outcome->created, error) &&
           change_commit(change, outcome, error);
}

/* Finds one of the actor's drafts. The change's inspection is then a view, not to be added to. */
static const Note *find_draft(Change *change, GError **error)
{
    Inspection *inspection = change->inspection;

    inspection_conceal(inspection, change->participant);
    if (!project_add_drafts(change->project, inspection, change->participant, error))
        return NULL;
    const Note *note = inspection_find_note(inspection, change->request->note, error);
    if (note && note->state != NOTE_DRAFT) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_RULE,
                    "Note %.*s is submitted, and so part of the record. Add another, or have the "
                    "scribe reject it.",
                    SHORT_ID, note->id);
        return NULL;
    }
    return note;
}

static gboolean save_old_note(Change *change, const Note *note, GError **error)
{
    g_hash_table_remove(change->inspection->notes_by_id, note->id);
    return save_note(change, note, error);
}

static void drop_draft(const Change *change, const char *id)
{
    store_drop_drafts(change->project->store, change->inspection->plan->id,
                      change->participant->email, id);
}

gboolean project_edit_note(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);
    const Note *note = change ? find_draft(change, error) : NULL;

    return note && save_old_note(change, note, error) && change_commit(change, outcome, error);
}

gboolean project_save_note(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_NOTE, error);
    g_autoptr(GError) failure = NULL;

    if (!change)
        return FALSE;
    const Note *note = find_draft(change, &failure);
    if (!note && !g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    if (request->text && !request->text[strspn(request->text, " \t\r\n")])
        drop_draft(change, request->note);
    else if (!(note ? save_old_note(change, note, error)
                    : save_new_note(change, request->note, error)))
        return FALSE;
    return change_commit(change, outcome, error);
}

gboolean project_drop_note(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Change) change = change_open(project, request, error);

    if (change && !change->participant)
        act_permitted(change->inspection, ACT_NOTE, change->actor, error); /* which says why not */
    if (!change || !change->participant)
        return FALSE;
    const Note *note = find_draft(change, error);
    if (!note)
        return FALSE;
    drop_draft(change, note->id);
    return change_commit(change, outcome, error);
}

/* An answer is a draft while its giver prepares, and goes straight into the record afterwards. */
gboolean project_answer(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ANSWER, error);

    if (!change)
        return FALSE;
    json_t *data = data_set_number(json_object(), "question", request->question);
    g_autofree char *id = g_strdup_printf("question %" JSON_INTEGER_FORMAT,
                                          json_integer_value(json_object_get(data, "question")));
    data_set_term(data, "answer", &answer_terms, request->answer);
    drop_draft(change, id);
    const gboolean preparing =
        change->inspection->phase == PHASE_PREPARATION && !change->participant->submitted;
    return (preparing ? save_draft(change, ACT_ANSWER, id, data, error)
                      : change_append(change, ACT_ANSWER, data, error)) &&
           change_commit(change, outcome, error);
}

static gboolean submit_time(Change *change, Outcome *outcome, GError **error)
{
    Store *store = change->project->store;
    const char *id = change->inspection->plan->id;
    g_autoptr(Desk) desk = store_desk(store, id, change->participant->email, error);

    if (!desk)
        return FALSE;
    json_t *data = data_set_number(json_object(), "minutes", change->request->minutes);
    if (!change->request->minutes && desk_minutes(desk) > 0) {
        g_autofree char *time = words_for_minutes(desk_minutes(desk));
        json_object_set_new(data, "minutes", json_integer(desk_minutes(desk)));
        outcome_remark(outcome, "Your timer gave %s.", time);
    }
    desk->seconds = 0;
    store_put_desk(store, id, change->participant->email, desk);
    return change_append(change, ACT_SUBMIT, data, error);
}

gboolean project_submit(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_SUBMIT, error);

    if (!change)
        return FALSE;
    const Inspection *inspection = change->inspection;
    const Participant *actor = change->participant;
    const guint before = inspection->notes->len;
    g_autoptr(GPtrArray) drafts =
        store_drafts(project->store, inspection->plan->id, actor->email, error);
    if (!drafts)
        return FALSE;
    for (guint i = 0; i < drafts->len; i++) {
        Draft *draft = drafts->pdata[i];
        draft_fit(inspection, draft);
        const ActKind kind = strcmp(draft->kind, act_name(ACT_NOTE)) == 0 ? ACT_NOTE : ACT_ANSWER;
        if (!change_append(change, kind, json_incref(draft->data), error))
            return FALSE;
    }
    if (!submit_time(change, outcome, error))
        return FALSE;
    drop_draft(change, NULL);

    const guint notes = inspection->notes->len - before;
    const int most = inspection->policy.value[POLICY_MAX_PACE];
    outcome_remark(outcome, "Submitted %u note%s.", notes, plural(notes));
    if (actor->minutes != UNSET && inspection->code_lines * 60.0 / actor->minutes > most)
        outcome_remark(outcome,
                       "That is %.0f lines an hour. Above %d, defects are likely to be missed.",
                       inspection->code_lines * 60.0 / actor->minutes, most);
    return change_commit(change, outcome, error);
}
