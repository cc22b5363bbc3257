/* Keeps what other tools wrote with the text that it is about. */
#include "project/imports.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "project/attaching.h"
#include "project/disk.h"
#include "project/explaining.h"
#include "store/findings.h"
#include "store/results.h"

#include <glib/gstdio.h>

typedef struct {
    Selection *selection;
    const Request *request;
    GHashTable *files;    /* a path as spelled -> Analysed */
    GHashTable *replaced; /* each tool and path whose earlier findings are gone */
    int kept;
    int homeless;
    char *example; /* of a path that is not the project's */
} Import;

typedef struct {
    const char *path; /* NULL if it is no file of the project */
    char hash[65];
    int n_lines;
} Analysed;

json_t *project_imported(Project *project, const Source *source, int first, int last,
                         GError **error)
{
    if (!project_open_store(project, FALSE, error))
        return NULL;
    g_autofree char *hash = project->store ? source_hash(source) : NULL;
    return hash ? store_findings(project->store, source->path, hash, first, last, error)
                : json_array();
}

/* A path may be that of another machine, so its longest ending that is in the tree counts. A bare
 * name may be that of a tool that was run in its folder. */
static const TreeFile *find_plainly(const Selection *selection, const Request *request,
                                    const char *spelled)
{
    const GArray *tree = selection->tree;
    g_autofree char *slashed = g_strdelimit(
        g_strdup(g_str_has_prefix(spelled, "file:") ? spelled + 5 : spelled), "\\", '/');
    g_autofree char *typed =
        project_path(selection->project, request, slashed, tree_has_path, tree);
    g_autofree char *path = g_canonicalize_filename(slashed, "/");
    const TreeFile *found = typed ? tree_find(tree, typed) : NULL;
    int count = 0;

    for (const char *slash = g_str_has_prefix(path, "/usr/include/") ? NULL : path; slash && !found;
         slash = strchr(slash + 1, '/'))
        found = tree_find(tree, slash + 1);
    if (found)
        return found;
    for (guint i = 0; i < tree->len; i++) {
        if (g_str_has_suffix(g_array_index(tree, TreeFile, i).path, path) && ++count)
            found = &g_array_index(tree, TreeFile, i);
    }
    return count == 1 ? found : NULL;
}

const TreeFile *import_find_file(const Selection *selection, const Request *request,
                                 const char *spelled)
{
    g_autofree char *decoded = strchr(spelled, '%') ? g_uri_unescape_string(spelled, NULL) : NULL;
    const TreeFile *file = find_plainly(selection, request, spelled);

    return file || !decoded ? file : find_plainly(selection, request, decoded);
}

/* An analyser reads the files on disk, unless a revision is named. */
static Analysed *analysed_new(const Import *import, const char *spelled)
{
    const TreeFile *file = import_find_file(import->selection, import->request, spelled);
    const char *work =
        import->request->revision ? NULL : repo_work_directory(import->selection->project->repo);
    Analysed *analysed = g_new0(Analysed, 1);

    g_autofree char *on_disk = file && work ? g_build_filename(work, file->path, NULL) : NULL;
    g_autoptr(GBytes) bytes = on_disk ? disk_read(on_disk, NULL) : NULL;
    if (file && !bytes)
        bytes = scope_read(import->selection->project, file, NULL);
    if (bytes) {
        g_autoptr(Source) source = source_new("", bytes);
        g_autofree char *hash = source_hash(source);

        *analysed = (Analysed){.path = file->path, .n_lines = source->n_lines};
        g_strlcpy(analysed->hash, hash, sizeof analysed->hash);
    }
    return analysed;
}

static void keep_finding(Import *import, const json_t *row)
{
    Store *store = import->selection->project->store;
    const char *spelled = row_text(row, "path");

    if (!g_hash_table_contains(import->files, spelled))
        g_hash_table_insert(import->files, g_strdup(spelled), analysed_new(import, spelled));
    const Analysed *file = g_hash_table_lookup(import->files, spelled);
    if (!file->path || row_number(row, "line") < 1 || row_number(row, "line") > file->n_lines) {
        if (import->homeless++ == 0)
            import->example = *spelled ? g_strdup_printf("%s:%d", spelled, row_number(row, "line"))
                                       : g_strdup(row_text(row, "message"));
        return;
    }
    if (g_hash_table_add(import->replaced,
                         g_strconcat(row_text(row, "tool"), "\n", file->path, NULL)))
        store_forget_findings(store, file->path, file->hash, row_text(row, "tool"));
    store_add_finding(store, file->path, file->hash, row);
    import->kept++;
}

static gboolean keep_findings(Selection *selection, const Request *request, const json_t *rows,
                              Outcome *outcome, GError **error)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) replaced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Import import = {selection, request, files, replaced, 0, 0, NULL};

    for (size_t i = 0; i < json_array_size(rows); i++)
        keep_finding(&import, json_array_get(rows, i));
    g_autofree char *example = import.example;
    if (import.kept == 0 && import.homeless > 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "No finding is on a line of this project's committed files: the first is "
                      "“%s”. Check that this is the project that was analysed.",
                      example);
    outcome_remark(outcome, "Imported %d finding%s.", import.kept, plural(import.kept));
    if (import.homeless > 0)
        outcome_remark(outcome, "Left out %d that %s on no line of a committed file, such as “%s”.",
                       import.homeless, import.homeless == 1 ? "is" : "are", example);
    return TRUE;
}

static gboolean read_file(const char *path, Analysis *analysis, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GError) failure = NULL;
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND, "“%s” cannot be read: %s.", name,
                      g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return refuse(error, FAGAN_ERROR_INVALID, "“%s” is not a file. Name the files one by one.",
                      name);
    if ((gsize)status.st_size > MOST_LCOV_MEGABYTES * 1000000)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is larger than %zu MB. Save the tool's output in files of that size.",
                      name, MOST_LCOV_MEGABYTES);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &failure);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    analysis->written = time_of_change(&status);
    return (bytes && analysis_read(analysis, bytes, &failure)) ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "“%s” cannot be imported: %s. Fagan reads SARIF, cppcheck's XML, lcov, the JSON "
                  "of gcov and "
                  "llvm-cov, Cobertura and mutation-testing-elements.",
                  name, failure->message);
}

static gboolean keep_all(Selection *selection, const Request *request, const Analysis *analysis,
                         GPtrArray *models, Outcome *outcome, GError **error)
{
    const gboolean has_results = analysis->accounts->len > 0;

    if (request->afresh) {
        store_forget_all_findings(selection->project->store);
        store_forget_all_results(selection->project->store);
    }
    if (has_results &&
        !import_accounts(selection, request, analysis->accounts, models, outcome, error))
        return FALSE;
    return (has_results && json_array_size(analysis->findings) == 0) ||
           keep_findings(selection, request, analysis->findings, outcome, error);
}

static Selection *select_commit(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection =
        request->inspection ? project_load(project, request->inspection, error) : NULL;

    if (request->inspection && !inspection)
        return NULL;
    g_autofree char *tested = inspection ? project_commit_to_test(project, inspection) : NULL;
    return selection_new(project, request->revision ? request->revision : tested, error);
}

gboolean project_import(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    g_autoptr(Selection) selection = select_commit(project, request, error);
    g_autoptr(Analysis) analysis = analysis_new();
    g_autoptr(GPtrArray) models = result_array_new();

    for (const char *const *path = request->files; selection && path && *path; path++) {
        if (!read_file(*path, analysis, error))
            return FALSE;
    }
    if (!selection || !project_open_store(project, TRUE, error) ||
        !store_begin(project->store, error))
        return FALSE;
    if (!keep_all(selection, request, analysis, models, outcome, error)) {
        store_rollback(project->store);
        return FALSE;
    }
    if (!store_commit(project->store, error))
        return FALSE;
    for (guint i = 0; request->inspection && i < models->len; i++) {
        g_autoptr(GError) refusal = NULL;

        if (!attach_results(project, request, models->pdata[i], outcome, &refusal))
            outcome_remark(outcome, "They are not attached. %s", refusal->message);
    }
    return TRUE;
}
