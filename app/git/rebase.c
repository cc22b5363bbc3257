#include "git/rebase.h"

#include "git/history.h"
#include "git/refs.h"
#include "git/walk.h"

static char *stamp_of(const git_commit *commit)
{
    const git_signature *author = git_commit_author(commit);
    g_autofree char *stamp =
        g_strdup_printf("%" G_GINT64_FORMAT " %s", (gint64)author->when.time, author->email);

    return g_utf8_make_valid(stamp, -1);
}

char *repo_commit_stamp(Repo *repo, const char *commit)
{
    g_autoptr(git_commit) found = repo_lookup_commit(repo, commit);

    return found ? stamp_of(found) : NULL;
}

static char *patch_of(Repo *repo, const git_commit *commit)
{
    g_autoptr(git_commit) parent = commit_parent(commit, 0);
    g_autoptr(git_tree) before = NULL;
    g_autoptr(git_tree) after = NULL;
    g_autoptr(git_diff) diff = NULL;
    git_oid id;

    if (!parent || git_commit_parentcount(commit) != 1 || git_commit_tree(&before, parent) != 0 ||
        git_commit_tree(&after, commit) != 0 ||
        git_diff_tree_to_tree(&diff, repo->handle, before, after, NULL) != 0 ||
        git_diff_num_deltas(diff) == 0 || git_diff_patchid(&id, diff, NULL) != 0)
        return NULL;
    return g_strdup(git_oid_tostr_s(&id));
}

char *repo_commit_patch(Repo *repo, const char *commit)
{
    g_autoptr(git_commit) found = repo_lookup_commit(repo, commit);

    return found ? patch_of(repo, found) : NULL;
}

/* Two of its three marks must agree: a conflict changes the patch, and a rewording the summary. */
typedef enum { UNLIKE, SAME_HEADING, SAME_PATCH } Likeness;

static Likeness likeness(Repo *repo, const CommitMark *mark, git_commit *commit)
{
    g_autofree char *stamp = stamp_of(commit);
    g_autoptr(Commit) described = commit_describe(commit);
    const int agree =
        g_str_equal(mark->stamp, stamp) + (g_strcmp0(mark->summary, described->summary) == 0);
    g_autofree char *patch = agree > 0 && mark->patch ? patch_of(repo, commit) : NULL;

    if (patch && g_str_equal(patch, mark->patch))
        return SAME_PATCH;
    return agree == 2 ? SAME_HEADING : UNLIKE;
}

/* The only best twin that the walk comes to, unless it comes to the marked commit itself. */
static char *find_twin(Repo *repo, const CommitMark *mark, Walk *walk, const char *const *others)
{
    const gint64 written = g_ascii_strtoll(mark->stamp, NULL, 10);
    g_autofree char *best = NULL;
    Likeness most = UNLIKE;

    while (!g_hash_table_contains(walk->seen, mark->id)) {
        g_autoptr(git_commit) next = walk_next(walk);
        if (!next || git_commit_time(next) + CLOCK_SLACK < written)
            return g_steal_pointer(&best);
        g_autofree char *id = g_strdup(git_oid_tostr_s(git_commit_id(next)));
        const Likeness like = g_strv_contains(others, id) ? UNLIKE : likeness(repo, mark, next);
        if (like == UNLIKE || like < most)
            continue;
        g_free(best);
        best = like > most ? g_steal_pointer(&id) : NULL;
        most = like;
    }
    return NULL;
}

static Walk walk_from_refs(Repo *repo, const char *tip)
{
    Walk walk = tip ? walk_from(repo, tip) : walk_new();
    g_autoptr(GPtrArray) refs = repo_refs(repo);

    for (guint i = 0; i < refs->len; i++) {
        g_autoptr(Commit) commit = repo_resolve(repo, ((const Ref *)refs->pdata[i])->name, NULL);
        walk_add(&walk, commit ? repo_lookup_commit(repo, commit->id) : NULL);
    }
    return walk;
}

char *repo_find_rebased(Repo *repo, const CommitMark *mark, const char *tip,
                        const char *const *others)
{
    if (!mark->stamp || (tip && repo_contains(repo, tip, mark->id)))
        return NULL;
    g_auto(Walk) here = tip ? walk_from(repo, tip) : walk_new();
    char *twin = find_twin(repo, mark, &here, others);
    if (twin)
        return twin;
    g_auto(Walk) anywhere = walk_from_refs(repo, tip);
    return find_twin(repo, mark, &anywhere, others);
}
