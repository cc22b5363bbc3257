#include "project/meeting.h"

#include "project/change.h"

gboolean project_start_meeting(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_START_MEETING, error);
    g_autoptr(json_t) absent = json_array();

    if (!change)
        return FALSE;
    for (const char *const *typed = request->absent; typed && *typed; typed++) {
        if (json_array_append_new(absent, change_person(change, *typed, error)) != 0)
            return FALSE;
    }
    return change_append(change, ACT_START_MEETING, json_pack("{sO}", "absent", absent), error) &&
           change_commit(change, outcome, error);
}

gboolean project_end_meeting(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_END_MEETING, error);

    if (!change)
        return FALSE;
    const Meeting *meeting = inspection_running_meeting(change->inspection);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    const int by_clock = meeting ? meeting_minutes_at(meeting, now) : 1;
    json_t *data =
        data_set_number(json_pack("{si}", "minutes", by_clock), "minutes", request->minutes);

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
    for (Axis axis = 0; axis < N_AXES; axis++) {
        const Terms *terms = &axis_terms[axis];
        data_set_term(data, terms->noun, terms,
                      typed[axis] ? typed[axis] : term_name(terms, start->axes[axis]));
    }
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

gboolean project_reject_note(Project *project, const Request *request, Outcome *outcome,
                             GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_REJECT_NOTE, error);
    const Note *note =
        change ? inspection_find_note(change->inspection, request->note, error) : NULL;

    return note &&
           change_append(change, ACT_REJECT_NOTE,
                         json_pack("{ss ss*}", "note", note->id, "reason", request->reason),
                         error) &&
           change_commit(change, outcome, error);
}

gboolean project_verdict(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_VERDICT, error);
    g_autoptr(json_t) data =
        data_set_term(json_object(), "verdict", &verdict_terms, request->verdict);

    if (!change || (request->verifier &&
                    json_object_set_new(data, "verifier",
                                        change_person(change, request->verifier, error)) != 0))
        return FALSE;
    return change_append(change, ACT_VERDICT, g_steal_pointer(&data), error) &&
           change_commit(change, outcome, error);
}
