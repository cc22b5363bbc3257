/* Reads what tests showed: on this desktop, and as attached to an inspection. */
#include "project/testing.h"

#include "inspection/row.h"
#include "inspection/testing.h"
#include "project/subjects.h"
#include "store/results.h"

/* The Results that its standing entries cite, and that have arrived. */
static GPtrArray *read_attached(Project *project, const Inspection *inspection)
{
    g_autoptr(GPtrArray) standing =
        inspection ? inspection_standing_results(inspection) : g_ptr_array_new();
    GPtrArray *results = result_array_new();

    for (guint i = 0; i < standing->len; i++) {
        g_autoptr(GBytes) bytes =
            store_material(project->store, entry_text(standing->pdata[i], "hash"), NULL);
        g_autoptr(json_t) rows =
            bytes ? json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL)
                  : NULL;

        for (size_t k = 0; k < json_array_size(rows); k++) {
            Result *result = result_from_json(json_array_get(rows, k));

            result->attached = TRUE;
            g_ptr_array_add(results, result);
        }
    }
    return results;
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const gint64 one = result_made(*(const Result *const *)a);
    const gint64 other = result_made(*(const Result *const *)b);

    return (one < other) - (one > other);
}

typedef struct {
    Project *project;
    Inspection *inspection; /* or NULL */
    GPtrArray *attached;
    json_t *rows;
} Reading;

static gboolean reading_begin(Reading *reading, Project *project, const Request *request,
                              GError **error)
{
    *reading = (Reading){.project = project, .rows = json_array()};
    if (!project_open_store(project, FALSE, error) ||
        (request->inspection &&
         !(reading->inspection = project_load(project, request->inspection, error))))
        return FALSE;
    reading->attached = read_attached(project, reading->inspection);
    return TRUE;
}

static void reading_clear(Reading *reading)
{
    g_clear_pointer(&reading->inspection, inspection_free);
    g_clear_pointer(&reading->attached, g_ptr_array_unref);
    json_decref(reading->rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* With no `selection`, of all its functions. */
static gboolean read_source(const Reading *reading, const Source *source,
                            const Selection *selection, GError **error)
{
    Store *store = reading->project->store;
    g_autofree char *hash = source_hash(source);
    g_autoptr(GPtrArray) local =
        store ? store_results(store, source->path, hash, error) : result_array_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();

    if (!local)
        return FALSE;
    for (guint i = 0; i < reading->attached->len; i++) {
        const json_t *row = ((const Result *)reading->attached->pdata[i])->row;

        if (g_str_equal(row_text(row, "text_hash"), hash) &&
            g_str_equal(row_text(row, "path"), source->path))
            g_ptr_array_add(all, reading->attached->pdata[i]);
    }
    g_ptr_array_extend(all, local, NULL, NULL);
    g_ptr_array_sort(all, newest_first); /* stable: an attached one stays before its twin */
    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);

        if (!selection ||
            extents_touch(selection->extents,
                          (Place){source->path, function->first_line, function->last_line}))
            json_array_append_new(reading->rows,
                                  results_about(all, source, function, reading->inspection));
    }
    return TRUE;
}

json_t *project_results_of(Project *project, const Request *request, const Source *source,
                           GError **error)
{
    g_auto(Reading) reading = {};

    return reading_begin(&reading, project, request, error) &&
                   read_source(&reading, source, NULL, error)
               ? json_incref(reading.rows)
               : NULL;
}

json_t *results_at(const json_t *list, int line)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (row_number(json_array_get(list, i), "line") == line)
            return json_array_get(list, i);
    }
    return NULL;
}

json_t *project_results(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Selection) selection = selection_to_test(project, request, error);
    g_auto(Reading) reading = {};

    if (!selection || !reading_begin(&reading, project, request, error))
        return NULL;
    g_autoptr(GPtrArray) sources = selection_sources(selection);
    for (guint i = 0; i < sources->len; i++) {
        if (!read_source(&reading, sources->pdata[i], selection, error))
            return NULL;
    }
    return json_pack("{ss sO}", "commit", selection->commit->id, "functions", reading.rows);
}

json_t *project_latest_commands(Project *project)
{
    return project_open_store(project, FALSE, NULL) && project->store
               ? store_latest_commands(project->store)
               : NULL;
}

gint64 project_results_stamp(Project *project)
{
    return project_open_store(project, FALSE, NULL) && project->store
               ? store_results_stamp(project->store)
               : 0;
}

typedef struct {
    Project *project;
    Survey *survey;
    GHashTable *firsts; /* a path -> its first SurveyRow */
    GHashTable *hashes; /* a path -> that of its text, once it was needed */
} Surveying;

static const char *hash_in(const Surveying *surveying, const SurveyFile *file)
{
    if (!g_hash_table_contains(surveying->hashes, file->file.path)) {
        g_autoptr(GBytes) bytes = repo_read(surveying->project->repo, &file->file, NULL);
        g_autoptr(Source) source = bytes ? source_new("", bytes) : NULL;

        g_hash_table_insert(surveying->hashes, file->file.path,
                            source ? source_hash(source) : NULL);
    }
    return g_hash_table_lookup(surveying->hashes, file->file.path);
}

static void apply_counts(gpointer data, const char *path, const char *hash, const GArray *lines)
{
    const Surveying *surveying = data;
    SurveyRow *first = g_hash_table_lookup(surveying->firsts, path);
    const SurveyRow *past = survey_row(surveying->survey, surveying->survey->rows->len);

    if (!first || g_strcmp0(hash_in(surveying, first->in), hash) != 0)
        return;
    for (SurveyRow *row = first; row < past && row->in == first->in; row++) {
        if (row->tested == UNSET)
            row->tested = lines_percent_run(lines, row->function);
        surveying->survey->tested |= row->tested != UNSET;
    }
}

void survey_set_tested(Survey *survey, Project *project)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) hashes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    if (!project_results_stamp(project))
        return;
    for (guint i = survey->rows->len; i-- > 0;)
        g_hash_table_insert(firsts, survey_row(survey, i)->in->file.path, survey_row(survey, i));
    store_each_coverage(project->store, apply_counts,
                        &(Surveying){project, survey, firsts, hashes});
}
