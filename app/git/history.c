#include "git/history.h"

#include "git/handles.h"
#include "git/walk.h"
#include "inspection/person.h"

#include <string.h>

enum { CONTRIBUTOR_COMMITS = 2000, FURTHEST_LANDMARK = 1024 };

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
    g_autoptr(git_commit) parent = commit_parent(commit, 0);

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

GPtrArray *repo_commits_since(Repo *repo, const char *commit, const char *base, gint64 else_since,
                              guint most)
{
    GPtrArray *commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free);
    g_auto(Walk) walk = walk_from(repo, commit);
    g_auto(Walk) past = walk_from(repo, base);
    const gboolean has_base = g_hash_table_size(past.seen) > 0;
    git_time_t reached = G_MAXINT64; /* by the walk through the base's history */

    while (commits->len < most) {
        g_autoptr(git_commit) next = walk_next(&walk);
        if (!next || (!has_base && git_commit_time(next) < else_since))
            break;
        while (reached >= git_commit_time(next)) {
            g_autoptr(git_commit) old = walk_next(&past);
            reached = old ? git_commit_time(old) : G_MININT64;
        }
        if (!g_hash_table_contains(past.seen, git_oid_tostr_s(git_commit_id(next))))
            g_ptr_array_add(commits, commit_describe(next));
        else if (walk_is_within(&walk, &past))
            break;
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
        git_commit *parent = distance < FURTHEST_LANDMARK ? commit_parent(current, 0) : NULL;
        if (!parent || (distance & (distance - 1)) == 0)
            g_ptr_array_add(ids, g_strdup(git_oid_tostr_s(git_commit_id(current))));
        git_commit_free(current);
        current = parent;
    }
    return ids;
}

char *repo_commit_at(Repo *repo, const char *commit, gint64 time)
{
    g_autoptr(git_commit) current = repo_lookup_commit(repo, commit);

    while (current && git_commit_time(current) > time) {
        g_autoptr(git_commit) child = current;
        current = commit_parent(child, 0);
    }
    return current ? g_strdup(git_oid_tostr_s(git_commit_id(current))) : NULL;
}
