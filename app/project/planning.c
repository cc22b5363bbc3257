#include "project/plan.h"

#include "inspection/guide.h"
#include "inspection/wording.h"
#include "project/team.h"

enum { MAX_PARTS = 50 };

gboolean roles_add(json_t *roles, const Inspection *inspection, Role role, const char *typed,
                   gboolean optional, GError **error)
{
    if (!typed || !*typed)
        return TRUE; /* the rules say which roles may be missing */
    g_autofree char *person = person_named(inspection, typed, error);
    if (person)
        json_array_append_new(roles, json_pack("{ss ss so*}", "person", person, "role",
                                               term_name(&role_terms, role), "optional",
                                               optional ? json_true() : NULL));
    return person != NULL;
}

gboolean roles_add_requested(json_t *roles, const Inspection *inspection, const Request *request,
                             GError **error)
{
    const char *const named[] = {request->moderator, request->author, request->reader,
                                 request->scribe};
    const char *const *const inspectors[] = {request->inspectors, request->optional};

    for (Role role = ROLE_MODERATOR; role <= ROLE_SCRIBE; role++) {
        if (!roles_add(roles, inspection, role, named[role], FALSE, error))
            return FALSE;
    }
    for (gsize optional = 0; optional < G_N_ELEMENTS(inspectors); optional++) {
        for (const char *const *typed = inspectors[optional]; typed && *typed; typed++) {
            if (!roles_add(roles, inspection, ROLE_INSPECTOR, *typed, optional, error))
                return FALSE;
        }
    }
    return TRUE;
}

static const char *or_else(const char *typed, const char *fallback)
{
    return typed && *typed ? typed : fallback;
}

/* Outside a formal inspection, the author holds the roles that nobody else was given. */
static gboolean set_roles(const Change *change, json_t *plan, GError **error)
{
    Request filled = *change->request;
    const int kind = term_parse(&kind_terms, or_else(filled.kind, "formal"), NULL);
    const char *author = kind == KIND_FORMAL ? NULL : or_else(filled.author, change->actor);
    json_t *roles = json_array();

    filled.moderator = or_else(filled.moderator, author);
    filled.author = or_else(filled.author, author);
    filled.reader = or_else(filled.reader, author);
    filled.scribe = or_else(filled.scribe, kind == KIND_DESK_CHECK ? author : NULL);
    json_object_set_new(plan, "roles", roles);
    return roles_add_requested(roles, NULL, &filled, error);
}

static gboolean set_checklists(Change *change, json_t *plan, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    json_t *checklists = json_array();

    json_object_set_new(plan, "checklists", checklists);
    for (const char *const *name = change->request->checklists; name && *name; name++) {
        g_autoptr(Checklist) checklist = project_checklist(change->project, *name, error);
        if (!checklist)
            return FALSE;
        const char *hash = change_freeze(change, checklist->text);
        if (!g_hash_table_add(seen, (char *)hash))
            continue;
        json_t *questions = json_array();
        for (guint i = 0; i < checklist->questions->len; i++)
            json_array_append_new(questions,
                                  json_pack("{ss ss}", "section", checklist->sections->pdata[i],
                                            "text", checklist->questions->pdata[i]));
        json_array_append_new(checklists,
                              json_pack("{ss ss ss so}", "name", checklist->name, "title",
                                        checklist->title, "hash", hash, "questions", questions));
    }
    return TRUE;
}

static json_t *describe_policy(const Policy *policy)
{
    json_t *settings = json_object();

    for (int i = 0; i < N_SETTINGS; i++)
        json_object_set_new(settings, setting_specs[i].name, json_integer(policy->value[i]));
    return settings;
}

static void set_criteria(json_t *data, const Settings *settings)
{
    for (guint i = 0; i < settings->criteria->len; i++)
        json_array_append_new(json_object_get(data, "criteria"),
                              json_pack("{ss}", "text", settings->criteria->pdata[i]));
    for (TestGate gate = 0; gate < N_TEST_GATES; gate++) {
        g_autoptr(json_t) targets = json_array();

        for (guint i = 0; i < settings->targets[gate]->len; i++)
            json_array_append_new(targets, json_string(settings->targets[gate]->pdata[i]));
        if (json_array_size(targets) > 0)
            json_object_set(data, list_specs[LIST_TARGETS + gate].name, targets);
    }
}

json_t *plan_data_new(const Change *change, const char *title, const char *kind, gboolean practice,
                      GError **error)
{
    g_autoptr(Settings) settings = project_settings(change->project, error);
    g_autofree char *nonce = g_uuid_string_random(); /* two plans are never the same entry */

    if (!settings)
        return NULL;
    json_t *data =
        json_pack("{si ss ss* sb so s[]}", "rules", RULES_VERSION, "nonce", nonce, "title", title,
                  "practice", practice, "policy", describe_policy(&settings->policy), "criteria");
    if (term_parse(&kind_terms, kind, NULL) != KIND_DESK_CHECK)
        set_criteria(data, settings);
    json_object_set_new(data, "project", json_string(change->project->name));
    return data_set_term(data, "kind", &kind_terms, kind);
}

gboolean change_set_text(Change *change, ActKind kind, json_t *data, Selection *selection,
                         const GArray *extents, Outcome *outcome, GError **error)
{
    const Inspection *inspection = change->inspection;
    const char *former = inspection->plan ? inspection->follows
                                          : json_string_value(json_object_get(data, "follows"));
    json_t *carried = selection_deferrals(selection, extents, former,
                                          inspection->plan ? inspection->plan->id : NULL, error);
    const size_t count = json_array_size(carried);

    if (json_object_set_new(data, "carried", carried) != 0 ||
        !selection_freeze(selection, extents, change, data, error) ||
        !change_append(change, kind, json_incref(data), error))
        return FALSE;
    if (count > 0)
        outcome_remark(outcome, "%zu deferred defect%s back with this code.", count,
                       count == 1 ? " comes" : "s come");
    g_autofree char *forecast =
        guide_forecast(&inspection->policy, inspection->kind, inspection->code_lines);
    outcome_remark(outcome, "Planned %s.", forecast);
    return TRUE;
}

static gboolean plan_part(Selection *selection, const GArray *extents, const Request *request,
                          gboolean practice, Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin_new(selection->project, request, error);
    g_autoptr(json_t) data = change
                                 ? plan_data_new(change, request->title,
                                                 or_else(request->kind, "formal"), practice, error)
                                 : NULL;

    if (!data || !set_roles(change, data, error) || !set_checklists(change, data, error) ||
        !selection_offer_criteria(selection, extents, request, json_object_get(data, "criteria"),
                                  outcome, error) ||
        !change_set_text(change, ACT_PLAN, data, selection, extents, outcome, error) ||
        !change_attach_files(change, error) || !change_book_if_asked(change, outcome, error))
        return FALSE;
    g_autofree char *earlier = outcome->created;
    outcome->created = g_strjoin("\n", earlier ? earlier : change->inspection->plan->id,
                                 earlier ? change->inspection->plan->id : NULL, NULL);
    return change_commit(change, outcome, error);
}

static gboolean plan_parts(Selection *selection, const GPtrArray *parts, const Request *request,
                           Outcome *outcome, GError **error)
{
    Project *project = selection->project;
    Request each = *request;
    gboolean planned = TRUE;

    if (parts->len > MAX_PARTS)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "That would make %u inspections, and at most %d are planned at once. “fagan "
                      "rank --budget” finds what deserves the hours.",
                      parts->len, MAX_PARTS);
    if (!project_open_store(project, TRUE, error) || !store_hold(project->store, error))
        return FALSE;
    outcome_remark(outcome, "Split the scope into %u inspections%s.", parts->len,
                   or_else(request->at, NULL) ? ", and booked the first one's meeting" : "");
    for (guint i = 0; planned && i < parts->len; i++) {
        g_autofree char *title =
            or_else(request->title, NULL)
                ? g_strdup_printf("%s (%u of %u)", request->title, i + 1, parts->len)
                : NULL;

        each.title = title;
        g_clear_pointer(&outcome->next, g_free);
        planned = plan_part(selection, parts->pdata[i], &each, FALSE, outcome, error);
        each.at = each.minutes = each.venue = NULL;
    }
    return store_release(project->store, planned, error);
}

static Selection *select_requested(Project *project, const Request *request, GError **error)
{
    g_autoptr(Selection) selection =
        selection_new(project, or_else(request->revision, NULL), error);

    return selection && selection_choose(selection, request, error) ? g_steal_pointer(&selection)
                                                                    : NULL;
}

static GPtrArray *divide(const Selection *selection, GError **error)
{
    g_autoptr(Settings) settings = project_settings(selection->project, error);

    return settings ? extents_divide(selection->extents, settings->policy.value[POLICY_MAX_LINES])
                    : NULL;
}

gboolean plan_requested(Project *project, const Request *request, gboolean practice,
                        Outcome *outcome, GError **error)
{
    g_autoptr(Selection) selection = select_requested(project, request, error);
    g_autoptr(GPtrArray) parts = selection ? divide(selection, error) : NULL;
    g_autoptr(GError) refusal = NULL;

    if (!parts)
        return FALSE;
    if (!request->revision)
        selection_warn_of_edits(selection, outcome);
    if (or_else(request->since, NULL))
        outcome_remark(outcome, "Only whole functions are compared. What changed between them, "
                                "such as a macro or a type, is not in the scope.");
    if (request->split && parts->len > 1)
        return plan_parts(selection, parts, request, outcome, error);
    if (plan_part(selection, selection->extents, request, practice, outcome, &refusal))
        return TRUE;
    if (refusal->code == FAGAN_ERROR_GATE && parts->len > 1 && parts->len <= MAX_PARTS && !practice)
        return refuse(error, FAGAN_ERROR_GATE, "%s\nIt can be split into %u inspections (--split).",
                      refusal->message, parts->len);
    g_propagate_error(error, g_steal_pointer(&refusal));
    return FALSE;
}

gboolean project_plan(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return plan_requested(project, request, FALSE, outcome, error);
}

static char *describe_part(const GArray *extents)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const int lines = extents_code_lines(extents);

    for (guint i = 0; i < extents->len; i++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        const Function *function = function_around(extent->source, extent_place(extent));
        g_ptr_array_add(names,
                        function ? g_strdup(function->name) : place_format(extent_place(extent)));
    }
    g_autofree char *list = words_for_list(names);
    return g_strdup_printf("%d code line%s: %s", lines, plural(lines), list);
}

Forecast *project_forecast(Project *project, const Request *request, GError **error)
{
    g_autoptr(Selection) selection = select_requested(project, request, error);
    g_autoptr(GPtrArray) parts = selection ? divide(selection, error) : NULL;
    g_autoptr(json_t) carried =
        parts ? selection_deferrals(selection, selection->extents, NULL, NULL, error) : NULL;

    if (!carried)
        return NULL;
    const Forecast forecast = {extents_code_lines(selection->extents),
                               (int)json_array_size(carried),
                               g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < parts->len; i++)
        g_ptr_array_add(forecast.parts, describe_part(parts->pdata[i]));
    return g_memdup2(&forecast, sizeof forecast);
}

void forecast_free(Forecast *forecast)
{
    g_ptr_array_unref(forecast->parts);
    g_free(forecast);
}

gboolean project_cancel(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return change_simply(project, request, ACT_CANCEL,
                         json_pack("{ss*}", "reason", request->reason), outcome, error);
}

GPtrArray *project_people(Project *project, const Request *request, GError **error)
{
    g_autoptr(Commit) commit = repo_resolve(project->repo, request->revision, error);
    g_autoptr(GArray) tree = commit ? repo_list_files(project->repo, commit->id, error) : NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    if (!tree)
        return NULL;
    for (const char *const *typed = request->scope; typed && *typed; typed++) {
        const char *part = NULL;
        g_autofree char *path = scope_split(project, request, tree, *typed, &part);
        if (!path) {
            g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                        "There is no “%s” at commit %.8s.", *typed, commit->id);
            return NULL;
        }
        if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return repo_contributors(project->repo, commit->id, paths);
}
