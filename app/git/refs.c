#include "git/refs.h"

#include "git/walk.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_reference, git_reference_free)

static const char local_branch[] = "Branch";

static void ref_free(gpointer ref)
{
    g_free(((Ref *)ref)->name);
    g_free(ref);
}

static int collect(git_reference *given, void *refs)
{
    g_autoptr(git_reference) reference = given;
    g_autoptr(git_object) commit = NULL;
    const char *other = git_reference_is_tag(reference) ? "Tag" : "Remote branch";

    if ((git_reference_is_branch(reference) || git_reference_is_tag(reference) ||
         git_reference_is_remote(reference)) &&
        git_reference_type(reference) == GIT_REFERENCE_DIRECT &&
        git_reference_peel(&commit, reference, GIT_OBJECT_COMMIT) == 0) {
        const Ref ref = {g_strdup(git_reference_shorthand(reference)),
                         git_reference_is_branch(reference) ? local_branch : other,
                         git_commit_time((git_commit *)commit)};
        g_ptr_array_add(refs, g_memdup2(&ref, sizeof ref));
    }
    return 0;
}

static int compare_refs(gconstpointer a, gconstpointer b)
{
    const Ref *one = *(Ref *const *)a;
    const Ref *other = *(Ref *const *)b;
    const int by_kind = (other->kind == local_branch) - (one->kind == local_branch);

    return by_kind ? by_kind : (one->time < other->time) - (one->time > other->time);
}

GPtrArray *repo_refs(Repo *repo)
{
    GPtrArray *refs = g_ptr_array_new_with_free_func(ref_free);

    git_reference_foreach(repo->handle, collect, refs);
    g_ptr_array_sort(refs, compare_refs);
    return refs;
}

Commit *repo_commit_by(Repo *repo, const char *commit, gint64 time)
{
    g_autoptr(git_commit) at = repo_lookup_commit(repo, commit);

    while (at && git_commit_time(at) > time) {
        g_autoptr(git_commit) child = at;
        at = commit_parent(child, 0);
    }
    return at ? commit_describe(at) : NULL;
}
