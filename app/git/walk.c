#include "git/walk.h"

static int newest_first(gconstpointer one, gconstpointer other, gpointer unused)
{
    const git_time_t a = git_commit_time(one);
    const git_time_t b = git_commit_time(other);

    return (a < b) - (a > b);
}

void walk_add(Walk *walk, git_commit *commit)
{
    if (commit && g_hash_table_add(walk->seen, g_strdup(git_oid_tostr_s(git_commit_id(commit)))))
        g_sequence_insert_sorted(walk->queue, commit, newest_first, NULL);
    else
        git_commit_free(commit);
}

Walk walk_new(void)
{
    return (Walk){g_sequence_new((GDestroyNotify)git_commit_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

Walk walk_from(Repo *repo, const char *commit)
{
    Walk walk = walk_new();

    walk_add(&walk, repo_lookup_commit(repo, commit));
    return walk;
}

git_commit *commit_parent(const git_commit *commit, guint index)
{
    git_commit *parent = NULL;

    return git_commit_parent(&parent, commit, index) == 0 ? parent : NULL;
}

void walk_add_parents(Walk *walk, const git_commit *commit)
{
    for (guint i = 0; i < git_commit_parentcount(commit); i++)
        walk_add(walk, commit_parent(commit, i));
}

git_commit *walk_next(Walk *walk)
{
    GSequenceIter *first = g_sequence_get_begin_iter(walk->queue);
    git_commit *commit = NULL;

    if (g_sequence_iter_is_end(first))
        return NULL;
    git_commit_dup(&commit, g_sequence_get(first));
    g_sequence_remove(first);
    walk_add_parents(walk, commit);
    return commit;
}

void walk_clear(Walk *walk)
{
    g_sequence_free(walk->queue);
    g_hash_table_unref(walk->seen);
}

gboolean walk_is_within(const Walk *walk, const Walk *other)
{
    for (GSequenceIter *at = g_sequence_get_begin_iter(walk->queue); !g_sequence_iter_is_end(at);
         at = g_sequence_iter_next(at)) {
        if (!g_hash_table_contains(other->seen, git_oid_tostr_s(git_commit_id(g_sequence_get(at)))))
            return FALSE;
    }
    return TRUE;
}
