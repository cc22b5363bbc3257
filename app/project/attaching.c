/* Puts test results in an inspection's record. The entry has the figures, and cites the details. */
#include "project/attaching.h"

#include "inspection/row.h"
#include "inspection/testing.h"
#include "inspection/wording.h"
#include "project/subjects.h"
#include "project/testing.h"
#include "store/results.h"

typedef struct {
    Change *change;
    Selection *selection;
    GPtrArray *sources;
    GPtrArray *results; /* for each source, an array of Result */
    Outcome *outcome;
} Attaching;

static const Result *find_like(const GPtrArray *results, const Result *like)
{
    for (guint i = 0; i < results->len; i++) {
        if (results_go_together(results->pdata[i], like))
            return results->pdata[i];
    }
    return NULL;
}

static json_t *detail_of(const Result *result, const GPtrArray *functions)
{
    json_t *detail = result_to_json(result, functions);

    json_object_del(detail, "build");
    json_object_del(detail, "test");
    return detail;
}

static void add_functions(json_t *rows, const Source *source, const GPtrArray *functions,
                          const Result *result)
{
    for (guint i = 0; i < functions->len; i++) {
        const Function *function = functions->pdata[i];
        json_t *row = json_pack("{ss ss si}", "path", source->path, "function", function->name,
                                "line", function->line);
        json_t *measure = result ? result_measure(result, function) : NULL;

        json_object_update_new(
            row, measure ? measure : json_pack("{ss}", "why", "The results do not have it."));
        json_array_append_new(rows, row);
    }
}

/* Commands can hold secrets, so they stand only in the entry's text, which can be redacted. */
static json_t *describe_origin(const Result *like, const GPtrArray *files)
{
    g_autofree char *list = words_for_list(files);

    if (files->len > 0)
        return json_sprintf("Imported from %s.", list);
    return json_sprintf("Commit %.*s was built by “%s”, and tested by “%s”.", SHORT_ID,
                        row_text(like->row, "commit"), row_text(like->row, "build"),
                        row_text(like->row, "test"));
}

static gboolean is_attached(const Inspection *inspection, const json_t *data)
{
    g_autoptr(GPtrArray) standing = inspection_standing_results(inspection);

    for (guint i = 0; i < standing->len; i++) {
        if (json_equal(((const Entry *)standing->pdata[i])->says.data, data))
            return TRUE;
    }
    return FALSE;
}

static json_t *gather(const Attaching *attaching, const Result *like)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(json_t) details = json_array();
    json_t *rows = json_array();

    for (guint i = 0; i < attaching->sources->len; i++) {
        g_autoptr(GPtrArray) functions =
            selection_functions(attaching->selection, attaching->sources->pdata[i]);
        const Result *result = find_like(attaching->results->pdata[i], like);
        const char *names = result ? row_text(result->row, "files") : "";

        add_functions(rows, attaching->sources->pdata[i], functions, result);
        json_array_append_new(details, result ? detail_of(result, functions) : NULL);
        if (*names && !g_ptr_array_find_with_equal_func(files, names, g_str_equal, NULL))
            g_ptr_array_add(files, (char *)names);
    }
    char *text = json_dumps(details, JSON_COMPACT | JSON_SORT_KEYS);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));
    return json_pack("{ss ss ss ss so so}", "kind", row_text(like->row, "kind"), "tool",
                     row_text(like->row, "tool"), "commit", attaching->selection->commit->id,
                     "hash", change_freeze(attaching->change, bytes), "text",
                     describe_origin(like, files), "functions", rows);
}

static gboolean attach_like(const Attaching *attaching, const Result *like, GError **error)
{
    g_autoptr(json_t) data = gather(attaching, like);
    const gboolean known = is_attached(attaching->change->inspection, data);

    outcome_remark(attaching->outcome,
                   known ? "The %s by %s: attached already." : "Attached the %s by %s.",
                   row_text(data, "kind"), row_text(data, "tool"));
    return known || change_append(attaching->change, ACT_RESULTS, g_steal_pointer(&data), error);
}

static int oldest_first(gconstpointer a, gconstpointer b)
{
    const gint64 one = result_made(*(const Result *const *)a);
    const gint64 other = result_made(*(const Result *const *)b);

    return (one > other) - (one < other);
}

static gboolean measures_one_of(const Result *result, const GPtrArray *functions)
{
    for (guint i = 0; i < functions->len; i++) {
        g_autoptr(json_t) measure = result_measure(result, functions->pdata[i]);

        if (json_object_get(measure, "figures"))
            return TRUE;
    }
    return FALSE;
}

/* The newest Result of each kind and tool that has some of the scope, oldest first. The array
 * borrows them. */
static GPtrArray *choose_models(const Attaching *attaching)
{
    g_autoptr(GHashTable) newest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *models = g_ptr_array_new();
    GHashTableIter each;

    for (guint i = 0; i < attaching->results->len; i++) {
        const GPtrArray *results = attaching->results->pdata[i];
        g_autoptr(GPtrArray) functions =
            selection_functions(attaching->selection, attaching->sources->pdata[i]);

        for (guint k = 0; k < results->len; k++) {
            const Result *result = results->pdata[k];
            g_autofree char *key =
                g_strjoin(" ", row_text(result->row, "kind"), row_text(result->row, "tool"), NULL);
            const Result *rival = g_hash_table_lookup(newest, key);

            if ((!rival || result_made(rival) < result_made(result)) &&
                measures_one_of(result, functions))
                g_hash_table_insert(newest, g_steal_pointer(&key), (gpointer)result);
        }
    }
    g_hash_table_iter_init(&each, newest);
    for (gpointer result; g_hash_table_iter_next(&each, NULL, &result);)
        g_ptr_array_add(models, result);
    g_ptr_array_sort(models, oldest_first);
    return models;
}

static gboolean attach_all(const Attaching *attaching, const Result *like, GError **error)
{
    g_autoptr(GPtrArray) models = choose_models(attaching);
    int found = 0;

    for (guint i = 0; i < models->len; i++) {
        const Result *model = models->pdata[i];
        const gboolean wanted = !like || results_go_together(like, model);

        found += wanted;
        if (wanted && !attach_like(attaching, model, error))
            return FALSE;
    }
    return found > 0 ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "This desktop has no results about the scope's functions as they are at commit "
                  "%.*s. Run the tests on that text, or import their results.",
                  SHORT_ID, attaching->selection->commit->id);
}

/* Whether the inspection may yet close with that revision. One from before the fixes will not do.
 */
static gboolean may_end_rework(Project *project, const Inspection *inspection, const char *revision)
{
    g_autoptr(Commit) commit = revision && inspection->phase == PHASE_REWORK
                                   ? repo_resolve(project->repo, revision, NULL)
                                   : NULL;
    g_autofree char *fixed = commit ? project_commit_to_test(project, inspection) : NULL;

    return commit &&
           (g_str_equal(commit->id, fixed) || !repo_contains(project->repo, fixed, commit->id));
}

gboolean attach_results(Project *project, const Request *request, const Result *like,
                        Outcome *outcome, GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_RESULTS, error);
    const Request whole = {
        .inspection = request->inspection,
        .revision = change && may_end_rework(project, change->inspection, request->revision)
                        ? request->revision
                        : NULL};
    g_autoptr(Selection) selection = change ? selection_to_test(project, &whole, error) : NULL;

    if (!selection)
        return FALSE;
    g_autoptr(GPtrArray) sources = selection_sources(selection);
    g_autoptr(GPtrArray) results =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *hash = source_hash(sources->pdata[i]);
        GPtrArray *own =
            store_results(project->store, ((const Source *)sources->pdata[i])->path, hash, error);

        if (!own)
            return FALSE;
        g_ptr_array_add(results, own);
    }
    return attach_all(&(Attaching){change, selection, sources, results, outcome}, like, error) &&
           change_commit(change, outcome, error);
}

gboolean project_attach_results(Project *project, const Request *request, Outcome *outcome,
                                GError **error)
{
    g_autoptr(Commit) commit =
        request->revision ? repo_resolve(project->repo, request->revision, error) : NULL;

    return (commit || !request->revision) && attach_results(project, request, NULL, outcome, error);
}

gboolean project_mark_equivalent(Project *project, const Request *request, Outcome *outcome,
                                 GError **error)
{
    g_autoptr(Change) change = change_begin(project, request, ACT_EQUIVALENT, error);
    const char *id = change ? inspection_find_survivor(change->inspection,
                                                       request->item ? request->item : "", error)
                            : NULL;

    if (!id)
        return FALSE;
    outcome_remark(outcome,
                   request->undo ? "Mutant %s counts as a survivor again."
                                 : "Mutant %s is marked equivalent, and leaves the score.",
                   id);
    return change_append(change, ACT_EQUIVALENT,
                         json_pack("{ss ss* so*}", "mutant", id, "reason", request->reason, "undo",
                                   request->undo ? json_true() : NULL),
                         error) &&
           change_commit(change, outcome, error);
}
