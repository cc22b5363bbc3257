/* Waiving the inspection of functions, and revoking that. */
#include "project/scope.h"

#include "inspection/waivers.h"
#include "inspection/wording.h"
#include "project/inspected.h"

#include <string.h>

GPtrArray *project_waivers(Project *project, GError **error)
{
    const Trust *trust = project_trust(project, error);

    return trust ? waivers_standing(trust->entries) : NULL;
}

/* Refuses a waiver that would waive nothing in one of its files, unless that is waived whole. */
static gboolean check_scope(const Change *change, const Entry *waiver, Outcome *outcome,
                            GError **error)
{
    g_autoptr(GArray) places = waiver_places(waiver);
    const char *path = NULL;
    int functions = 0;
    int files = 0;
    WaiverPart part;

    for (guint i = 0; waiver_part(waiver, i, &part); i++) {
        if (g_strcmp0(path, part.place.path) == 0)
            continue;
        path = part.place.path;
        g_autoptr(Source) source =
            source_new(path, g_hash_table_lookup(change->materials, part.hash));
        const int before = functions;

        for (guint k = 0; source->scan && k < source->scan->functions->len; k++)
            functions += places_cover_function(places, source, scan_function(source->scan, k));
        if (places_cover_file(places, source))
            files += !source->scan || source->scan->problem;
        else if (functions == before)
            return refuse(error, FAGAN_ERROR_INVALID,
                          "Those lines of “%s” hold no whole function. Give %sthe whole file.",
                          path, source->scan ? "PATH:FUNCTION, or " : "");
    }
    if (functions + files == 0)
        return refuse(error, FAGAN_ERROR_INVALID, "There is no function there to waive.");
    if (functions > 0)
        outcome_remark(outcome, "Waived %d function%s, until %s code changes.", functions,
                       plural(functions), functions == 1 ? "its" : "their");
    if (files > 0)
        outcome_remark(outcome, "Waived %d unmeasured file%s, until %s text changes.", files,
                       plural(files), files == 1 ? "its" : "their");
    return TRUE;
}

/* Takes `data`. The records are made only for an entry that will be accepted. */
static gboolean record(Change *change, const char *kind, json_t *data, const char *commit,
                       Outcome *outcome, GError **error)
{
    Project *project = change->project;
    g_autoptr(json_t) taken = data;
    g_autofree char *now = time_now();
    g_autoptr(json_t) none = json_array();
    Statement statement = change_statement(change, ACT_WAIVE, taken, now);

    statement.parents = none;
    g_autoptr(Entry) trial = entry_new(&statement, error);
    if (!trial || !waiver_check_reason(trial, error) ||
        (commit && !check_scope(change, trial, outcome, error)) ||
        !project_open_store(project, TRUE, error) || !store_begin(project->store, error))
        return FALSE;
    g_autoptr(Entry) entry = change_add_to_project(change, kind, json_incref(taken), error);
    g_autoptr(GPtrArray) landmarks = commit ? repo_landmarks(project->repo, commit) : NULL;
    if (!entry)
        return FALSE;
    store_remember(project->store, repo_git_directory(project->repo), landmarks);
    for (size_t i = 0; i < json_array_size(json_object_get(taken, "scope")); i++) {
        const char *hash = json_string_value(
            json_object_get(json_array_get(json_object_get(taken, "scope"), i), "hash"));
        store_add_material(project->store, hash, g_hash_table_lookup(change->materials, hash));
    }
    outcome->created = commit ? g_strdup(entry->id) : NULL;
    return store_commit(project->store, error);
}

/* Each part of the scope gets its file's hash. The headers that an inspection would keep do not
 * matter here. */
static void cite_materials(json_t *data)
{
    const json_t *materials = json_object_get(data, "materials");
    const json_t *scope = json_object_get(data, "scope");
    g_autoptr(json_t) hashes = json_object();

    for (size_t i = 0; i < json_array_size(materials); i++) {
        const json_t *material = json_array_get(materials, i);
        json_object_set(hashes, json_string_value(json_object_get(material, "path")),
                        json_object_get(material, "hash"));
    }
    for (size_t i = 0; i < json_array_size(scope); i++) {
        json_t *part = json_array_get(scope, i);
        json_object_set(part, "hash",
                        json_object_get(hashes, json_string_value(json_object_get(part, "path"))));
    }
    json_object_del(data, "materials");
}

gboolean project_waive_functions(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    g_autoptr(Selection) selection = selection_new(project, request->revision, error);
    g_autoptr(Change) change = selection ? change_begin_new(project, request, error) : NULL;
    g_autoptr(json_t) data = json_pack("{ss*}", "reason", request->reason);
    const Request named = {.scope = request->scope, .directory = request->directory};

    if (!change || !selection_choose(selection, &named, error) ||
        !selection_freeze(selection, selection->extents, change, data, error))
        return FALSE;
    if (!request->revision)
        selection_warn_of_edits(selection, outcome);
    cite_materials(data);
    return record(change, ENTRY_WAIVER, g_steal_pointer(&data), selection->commit->id, outcome,
                  error);
}

gboolean project_revoke_waiver(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autoptr(Change) change = change_begin_new(project, request, error);
    g_autoptr(GPtrArray) waivers = change ? project_waivers(project, error) : NULL;
    const Entry *found = NULL;
    int count = 0;

    if (!waivers)
        return FALSE;
    for (guint i = 0; *request->waiver && i < waivers->len; i++) {
        const Entry *waiver = waivers->pdata[i];
        if (g_ascii_strncasecmp(waiver->id, request->waiver, strlen(request->waiver)) == 0) {
            found = waiver;
            count++;
        }
    }
    if (count != 1)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      count ? "Several waivers start with “%s”. Give more of the id."
                            : "No waiver “%s” stands. “fagan waivers” lists those that do.",
                      request->waiver);
    return record(change, ENTRY_REVOCATION,
                  json_pack("{ss ss*}", "waiver", found->id, "reason", request->reason), NULL,
                  outcome, error);
}
