#include "project/planning.h"

#include "project/scope.h"

#include "inspection/person.h"
#include "project/ranking.h"

#include <string.h>

static gboolean add_role(json_t *roles, const char *typed, Role role, gboolean optional,
                         GError **error)
{
    g_autofree char *person = NULL;

    if (!typed || !*typed)
        return TRUE; /* the rules say which roles may be missing */
    person = person_parse(typed, error);
    if (person)
        json_array_append_new(roles, json_pack("{ss ss so*}", "person", person, "role",
                                               term_name(&role_terms, role), "optional",
                                               optional ? json_true() : NULL));
    return person != NULL;
}

static gboolean add_inspectors(json_t *roles, const char *const *people, gboolean optional,
                               GError **error)
{
    for (; people && *people; people++) {
        if (!add_role(roles, *people, ROLE_INSPECTOR, optional, error))
            return FALSE;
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
    const Request *request = change->request;
    const int kind = request->kind ? term_parse(&kind_terms, request->kind, NULL) : KIND_FORMAL;
    const char *stand_in = kind == KIND_FORMAL ? NULL : or_else(request->author, change->actor);
    json_t *roles = json_array();

    json_object_set_new(plan, "roles", roles);
    return add_role(roles, or_else(request->moderator, stand_in), ROLE_MODERATOR, FALSE, error) &&
           add_role(roles, or_else(request->author, stand_in), ROLE_AUTHOR, FALSE, error) &&
           add_role(roles, or_else(request->reader, stand_in), ROLE_READER, FALSE, error) &&
           add_role(roles, or_else(request->scribe, kind == KIND_DESK_CHECK ? stand_in : NULL),
                    ROLE_SCRIBE, FALSE, error) &&
           add_inspectors(roles, request->inspectors, FALSE, error) &&
           add_inspectors(roles, request->optional, TRUE, error);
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

static gboolean plan(Project *project, const Request *request, gboolean practice, Outcome *outcome,
                     GError **error)
{
    g_autoptr(Commit) commit = repo_resolve(project->repo, request->revision, error);
    g_autoptr(Settings) settings = commit ? project_settings(project, error) : NULL;
    g_autoptr(Change) change = settings ? change_begin_new(project, request, error) : NULL;
    g_autofree char *nonce = g_uuid_string_random(); /* two plans are never the same entry */

    if (!change)
        return FALSE;
    g_autoptr(json_t) data = json_pack(
        "{si ss ss* sb ss so}", "rules", RULES_VERSION, "nonce", nonce, "title", request->title,
        "practice", practice, "commit", commit->id, "policy", describe_policy(&settings->policy));
    json_object_set_new(data, "project", json_string(project->name));
    data_set_term(data, "kind", &kind_terms, or_else(request->kind, "formal"));
    if (!set_roles(change, data, error) || !set_checklists(change, data, error) ||
        !scope_freeze(change, commit, data, outcome, error) ||
        !change_append(change, ACT_PLAN, g_steal_pointer(&data), error) ||
        !change_book_if_asked(change, outcome, error))
        return FALSE;
    outcome->created = g_strdup(change->inspection->plan->id);
    g_autofree char *forecast = policy_forecast(&settings->policy, change->inspection->code_lines);
    if (change->inspection->kind == KIND_FORMAL)
        outcome_remark(outcome, "Planned %s.", forecast);
    return change_commit(change, outcome, error);
}

gboolean project_plan(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    return plan(project, request, FALSE, outcome, error);
}

/* The most complex function that is short enough to read in a few minutes; or the shortest. */
static char *practice_scope(Project *project, const Request *request, GError **error)
{
    enum { SHORT_ENOUGH = 40 };
    g_autoptr(Survey) survey = project_survey(project, request, NULL, error);
    const SurveyRow *best = NULL;

    if (survey && survey->rows->len == 0) { /* what is left out will do for practice */
        g_clear_pointer(&survey, survey_unref);
        survey = project_survey(project, &(Request){.revision = request->revision, .all = TRUE},
                                NULL, error);
    }
    if (!survey)
        return NULL;
    g_autoptr(GPtrArray) rows = survey_order(survey, ORDER_COMPLEXITY, TRUE, NULL);
    for (guint i = 0; i < rows->len && !(best && best->function->code_lines <= SHORT_ENOUGH); i++) {
        const SurveyRow *row = rows->pdata[i];
        if (!best || row->function->code_lines < best->function->code_lines)
            best = row;
    }
    if (!best)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "There is no function here to practise on. Name a file to use instead.");
    return best ? survey_row_scope(best) : NULL;
}

gboolean project_practise(Project *project, const Request *request, Outcome *outcome,
                          GError **error)
{
    const gboolean chosen = request->scope && request->scope[0];
    g_autofree char *scope = chosen ? NULL : practice_scope(project, request, error);
    const char *const fallback[] = {scope, NULL};
    const Request filled = {
        .actor = "Practice moderator <moderator@practice.invalid>",
        .override = request->override,
        .directory = chosen ? request->directory : NULL,
        .revision = request->revision,
        .title = "Practice inspection",
        .moderator = "Practice moderator <moderator@practice.invalid>",
        .author = "Practice author <author@practice.invalid>",
        .reader = "Practice reader <reader@practice.invalid>",
        .scribe = "Practice scribe <scribe@practice.invalid>",
        .optional = (const char *const[]){"Practice inspector <inspector@practice.invalid>", NULL},
        .checklists = (const char *const[]){"c", NULL},
        .scope = chosen ? request->scope : fallback,
    };

    return (chosen || scope) && plan(project, &filled, TRUE, outcome, error);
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
