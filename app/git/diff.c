#include "git/diff.h"

#include "git/handles.h"
#include "inspection/place.h"

#include <string.h>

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

GHashTable *repo_renames(Repo *repo, const char *old_commit, const char *new_commit)
{
    GHashTable *renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(git_tree) before = repo_lookup_tree(repo, old_commit);
    g_autoptr(git_tree) after = repo_lookup_tree(repo, new_commit);
    g_autoptr(git_diff) diff = NULL;
    git_diff_find_options options;

    git_diff_find_options_init(&options, GIT_DIFF_FIND_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_IGNORE_WHITESPACE;
    if (!before || !after || git_diff_tree_to_tree(&diff, repo->handle, before, after, NULL) != 0 ||
        git_diff_find_similar(diff, &options) != 0)
        return renames;
    for (size_t i = 0; i < git_diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git_diff_get_delta(diff, i);
        if (delta->status == GIT_DELTA_RENAMED)
            g_hash_table_insert(renames, g_strdup(delta->old_file.path),
                                g_strdup(delta->new_file.path));
    }
    return renames;
}
