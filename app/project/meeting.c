#include "project/meeting.h"

#include "inspection/agenda.h"
#include "inspection/unmerge.h"
#include "project/change.h"

static gboolean set_person(const Change *change, json_t *data, const char *key, const char *typed,
                           GError **error)
{
    return !typed || json_object_set_new(data, key, change_person(change, typed, error)) == 0;
}

static Participant *participant_in(const Inspection *inspection, const json_t *person)
{
    return inspection_participant(inspection, json_string_value(person));
}

/* The entry names all who are absent, also those who were marked so beforehand. */
static void list_excused(const Inspection *inspection, json_t *data)
{
    json_t *absent = json_object_get(data, "absent");
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);

    for (size_t i = 0; i < json_array_size(absent); i++)
        g_hash_table_add(named, participant_in(inspection, json_array_get(absent, i)));
    g_hash_table_add(named, participant_in(inspection, json_object_get(data, "reader")));
    g_hash_table_add(named, participant_in(inspection, json_object_get(data, "scribe")));
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles && participant->absence &&
            !g_hash_table_contains(named, participant))
            json_array_append_new(absent, json_string(participant->person));
    }
}

gboolean project_start_meeting(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_START_MEETING, error);
    g_autoptr(json_t) data = json_pack("{s[]}", "absent");

    if (!change || !set_person(change, data, "reader", request->reader, error) ||
        !set_person(change, data, "scribe", request->scribe, error))
        return FALSE;
    for (const char *const *typed = request->absent; typed && *typed; typed++) {
        if (json_array_append_new(json_object_get(data, "absent"),
                                  change_person(change, *typed, error)) != 0)
            return FALSE;
    }
    list_excused(change->inspection, data);
    if (!change_append(change, ACT_START_MEETING, g_steal_pointer(&data), error))
        return FALSE;
    if (change->inspection->meetings->len > 1) {
        g_autofree char *place = place_format(agenda_resumes_at(change->inspection));
        outcome_remark(outcome, "The reading resumes at %s.", place);
    }
    return change_commit(change, outcome, error);
}

gboolean project_end_meeting(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_END_MEETING, error);
    Place place = {0};

    if (!change ||
        (request->place && !project_place(project, request, change->inspection, &place, error)))
        return FALSE;
    const Meeting *meeting = inspection_running_meeting(change->inspection);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const int by_clock = meeting ? meeting_minutes_at(meeting, now) : 1;
    json_t *data =
        data_set_number(json_pack("{si}", "minutes", by_clock), "minutes", request->minutes);

    data_set_place(data, place);
    if (change_append(change, ACT_END_MEETING, data, error))
        return change_commit(change, outcome, error);
    if (meeting && !request->minutes)
        g_prefix_error(
            error,
            "The meeting started %d minutes ago; if it was shorter, give its length (--minutes). ",
            by_clock);
    return FALSE;
}

/* The request's notes by their full ids. A defect starts as the first of them, at the worst
 * severity of any. */
static json_t *gather_notes(const Change *change, Finding *finding, GError **error)
{
    g_autoptr(json_t) ids = json_array();

    for (const char *const *typed = change->request->notes; typed && *typed; typed++) {
        const Note *note = inspection_find_note(change->inspection, *typed, error);
        if (!note)
            return NULL;
        if (!finding->text)
            *finding = note->finding;
        if (finding->severity == UNSET || note->finding.severity == SEVERITY_MAJOR)
            finding->severity = note->finding.severity;
        if (finding->question == UNSET)
            finding->question = note->finding.question;
        json_array_append_new(ids, json_string(note->id));
    }
    return g_steal_pointer(&ids);
}

static gboolean write_defect(Change *change, ActKind kind, const Defect *start, GError **error)
{
    const Request *request = change->request;
    const char *const typed[N_AXES] = {request->defect_class, request->defect_type,
                                       request->defect_origin};
    Finding finding = start->finding;
    g_autoptr(json_t) notes = gather_notes(change, &finding, error);
    json_t *data = notes ? change_finding(change, &finding, error) : NULL;

    if (!data)
        return FALSE;
    json_object_update_new(data, json_pack("{ss sO}", "label", start->label, "notes", notes));
    g_autoptr(json_t) left =
        json_pack("{sb sb sb sb}", "place", !request->place, "text", !request->text, "severity",
                  !request->severity && finding.severity == start->finding.severity, "question",
                  !request->question && finding.question == start->finding.question);
    for (Axis axis = 0; axis < N_AXES; axis++) {
        const Terms *terms = &axis_terms[axis];
        data_set_term(data, terms->noun, terms,
                      typed[axis] ? typed[axis] : term_name(terms, start->axes[axis]));
        json_object_set_new(left, terms->noun, json_boolean(!typed[axis]));
    }
    if (kind == ACT_AMEND_DEFECT)
        json_object_set(data, "left", left);
    return change_append(change, kind, data, error);
}

gboolean project_log_defect(Project *project, const Request *request, Outcome *outcome,
                            GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_LOG_DEFECT, error);

    if (!change)
        return FALSE;
    outcome->created = inspection_next_label(change->inspection);
    const Defect blank = {
        .label = outcome->created,
        .finding = {.severity = UNSET, .question = UNSET},
        .axes = {UNSET, UNSET, UNSET},
    };
    return write_defect(change, ACT_LOG_DEFECT, &blank, error) &&
           change_commit(change, outcome, error);
}

gboolean project_amend_defect(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_AMEND_DEFECT, error);
    const Defect *defect =
        change ? inspection_find_defect(change->inspection, request->label, error) : NULL;

    return defect && write_defect(change, ACT_AMEND_DEFECT, defect, error) &&
           change_commit(change, outcome, error);
}

static gboolean restore(Change *change, const Note *note, GError **error)
{
    const Defect *defect = note->defect;

    if (defect && unmerge_leaves_nothing(change->inspection, note))
        return change_append(change, ACT_WITHDRAW_DEFECT, json_pack("{ss}", "label", defect->label),
                             error);
    Defect rest = defect ? *defect : (Defect){0};
    if (defect)
        rest.finding = unmerge_finding(change->inspection, note);
    return change_append(change, ACT_RESTORE_NOTE, json_pack("{ss}", "note", note->id), error) &&
           (!defect || write_defect(change, ACT_AMEND_DEFECT, &rest, error));
}

static gboolean act_on_note(Project *project, const Request *request, ActKind kind,
                            Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, kind, error);
    const Note *note =
        change ? inspection_find_note(change->inspection, request->note, error) : NULL;

    if (!note)
        return FALSE;
    if (kind != ACT_RESTORE_NOTE)
        return change_append(change, kind,
                             json_pack("{ss ss*}", "note", note->id, "reason", request->reason),
                             error) &&
               change_commit(change, outcome, error);
    if (note->defect && unmerge_leaves_nothing(change->inspection, note))
        outcome_remark(outcome, "%s had no other note, and is withdrawn.", note->defect->label);
    return restore(change, note, error) && change_commit(change, outcome, error);
}

gboolean project_reject_note(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    return act_on_note(project, request, ACT_REJECT_NOTE, outcome, error);
}

gboolean project_park_note(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    return act_on_note(project, request, ACT_PARK_NOTE, outcome, error);
}

gboolean project_restore_note(Project *project, const Request *request, Outcome *outcome,
                              GError **error)
{
    return act_on_note(project, request, ACT_RESTORE_NOTE, outcome, error);
}

gboolean project_verdict(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_VERDICT, error);
    g_autoptr(json_t) data =
        data_set_term(json_object(), "verdict", &verdict_terms, request->verdict);

    if (!change || !set_person(change, data, "verifier", request->verifier, error))
        return FALSE;
    if (inspection_running_meeting(change->inspection))
        outcome_remark(outcome, "The verdict is recorded. The meeting is still running.");
    if (change->inspection->meetings->len == 0 && change->inspection->phase == PHASE_MEETING)
        outcome_remark(outcome, "No meeting is on record, and the report will say so.");
    return change_append(change, ACT_VERDICT, g_steal_pointer(&data), error) &&
           change_commit(change, outcome, error);
}
