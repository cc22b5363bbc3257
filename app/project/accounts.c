/* Finds the text that imported coverage or mutants are about. */
#include "project/imports.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "project/disk.h"
#include "store/results.h"

typedef struct {
    Selection *selection;
    const Request *request;
    gint64 made;
    char *names;            /* of the imported files */
    GHashTable *trees;      /* a time -> the tree then, or NULL */
    GHashTable *forked;     /* the tools that counted branches */
    GPtrArray *uncommitted; /* paths, borrowed */
    int kept;
    int stale;
    char *why_stale; /* of the first */
} Importing;

static void tree_unref(gpointer tree)
{
    if (tree)
        g_array_unref(tree);
}

/* With no commit that old, it cannot be told. */
static gboolean was_committed_by(const Importing *importing, const TreeFile *file, gint64 time)
{
    Repo *repo = importing->selection->project->repo;
    const gpointer second = GSIZE_TO_POINTER(time / G_USEC_PER_SEC);

    if (importing->selection->commit->time <= time / G_USEC_PER_SEC)
        return TRUE;
    if (!g_hash_table_contains(importing->trees, second)) {
        g_autofree char *commit =
            repo_commit_at(repo, importing->selection->commit->id, time / G_USEC_PER_SEC);
        g_hash_table_insert(importing->trees, second,
                            commit ? repo_list_files(repo, commit, NULL) : NULL);
    }
    const GArray *tree = g_hash_table_lookup(importing->trees, second);
    const TreeFile *then = tree ? tree_find(tree, file->path) : NULL;
    return !tree || (then && memcmp(&then->blob, &file->blob, sizeof file->blob) == 0);
}

/* NULL if it has changed since the tool wrote of it. */
static GBytes *read_from_disk(const Importing *importing, const Account *account,
                              const TreeFile *file)
{
    const char *work = repo_work_directory(importing->selection->project->repo);
    g_autofree char *path =
        work && !importing->request->revision ? g_build_filename(work, file->path, NULL) : NULL;
    struct stat status;

    return path && stat(path, &status) == 0 &&
                   (account_is_exact(account) || time_of_change(&status) <= account->written)
               ? disk_read(path, NULL)
               : NULL;
}

/* Tests run on the files on disk, which may have been committed since, or edited. */
static Result *settle(Importing *importing, Account *account, const TreeFile *file, GError **error)
{
    g_autoptr(GBytes) on_disk = read_from_disk(importing, account, file);
    g_autoptr(GBytes) committed = scope_read(importing->selection->project, file, NULL);
    g_autoptr(Source) source = committed ? source_new(file->path, committed) : NULL;
    g_autoptr(Source) edited = on_disk && source && !g_bytes_equal(on_disk, committed)
                                   ? source_new(file->path, on_disk)
                                   : NULL;
    const gboolean differs = edited && !g_str_equal(edited->text, source->text);
    Result *result = differs ? account_settle(account, edited, importing->made, NULL) : NULL;

    if (result)
        g_ptr_array_add(importing->uncommitted, file->path);
    else if (!source)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "it is not text");
    else if ((on_disk && !differs) || importing->request->revision || account_is_exact(account) ||
             was_committed_by(importing, file, account->written))
        result = account_settle(account, source, importing->made, error);
    else
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "it has changed since the results were written");
    return result;
}

static void keep(Importing *importing, Account *account, const TreeFile *file, GPtrArray *models)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = settle(importing, account, file, &error);

    if (!result) {
        if (importing->stale++ == 0)
            importing->why_stale = g_strdup_printf("“%s”: %s", file->path, error->message);
        return;
    }
    json_object_update_new(result->row,
                           json_pack("{ss sb}", "files", importing->names, "has_branches",
                                     g_hash_table_contains(importing->forked, account->tool)));
    store_add_result(importing->selection->project->store, result);
    importing->kept++;
    for (guint i = 0; i < models->len; i++) {
        if (results_go_together(models->pdata[i], result))
            return;
    }
    g_ptr_array_add(models, g_steal_pointer(&result));
}

static char *name_files(const char *const *paths)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (; *paths; paths++)
        g_ptr_array_add(names, g_filename_display_basename(*paths));
    return words_for_list(names);
}

static gboolean report(const Importing *importing, const GPtrArray *foreign, Outcome *outcome,
                       GError **error)
{
    g_autofree char *example = foreign->len ? g_utf8_make_valid(foreign->pdata[0], -1) : NULL;
    g_autofree char *uncommitted = words_for_list(importing->uncommitted);

    if (importing->kept == 0 && importing->stale > 0)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The results are about another text of %s. Run the tests again, or name the "
                      "revision that was tested (--rev).",
                      importing->why_stale);
    if (importing->kept == 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "No result is about one of this project's committed files: the first is "
                      "about “%s”. Check that this is the project that was tested.",
                      example);
    outcome_remark(outcome, "Imported test results for %d file%s.", importing->kept,
                   plural(importing->kept));
    if (importing->uncommitted->len > 0)
        outcome_remark(outcome,
                       "Those of %s are about edits on disk, and show once these are committed.",
                       uncommitted);
    if (importing->stale > 0)
        outcome_remark(outcome, "Left out %d whose text is another now, such as %s.",
                       importing->stale, importing->why_stale);
    if (foreign->len > 0)
        outcome_remark(outcome, "Left out %u that %s not committed here, such as “%s”.",
                       foreign->len, foreign->len == 1 ? "is" : "are", example);
    return TRUE;
}

gboolean import_accounts(Selection *selection, const Request *request, const GPtrArray *accounts,
                         GPtrArray *models, Outcome *outcome, GError **error)
{
    g_autofree char *names = name_files(request->files);
    g_autoptr(GHashTable) trees = g_hash_table_new_full(NULL, NULL, NULL, tree_unref);
    g_autoptr(GHashTable) forked = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) uncommitted = g_ptr_array_new();
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    g_autofree const TreeFile **files = g_new0(const TreeFile *, accounts->len);
    Importing importing = {selection, request, g_get_real_time(),         names,
                           trees,     forked,  .uncommitted = uncommitted};

    /* One file may be spelled in several ways. */
    for (guint i = 0; i < accounts->len; i++) {
        Account *account = accounts->pdata[i];
        const TreeFile *file = import_find_file(selection, request, account->path);
        g_autofree char *key = file ? g_strjoin("\n", account->tool, file->path, NULL) : NULL;

        if (account_has_branches(account))
            g_hash_table_add(forked, account->tool);
        if (!file) {
            g_ptr_array_add(foreign, account->path);
        } else if (g_hash_table_contains(firsts, key)) {
            account_merge(g_hash_table_lookup(firsts, key), account);
        } else {
            g_hash_table_insert(firsts, g_steal_pointer(&key), account);
            files[i] = file;
        }
    }
    for (guint i = 0; i < accounts->len; i++) {
        if (files[i])
            keep(&importing, accounts->pdata[i], files[i], models);
    }
    g_autofree char *why_stale [[maybe_unused]] = importing.why_stale;
    return report(&importing, foreign, outcome, error);
}
