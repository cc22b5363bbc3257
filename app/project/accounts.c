/* Finds the text that imported coverage or mutants are about. */
#include "project/imports.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "project/disk.h"
#include "project/parallel.h"
#include "store/results.h"

/* One tool's account of one committed file, and what became of it. */
typedef struct {
    Account *account;
    const TreeFile *file;
    Result *result;
    GError *stale;
    gboolean uncommitted;
} Match;

typedef struct {
    Selection *selection;
    const Request *request;
    gint64 made;
    GArray *matches;
    GPtrArray *foreign; /* paths that are no committed file, borrowed */
    GHashTable *trees;  /* a second -> the tree then, or NULL; for those before the commit */
    GHashTable *forked; /* the tools that counted branches */
} Importing;

static void match_clear(gpointer data)
{
    Match *match = data;

    g_clear_pointer(&match->result, result_free);
    g_clear_error(&match->stale);
}

static void tree_unref(gpointer tree)
{
    if (tree)
        g_array_unref(tree);
}

static gpointer second_of(const Account *account)
{
    return GSIZE_TO_POINTER(account->written / G_USEC_PER_SEC);
}

static void read_tree_then(const Importing *importing, const Account *account)
{
    Repo *repo = importing->selection->project->repo;
    const Commit *now = importing->selection->commit;

    if (importing->request->revision || now->time <= account->written / G_USEC_PER_SEC ||
        g_hash_table_contains(importing->trees, second_of(account)))
        return;
    g_autofree char *then = repo_commit_at(repo, now->id, account->written / G_USEC_PER_SEC);
    g_hash_table_insert(importing->trees, second_of(account),
                        then ? repo_list_files(repo, then, NULL) : NULL);
}

static gboolean was_committed_since(const Importing *importing, const Match *match)
{
    const GArray *tree = g_hash_table_lookup(importing->trees, second_of(match->account));
    const TreeFile *then = tree ? tree_find(tree, match->file->path) : NULL;

    return tree && (!then || memcmp(&then->blob, &match->file->blob, sizeof then->blob) != 0);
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
static void settle(gpointer data, guint item, Repo *repo)
{
    const Importing *importing = data;
    Match *match = &g_array_index(importing->matches, Match, item);
    const char *path = match->file->path;
    g_autoptr(GBytes) on_disk = read_from_disk(importing, match->account, match->file);
    g_autoptr(GBytes) committed = repo_read(repo, match->file, &match->stale);

    if (!committed)
        return;
    g_autoptr(Source) source = source_new_with(path, committed, SCAN_PLAIN);
    g_autoptr(Source) edited = on_disk && !g_bytes_equal(on_disk, committed)
                                   ? source_new_with(path, on_disk, SCAN_PLAIN)
                                   : NULL;
    const gboolean differs = edited && !g_str_equal(edited->text, source->text);
    match->result = differs ? account_settle(match->account, edited, importing->made, NULL) : NULL;
    match->uncommitted = match->result != NULL;
    if (match->result)
        return;
    if ((on_disk && !differs) || account_is_exact(match->account) ||
        !was_committed_since(importing, match))
        match->result = account_settle(match->account, source, importing->made, &match->stale);
    else
        g_set_error(&match->stale, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "it has changed since the results were written");
}

/* One file may be spelled in several ways. */
static void match_files(const Importing *importing, const GPtrArray *accounts)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < accounts->len; i++) {
        Account *account = accounts->pdata[i];
        const TreeFile *file =
            import_find_file(importing->selection, importing->request, account->path);
        g_autofree char *key = file ? g_strjoin("\n", account->tool, file->path, NULL) : NULL;

        if (account_has_branches(account))
            g_hash_table_add(importing->forked, account->tool);
        read_tree_then(importing, account);
        if (!file) {
            g_ptr_array_add(importing->foreign, account->path);
        } else if (g_hash_table_contains(firsts, key)) {
            account_merge(g_hash_table_lookup(firsts, key), account);
        } else {
            g_hash_table_insert(firsts, g_steal_pointer(&key), account);
            g_array_append_val(importing->matches, ((Match){.account = account, .file = file}));
        }
    }
}

static char *name_files(const char *const *paths)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (; *paths; paths++)
        g_ptr_array_add(names, g_filename_display_basename(*paths));
    return words_for_list(names);
}

static gboolean report(const Importing *importing, Outcome *outcome, GError **error)
{
    const GPtrArray *foreign = importing->foreign;
    g_autofree char *example = foreign->len ? g_utf8_make_valid(foreign->pdata[0], -1) : NULL;
    g_autoptr(GPtrArray) uncommitted = g_ptr_array_new();
    g_autofree char *why_stale = NULL;
    guint kept = 0;

    for (guint i = 0; i < importing->matches->len; i++) {
        const Match *match = &g_array_index(importing->matches, Match, i);

        kept += !match->stale;
        if (match->uncommitted)
            g_ptr_array_add(uncommitted, match->file->path);
        if (match->stale && !why_stale)
            why_stale = g_strdup_printf("“%s”: %s", match->file->path, match->stale->message);
    }
    if (kept == 0 && why_stale)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The results are about another text of %s. Run the tests again, or name the "
                      "revision that was tested (--rev).",
                      why_stale);
    if (kept == 0)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "No result is about one of this project's committed files: the first is "
                      "about “%s”. Check that this is the project that was tested.",
                      example);
    g_autofree char *edited = words_for_list(uncommitted);
    outcome_remark(outcome, "Imported test results for %u file%s.", kept, plural(kept));
    if (uncommitted->len > 0)
        outcome_remark(outcome,
                       "Those of %s are about edits on disk, and show once these are committed.",
                       edited);
    if (why_stale)
        outcome_remark(outcome,
                       "Left out %u whose text is another now, such as %s. To import those, name "
                       "the revision that was tested (--rev).",
                       importing->matches->len - kept, why_stale);
    if (foreign->len > 0)
        outcome_remark(outcome, "Left out %u that %s not committed here, such as “%s”.",
                       foreign->len, foreign->len == 1 ? "is" : "are", example);
    return TRUE;
}

static void keep(const Importing *importing, GPtrArray *models)
{
    g_autofree char *names = name_files(importing->request->files);

    for (guint i = 0; i < importing->matches->len; i++) {
        Match *match = &g_array_index(importing->matches, Match, i);

        if (!match->result)
            continue;
        json_object_update_new(
            match->result->row,
            json_pack("{ss sb}", "files", names, "has_branches",
                      g_hash_table_contains(importing->forked, match->account->tool)));
        store_add_result(importing->selection->project->store, match->result);
        if (!g_ptr_array_find_with_equal_func(models, match->result,
                                              (GEqualFunc)results_go_together, NULL))
            g_ptr_array_add(models, g_steal_pointer(&match->result));
    }
}

gboolean import_accounts(Selection *selection, const Request *request, const GPtrArray *accounts,
                         GPtrArray *models, Outcome *outcome, GError **error)
{
    g_autoptr(GArray) matches = g_array_new(FALSE, FALSE, sizeof(Match));
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    g_autoptr(GHashTable) trees = g_hash_table_new_full(NULL, NULL, NULL, tree_unref);
    g_autoptr(GHashTable) forked = g_hash_table_new(g_str_hash, g_str_equal);
    Importing importing = {selection, request, g_get_real_time(), matches, foreign, trees, forked};

    g_array_set_clear_func(matches, match_clear);
    match_files(&importing, accounts);
    if (!parallel_run(
            &(Parallel){settle, &importing, matches->len, 8, selection->project->repo, .to = 1},
            error))
        return FALSE;
    keep(&importing, models);
    return report(&importing, outcome, error);
}
