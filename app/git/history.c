#include "git/history.h"

#include "git/handles.h"
#include "inspection/person.h"

#include <string.h>

enum { CONTRIBUTOR_COMMITS = 2000, FURTHEST_LANDMARK = 1024 };

/* How far a commit may be dated before its parent, in seconds. */
enum { CLOCK_SLACK = 7 * 24 * 3600 };

/* Visits commits newest first. libgit2's own walk fails at a shallow clone's boundary. */
typedef struct {
    GSequence *queue;
    GHashTable *seen;
} Walk;

static int newest_first(gconstpointer one, gconstpointer other, gpointer unused)
{
    const git_time_t a = git_commit_time(one);
    const git_time_t b = git_commit_time(other);

    return (a < b) - (a > b);
}

static void walk_add(Walk *walk, git_commit *commit)
{
    if (commit && g_hash_table_add(walk->seen, g_strdup(git_oid_tostr_s(git_commit_id(commit)))))
        g_sequence_insert_sorted(walk->queue, commit, newest_first, NULL);
    else
        git_commit_free(commit);
}

static Walk walk_new(void)
{
    return (Walk){g_sequence_new((GDestroyNotify)git_commit_free),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static Walk walk_from(Repo *repo, const char *commit)
{
    Walk walk = walk_new();

    walk_add(&walk, repo_lookup_commit(repo, commit));
    return walk;
}

static git_commit *parent_of(const git_commit *commit, guint index)
{
    git_commit *parent = NULL;

    return git_commit_parent(&parent, commit, index) == 0 ? parent : NULL;
}

static void walk_add_parents(Walk *walk, const git_commit *commit)
{
    for (guint i = 0; i < git_commit_parentcount(commit); i++)
        walk_add(walk, parent_of(commit, i));
}

static git_commit *walk_next(Walk *walk)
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

static void walk_clear(Walk *walk)
{
    g_sequence_free(walk->queue);
    g_hash_table_unref(walk->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static git_oid blob_at(const git_commit *commit, const char *path)
{
    g_autoptr(git_tree) tree = NULL;
    g_autoptr(git_tree_entry) entry = NULL;

    if (commit && git_commit_tree(&tree, commit) == 0 &&
        git_tree_entry_bypath(&entry, tree, path) == 0)
        return *git_tree_entry_id(entry);
    return (git_oid){{0}};
}

static gboolean touches(const git_commit *commit, const GPtrArray *paths)
{
    enum { MOST_PATHS = 20 };
    g_autoptr(git_commit) parent = parent_of(commit, 0);

    for (guint i = 0; i < MIN(paths->len, MOST_PATHS); i++) {
        const git_oid before = blob_at(parent, paths->pdata[i]);
        const git_oid after = blob_at(commit, paths->pdata[i]);
        if (!git_oid_equal(&before, &after))
            return TRUE;
    }
    return FALSE;
}

/* NULL for a program, or an author without an address. */
static char *author_of(const git_commit *commit, const git_mailmap *mailmap)
{
    g_autoptr(git_signature) author = NULL;

    if (git_commit_author_with_mailmap(&author, commit, mailmap) != 0 ||
        strstr(author->email, "[bot]") || !strchr(author->email, '@'))
        return NULL;
    g_autofree char *person = g_strdup_printf("%s <%s>", author->name, author->email);
    return g_utf8_make_valid(person, -1);
}

static void contributor_free(gpointer contributor)
{
    g_free(((Contributor *)contributor)->person);
    g_free(contributor);
}

static int compare_contributors(gconstpointer a, gconstpointer b)
{
    const Contributor *one = *(Contributor *const *)a;
    const Contributor *other = *(Contributor *const *)b;

    return one->touches != other->touches ? other->touches - one->touches
                                          : other->commits - one->commits;
}

GPtrArray *repo_contributors(Repo *repo, const char *commit, const GPtrArray *paths)
{
    GPtrArray *people = g_ptr_array_new_with_free_func(contributor_free);
    g_autoptr(GHashTable) by_email = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(git_mailmap) mailmap = NULL;
    g_auto(Walk) walk = walk_from(repo, commit);

    git_mailmap_from_repository(&mailmap, repo->handle);
    for (int count = 0; count < CONTRIBUTOR_COMMITS; count++) {
        g_autoptr(git_commit) next = walk_next(&walk);
        if (!next)
            break;
        g_autofree char *person = author_of(next, mailmap);
        if (!person || git_commit_parentcount(next) > 1)
            continue;
        g_autofree char *email = person_email(person);
        Contributor *contributor = g_hash_table_lookup(by_email, email);
        if (!contributor) {
            contributor = g_new0(Contributor, 1);
            contributor->person = g_steal_pointer(&person);
            g_hash_table_insert(by_email, g_steal_pointer(&email), contributor);
            g_ptr_array_add(people, contributor);
        }
        contributor->commits++;
        contributor->touches += touches(next, paths);
    }
    g_ptr_array_sort(people, compare_contributors);
    return people;
}

GPtrArray *repo_recent_commits(Repo *repo, const char *commit, const char *base, guint most)
{
    GPtrArray *commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free);
    g_auto(Walk) walk = walk_from(repo, commit);

    while (commits->len < most) {
        g_autoptr(git_commit) next = walk_next(&walk);
        if (!next || git_oid_streq(git_commit_id(next), base) == 0)
            break;
        g_ptr_array_add(commits, commit_describe(next));
    }
    return commits;
}

gboolean repo_contains(Repo *repo, const char *commit, const char *ancestor)
{
    g_autoptr(git_commit) sought = repo_lookup_commit(repo, ancestor);
    g_auto(Walk) walk = walk_from(repo, commit);

    while (sought && !g_hash_table_contains(walk.seen, ancestor)) {
        g_autoptr(git_commit) next = walk_next(&walk);
        if (!next || git_commit_time(next) < git_commit_time(sought) - CLOCK_SLACK)
            break;
    }
    return g_hash_table_contains(walk.seen, ancestor);
}

GPtrArray *repo_tips(Repo *repo, const GPtrArray *commits)
{
    GPtrArray *tips = g_ptr_array_new();
    g_auto(Walk) walk = walk_new();
    git_time_t oldest = G_MAXINT64;

    for (guint i = 0; i < commits->len; i++) {
        g_autoptr(git_commit) commit = repo_lookup_commit(repo, commits->pdata[i]);
        if (commit) {
            oldest = MIN(oldest, git_commit_time(commit));
            walk_add_parents(&walk, commit);
        }
    }
    for (gboolean goes_on = TRUE; goes_on;) {
        g_autoptr(git_commit) next = walk_next(&walk);
        goes_on = next && git_commit_time(next) >= oldest - CLOCK_SLACK;
    }
    for (guint i = 0; i < commits->len; i++) {
        if (g_hash_table_add(walk.seen, g_strdup(commits->pdata[i])))
            g_ptr_array_add(tips, commits->pdata[i]);
    }
    return tips;
}

GPtrArray *repo_landmarks(Repo *repo, const char *commit)
{
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    git_commit *current = repo_lookup_commit(repo, commit);

    for (guint distance = 0; current; distance++) {
        git_commit *parent = distance < FURTHEST_LANDMARK ? parent_of(current, 0) : NULL;
        if (!parent || (distance & (distance - 1)) == 0)
            g_ptr_array_add(ids, g_strdup(git_oid_tostr_s(git_commit_id(current))));
        git_commit_free(current);
        current = parent;
    }
    return ids;
}
