#include "git/log.h"

#include "git/handles.h"

#include <string.h>

enum { MAX_FOLDER_DEPTH = 500 };

static ObjectId id_of(const git_oid *oid)
{
    ObjectId id = {{0}};

    if (oid)
        memcpy(id.bytes, oid->id, sizeof id.bytes);
    return id;
}

static git_oid oid_of(const ObjectId *id)
{
    git_oid oid;

    git_oid_fromraw(&oid, id->bytes);
    return oid;
}

ObjectId object_id_parse(const char *hex)
{
    git_oid oid;

    return id_of(git_oid_fromstr(&oid, hex) == 0 ? &oid : NULL);
}

char *object_id_format(const ObjectId *id)
{
    const git_oid oid = oid_of(id);

    return g_strdup(git_oid_tostr_s(&oid));
}

gboolean object_id_is_zero(const ObjectId *id)
{
    return object_id_equal(id, &(ObjectId){{0}});
}

guint object_id_hash(gconstpointer id)
{
    guint hash = 0;

    memcpy(&hash, id, sizeof hash);
    return hash;
}

gboolean object_id_equal(gconstpointer one, gconstpointer other)
{
    return memcmp(one, other, sizeof(ObjectId)) == 0;
}

static git_commit *look_up(Repo *repo, const ObjectId *id)
{
    const git_oid oid = oid_of(id);
    git_commit *commit = NULL;

    return git_commit_lookup(&commit, repo->handle, &oid) == 0 ? commit : NULL;
}

gboolean repo_log_entry(Repo *repo, const ObjectId *commit, LogEntry *entry)
{
    g_autoptr(git_commit) found = look_up(repo, commit);

    if (!found)
        return FALSE;
    entry->time = git_commit_time(found);
    entry->message = g_strdup(git_commit_message(found));
    entry->parents = g_array_new(FALSE, FALSE, sizeof(ObjectId));
    for (guint i = 0; i < git_commit_parentcount(found); i++) {
        const ObjectId parent = id_of(git_commit_parent_id(found, i));
        g_array_append_val(entry->parents, parent);
    }
    return TRUE;
}

void log_entry_clear(LogEntry *entry)
{
    g_clear_pointer(&entry->parents, g_array_unref);
    g_free(entry->message);
}

/* libgit2's own diff visits every file. This skips the folders that are equal. */
typedef struct {
    Repo *repo;
    PathFilter *filter;
    gconstpointer data;
    GString *path;
    int depth;
    GArray *changes;
} Comparison;

static gboolean compare_trees(Comparison *comparison, const git_oid *before, const git_oid *after);

static const git_oid *file_id(const git_tree_entry *entry)
{
    return entry && is_regular_file(entry) ? git_tree_entry_id(entry) : NULL;
}

/* The two have one name, and are both folders or both not. Either may be NULL. */
static gboolean compare_entries(Comparison *comparison, const git_tree_entry *before,
                                const git_tree_entry *after)
{
    const git_tree_entry *either = before ? before : after;
    const gboolean is_folder = git_tree_entry_type(either) == GIT_OBJECT_TREE;
    GString *path = comparison->path;
    const gsize length = path->len;
    gboolean readable = TRUE;

    g_string_append(g_string_append(path, git_tree_entry_name(either)), is_folder ? "/" : "");
    const gboolean wanted = comparison->filter(path->str, comparison->data);
    if (wanted && is_folder) {
        readable = compare_trees(comparison, before ? git_tree_entry_id(before) : NULL,
                                 after ? git_tree_entry_id(after) : NULL);
    } else if (wanted && (file_id(before) || file_id(after))) {
        const FileChange change = {g_strdup(path->str), id_of(file_id(before)),
                                   id_of(file_id(after))};
        g_array_append_val(comparison->changes, change);
    }
    g_string_truncate(path, length);
    return readable;
}

static gboolean compare_trees(Comparison *comparison, const git_oid *before, const git_oid *after)
{
    g_autoptr(git_tree) old_tree = NULL;
    g_autoptr(git_tree) new_tree = NULL;
    gboolean readable =
        comparison->depth < MAX_FOLDER_DEPTH &&
        (!before || git_tree_lookup(&old_tree, comparison->repo->handle, before) == 0) &&
        (!after || git_tree_lookup(&new_tree, comparison->repo->handle, after) == 0);

    comparison->depth++;
    for (size_t i = 0, k = 0; readable;) {
        const git_tree_entry *was = old_tree ? git_tree_entry_byindex(old_tree, i) : NULL;
        const git_tree_entry *now = new_tree ? git_tree_entry_byindex(new_tree, k) : NULL;

        if (!was && !now)
            break;
        const int order = was && now ? git_tree_entry_cmp(was, now) : !was - !now;
        if (order != 0 || !git_oid_equal(git_tree_entry_id(was), git_tree_entry_id(now)))
            readable =
                compare_entries(comparison, order <= 0 ? was : NULL, order >= 0 ? now : NULL);
        i += order <= 0;
        k += order >= 0;
    }
    comparison->depth--;
    return readable;
}

static void clear_change(gpointer change)
{
    g_free(((FileChange *)change)->path);
}

GArray *repo_changed_files(Repo *repo, const ObjectId *commit, PathFilter *filter,
                           gconstpointer data)
{
    g_autoptr(git_commit) found = look_up(repo, commit);
    g_autoptr(git_commit) parent = NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(FileChange));
    Comparison comparison = {repo, filter, data, path, 0, changes};

    g_array_set_clear_func(changes, clear_change);
    if (!found ||
        (git_commit_parentcount(found) > 0 && git_commit_parent(&parent, found, 0) != 0) ||
        !compare_trees(&comparison, parent ? git_commit_tree_id(parent) : NULL,
                       git_commit_tree_id(found)))
        return NULL;
    return g_steal_pointer(&changes);
}
