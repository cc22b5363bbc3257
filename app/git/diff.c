#include "git/diff.h"

#include "git/handles.h"
#include "inspection/place.h"

#include <git2/sys/hashsig.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_hashsig, git_hashsig_free)

static int collect_hunk(const git_diff_delta *delta, const git_diff_hunk *found, void *hunks)
{
    /* git names an empty run by the line before it. */
    const Hunk hunk = {found->old_start + (found->old_lines == 0), found->old_lines,
                       found->new_start + (found->new_lines == 0), found->new_lines};

    g_array_append_val((GArray *)hunks, hunk);
    return 0;
}

GArray *diff_lines(const char *old_text, const char *new_text)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));
    git_diff_options options;

    libgit2_start();
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.context_lines = 0;
    options.flags =
        GIT_DIFF_FORCE_TEXT | GIT_DIFF_IGNORE_WHITESPACE_CHANGE | GIT_DIFF_INDENT_HEURISTIC;
    git_diff_buffers(old_text, strlen(old_text), NULL, new_text, strlen(new_text), NULL, &options,
                     NULL, NULL, collect_hunk, NULL, hunks);
    return hunks;
}

static int skip_other_deletions(const git_diff *diff, const git_diff_delta *delta,
                                const char *pathspec, void *sought)
{
    return delta->status == GIT_DELTA_DELETED &&
           !g_hash_table_contains(sought, delta->old_file.path);
}

GHashTable *repo_renames(Repo *repo, const char *old_commit, const char *new_commit,
                         GHashTable *sought)
{
    const git_diff_options narrow = {.version = GIT_DIFF_OPTIONS_VERSION,
                                     .ignore_submodules = GIT_SUBMODULE_IGNORE_UNSPECIFIED,
                                     .notify_cb = skip_other_deletions,
                                     .payload = sought};
    g_autoptr(git_tree) before = repo_lookup_tree(repo, old_commit);
    g_autoptr(git_tree) after = repo_lookup_tree(repo, new_commit);
    g_autoptr(git_diff) diff = NULL;
    git_diff_find_options options;

    git_diff_find_options_init(&options, GIT_DIFF_FIND_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_IGNORE_WHITESPACE;
    if (!before || !after ||
        git_diff_tree_to_tree(&diff, repo->handle, before, after, &narrow) != 0 ||
        git_diff_find_similar(diff, &options) != 0)
        return NULL;
    GHashTable *renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git_diff_get_delta(diff, i);
        if (delta->status == GIT_DELTA_RENAMED)
            g_hash_table_insert(renames, g_strdup(delta->old_file.path),
                                g_strdup(delta->new_file.path));
    }
    return renames;
}

static git_hashsig *signature_of(GBytes *text)
{
    git_hashsig *signature = NULL;

    if (!text || g_bytes_get_size(text) == 0)
        return NULL;
    return git_hashsig_create(&signature, g_bytes_get_data(text, NULL), g_bytes_get_size(text),
                              GIT_HASHSIG_IGNORE_WHITESPACE | GIT_HASHSIG_ALLOW_SMALL_FILES) == 0
               ? signature
               : NULL;
}

const TreeFile *repo_find_similar(Repo *repo, const GPtrArray *candidates, GBytes *text)
{
    g_autoptr(git_hashsig) sought = signature_of(text);
    const TreeFile *best = NULL;
    int best_percent = 50; /* git's own threshold for a rename */

    for (guint i = 0; sought && i < candidates->len; i++) {
        g_autoptr(GBytes) other = repo_read(repo, candidates->pdata[i], NULL);
        g_autoptr(git_hashsig) signature = signature_of(other);
        const int percent = signature ? git_hashsig_compare(sought, signature) : 0;

        if (percent > best_percent) {
            best = candidates->pdata[i];
            best_percent = percent;
        }
    }
    return best;
}
