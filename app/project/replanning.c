/* Changing a plan: its team, its baseline and its entry criteria; and planning a second round. */
#include "project/plan.h"

#include "inspection/person.h"
#include "inspection/phases.h"
#include "project/clashes.h"
#include "project/meeting.h"

static gboolean add_leaving(const Change *change, json_t *leaving, const char *typed,
                            GError **error)
{
    return !*typed || json_array_append_new(leaving, change_person(change, typed, error)) == 0;
}

static void drop_what_holds(json_t *roles, const Inspection *inspection)
{
    for (size_t i = json_array_size(roles); i-- > 0;) {
        const json_t *item = json_array_get(roles, i);
        const Participant *known =
            inspection_participant(inspection, json_string_value(json_object_get(item, "person")));
        const int role =
            term_parse(&role_terms, json_string_value(json_object_get(item, "role")), NULL);

        if (known && known->roles & BIT(role) &&
            (role != ROLE_INSPECTOR ||
             known->optional == json_is_true(json_object_get(item, "optional"))))
            json_array_remove(roles, i);
    }
}

gboolean project_assign(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_ASSIGN, error);
    g_autoptr(json_t) roles = json_array();
    g_autoptr(json_t) leaving = json_array();
    Request filled = *request;

    if (!change)
        return FALSE;
    const Inspection *inspection = change->inspection;
    if (inspection->kind == KIND_DESK_CHECK && request->author &&
        !person_same(request->author, change->actor)) {
        filled.moderator = filled.reader = filled.scribe = request->author;
        json_array_append_new(leaving, json_string(change->actor));
    }
    if (!roles_add_requested(roles, inspection, &filled, error) ||
        !roles_add(roles, inspection, ROLE_VERIFIER, request->verifier, FALSE, error))
        return FALSE;
    for (const char *const *typed = request->leaving; typed && *typed; typed++) {
        if (!add_leaving(change, leaving, *typed, error))
            return FALSE;
    }
    drop_what_holds(roles, inspection);
    return change_append(change, ACT_ASSIGN,
                         json_pack("{sO sO}", "roles", roles, "leaving", leaving), error) &&
           change_warn_of_clashes(change, outcome, error) && change_commit(change, outcome, error);
}

gboolean project_excuse(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_EXCUSE, error);
    json_t *person =
        change ? change_person(change, request->person ? request->person : "", error) : NULL;

    return person &&
           change_append(change, ACT_EXCUSE,
                         json_pack("{so ss* so*}", "person", person, "reason", request->reason,
                                   "back", request->undo ? json_true() : NULL),
                         error) &&
           (!request->undo || change_warn_of_clashes(change, outcome, error)) &&
           change_commit(change, outcome, error);
}

static gboolean tick(Change *change, const char *number, const char *answer, GError **error)
{
    json_t *data = data_set_number(json_object(), "criterion", number);

    return change_append(change, ACT_CRITERION,
                         data_set_term(data, "answer", &answer_terms, answer ? answer : "yes"),
                         error);
}

gboolean project_tick(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_CRITERION, error);

    if (!change)
        return FALSE;
    const GPtrArray *criteria = change->inspection->criteria;
    const gboolean all = request->all || g_strcmp0(request->criterion, "all") == 0;
    if ((criteria->len == 0 || (!all && !request->words)) &&
        !tick(change, request->criterion, request->answer, error))
        return FALSE;
    for (guint i = 0; all && i < criteria->len; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (((const Criterion *)criteria->pdata[i])->answer == UNSET &&
            !tick(change, number, request->answer, error))
            return FALSE;
    }
    for (const char *const *pair = request->words; pair && *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);
        if (parts[0] && !tick(change, parts[0], parts[1], error))
            return FALSE;
    }
    return change_commit(change, outcome, error);
}

static gboolean names_a_scope(const Request *request)
{
    return (request->scope && request->scope[0]) || (request->since && *request->since);
}

gboolean project_baseline(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_BASELINE, error);
    g_autoptr(Selection) selection =
        change ? selection_new(project, request->revision, error) : NULL;
    g_autoptr(json_t) data = json_object();

    if (!selection)
        return FALSE;
    const Inspection *inspection = change->inspection;
    if (!names_a_scope(request) && g_str_equal(selection->commit->id, inspection->commit))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Commit %.8s is the baseline already. Commit the changes first, or name "
                      "another revision or scope.",
                      inspection->commit);
    if (!(names_a_scope(request) ? selection_choose(selection, request, error)
                                 : selection_follow(selection, inspection, outcome, error)))
        return FALSE;
    if (inspection->criteria->len > 0)
        outcome_remark(outcome, "The entry criteria are to be ticked again.");
    if (!request->revision)
        selection_warn_of_edits(selection, outcome);
    return change_set_text(change, ACT_BASELINE, data, selection, selection->extents, outcome,
                           error) &&
           change_commit(change, outcome, error);
}

/* Leaves the inspection closed, and owing a second round. */
static gboolean end_round(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, request->inspection, error);
    const Request plain = {.inspection = request->inspection,
                           .actor = request->actor,
                           .override = request->override,
                           .verdict = term_name(&verdict_terms, VERDICT_REINSPECT)};

    if (!inspection)
        return FALSE;
    g_autofree char *next = store_next_round(project->store, inspection->plan->id);
    if (next)
        return refuse(error, FAGAN_ERROR_PHASE, "Its second round is planned already, as %.8s.",
                      next);
    if (inspection->phase == PHASE_CLOSED)
        return TRUE;
    if (inspection->phase < PHASE_REWORK || phase_next(inspection) != PHASE_CLOSED)
        return refuse(error, FAGAN_ERROR_PHASE,
                      inspection->phase == PHASE_CANCELLED
                          ? "This inspection was cancelled. Plan a new one."
                          : "A second round is planned when the rework is done, and the inspection "
                            "could close.");
    if (inspection->verdict != VERDICT_REINSPECT &&
        !project_verdict(project, &plain, outcome, error))
        return FALSE;
    g_clear_pointer(&outcome->next, g_free);
    if (!project_advance(project, &plain, outcome, error))
        return FALSE;
    g_clear_pointer(&outcome->next, g_free);
    outcome_remark(outcome, "Closed %.8s with the verdict reinspect.", inspection->plan->id);
    return TRUE;
}

/* "Parser" is followed by "Parser, round 2", and that by "Parser, round 3". */
static char *next_title(const char *title)
{
    enum { ROOM = 180 };
    g_auto(GStrv) parts = g_regex_split_simple(", round (\\d{1,3})$", title, 0, 0);
    g_autofree char *stem = g_utf8_substring(parts[0], 0, MIN(g_utf8_strlen(parts[0], -1), ROOM));

    return g_strdup_printf("%s, round %d", stem,
                           parts[1] ? (int)g_ascii_strtoll(parts[1], NULL, 10) + 1 : 2);
}

static json_t *same_team(const Inspection *former)
{
    json_t *roles = json_array();

    for (guint i = 0; i < former->participants->len; i++) {
        const Participant *participant = former->participants->pdata[i];
        const guint held =
            participant->roles == BIT(ROLE_VERIFIER) ? BIT(ROLE_INSPECTOR) : participant->roles;

        for (Role role = ROLE_MODERATOR; role <= ROLE_INSPECTOR; role++) {
            if (held & BIT(role))
                roles_add(roles, NULL, role, participant->person, participant->optional, NULL);
        }
    }
    return roles;
}

static gboolean select_round(Selection *selection, const Inspection *former, const Request *request,
                             Outcome *outcome, GError **error)
{
    if (names_a_scope(request))
        return selection_choose(selection, request, error);
    if (!request->all && !selection_follow_changes(selection, former, error))
        return FALSE;
    if (selection->extents->len > 0)
        return TRUE;
    if (!request->all)
        outcome_remark(outcome,
                       "No code was added or changed, so the new round has the whole scope.");
    return selection_follow(selection, former, outcome, error);
}

static gboolean plan_round(Project *project, const Inspection *former, const Request *request,
                           Outcome *outcome, GError **error)
{
    const char *frozen = former->reworked_commit ? former->reworked_commit : former->commit;
    const Entry *close = former->entered[PHASE_CLOSED];
    g_autoptr(Selection) selection =
        selection_new(project, request->revision ? request->revision : frozen, error);
    g_autofree char *actor = selection ? project_actor(project, request, former, error) : NULL;
    const Request acting = {.actor = actor, .override = request->override};
    g_autoptr(Change) change = actor ? change_begin_new(project, &acting, error) : NULL;
    g_autofree char *title = request->title ? g_strdup(request->title) : next_title(former->title);
    g_autoptr(json_t) data =
        change ? plan_data_new(change, title, term_name(&kind_terms, former->kind),
                               former->practice, error)
               : NULL;

    if (!data || !select_round(selection, former, request, outcome, error))
        return FALSE;
    json_object_update_new(data, json_pack("{ss so sO*}", "follows", former->plan->id, "roles",
                                           same_team(former), "checklists",
                                           json_object_get(former->plan->says.data, "checklists")));
    /* So that this round's closing hash covers the one before. */
    json_object_set_new(data, "after", json_pack("s?", close ? close->id : NULL));
    if (!change_set_text(change, ACT_PLAN, data, selection, selection->extents, outcome, error))
        return FALSE;
    for (guint i = 0; i < former->attachments->len; i++) {
        const Attachment *attachment = former->attachments->pdata[i];
        if (!change_append(change, ACT_ATTACH, json_incref(attachment->entry->says.data), error))
            return FALSE;
    }
    outcome->created = g_strdup(change->inspection->plan->id);
    return change_commit(change, outcome, error);
}

gboolean project_reinspect(Project *project, const Request *request, Outcome *outcome,
                           GError **error)
{
    g_autoptr(Inspection) exists = project_load(project, request->inspection, error);

    if (!exists || !store_hold(project->store, error))
        return FALSE;
    g_autoptr(Inspection) former = end_round(project, request, outcome, error)
                                       ? project_load(project, request->inspection, error)
                                       : NULL;
    return store_release(project->store,
                         former && plan_round(project, former, request, outcome, error), error);
}
