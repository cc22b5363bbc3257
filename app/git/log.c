#include "git/log.h"

#include "git/handles.h"

#include <string.h>
#include <sys/stat.h>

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

/* libgit2's own diff visits every file, and parsing its trees costs as much as unpacking them.
 * This reads them as they are stored, and skips the folders that are equal. */
typedef struct {
    git_odb *objects;
    PathFilter *filter;
    gconstpointer data;
    GString *path;
    int depth;
    GArray *changes;
} Comparison;

/* Stored as the mode in octal, a space, the name, a NUL and the id. */
typedef struct {
    const char *name;
    const ObjectId *id;
    guint mode;
} TreeEntry;

typedef struct {
    git_odb_object *object;
    const char *next;
    const char *end;
} Tree;

static void tree_clear(Tree *tree)
{
    git_odb_object_free(tree->object);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tree, tree_clear)

/* A NULL id leaves it empty. */
static gboolean tree_open(Tree *tree, git_odb *objects, const ObjectId *id)
{
    if (!id)
        return TRUE;
    const git_oid oid = oid_of(id);
    if (git_odb_read(&tree->object, objects, &oid) != 0 ||
        git_odb_object_type(tree->object) != GIT_OBJECT_TREE)
        return FALSE;
    tree->next = git_odb_object_data(tree->object);
    tree->end = tree->next + git_odb_object_size(tree->object);
    return TRUE;
}

/* Where the next entry ends. NULL if there is none, or it is cut short. */
static const char *end_of_entry(const Tree *tree)
{
    const char *nul =
        tree->next && tree->end ? memchr(tree->next, '\0', tree->end - tree->next) : NULL;

    return nul && (gsize)(tree->end - nul) > sizeof(ObjectId) ? nul + 1 + sizeof(ObjectId) : NULL;
}

static void skip_equal(Tree *one, Tree *other)
{
    if (!one->next || !other->next)
        return;
    for (const char *end; (end = end_of_entry(one)); one->next = end) {
        const gssize length = end - one->next;

        if (other->end - other->next < length || memcmp(one->next, other->next, length) != 0)
            return;
        other->next += length;
    }
}

/* FALSE at the end, or if the entry is malformed. */
static gboolean peek_entry(const Tree *tree, TreeEntry *entry)
{
    const char *end = end_of_entry(tree);
    const char *p = tree->next;

    if (!end)
        return FALSE;
    for (entry->mode = 0; *p >= '0' && *p <= '7'; p++)
        entry->mode = entry->mode * 8 + (*p - '0');
    entry->name = p + 1;
    entry->id = (const ObjectId *)end - 1;
    return *p == ' ';
}

/* A folder sorts as if its name ended in a slash. */
static int compare_names(const TreeEntry *one, const TreeEntry *other)
{
    const guchar *a = (const guchar *)one->name;
    const guchar *b = (const guchar *)other->name;

    for (; *a && *a == *b; a++)
        b++;
    return (*a ? *a : '/' * S_ISDIR(one->mode)) - (*b ? *b : '/' * S_ISDIR(other->mode));
}

static gboolean compare_trees(Comparison *comparison, const ObjectId *before,
                              const ObjectId *after);

static ObjectId file_id(const TreeEntry *entry)
{
    return entry && S_ISREG(entry->mode) ? *entry->id : (ObjectId){{0}};
}

/* The two have one name, and are both folders or both not. Either may be NULL. */
static gboolean compare_entries(Comparison *comparison, const TreeEntry *before,
                                const TreeEntry *after)
{
    const TreeEntry *either = before ? before : after;
    const gboolean is_folder = S_ISDIR(either->mode);
    FileChange change = {NULL, file_id(before), file_id(after)};
    GString *path = comparison->path;
    const gsize length = path->len;
    gboolean readable = TRUE;

    g_string_append(g_string_append(path, either->name), is_folder ? "/" : "");
    const gboolean wanted = comparison->filter(path->str, comparison->data);
    if (wanted && is_folder) {
        readable = compare_trees(comparison, before ? before->id : NULL, after ? after->id : NULL);
    } else if (wanted && !object_id_equal(&change.before, &change.after)) {
        change.path = g_strdup(path->str);
        g_array_append_val(comparison->changes, change);
    }
    g_string_truncate(path, length);
    return readable;
}

static gboolean compare_trees(Comparison *comparison, const ObjectId *before, const ObjectId *after)
{
    g_auto(Tree) old_tree = {0};
    g_auto(Tree) new_tree = {0};
    gboolean readable = comparison->depth < MAX_FOLDER_DEPTH &&
                        tree_open(&old_tree, comparison->objects, before) &&
                        tree_open(&new_tree, comparison->objects, after);

    comparison->depth++;
    while (readable) {
        TreeEntry was;
        TreeEntry now;

        skip_equal(&old_tree, &new_tree);
        const gboolean has_old = peek_entry(&old_tree, &was);
        const gboolean has_new = peek_entry(&new_tree, &now);
        if (!has_old && !has_new)
            break;
        const int order = has_old && has_new ? compare_names(&was, &now) : has_new - has_old;
        readable = compare_entries(comparison, order <= 0 ? &was : NULL, order >= 0 ? &now : NULL);
        if (order <= 0)
            old_tree.next = (const char *)(was.id + 1);
        if (order >= 0)
            new_tree.next = (const char *)(now.id + 1);
    }
    comparison->depth--;
    return readable && old_tree.next == old_tree.end && new_tree.next == new_tree.end;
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
    g_autoptr(git_odb) objects = NULL;

    g_array_set_clear_func(changes, clear_change);
    if (!found || git_repository_odb(&objects, repo->handle) != 0 ||
        (git_commit_parentcount(found) > 0 && git_commit_parent(&parent, found, 0) != 0))
        return NULL;
    const ObjectId before = id_of(parent ? git_commit_tree_id(parent) : NULL);
    const ObjectId after = id_of(git_commit_tree_id(found));
    if (!compare_trees(&(Comparison){objects, filter, data, path, 0, changes},
                       parent ? &before : NULL, &after))
        return NULL;
    return g_steal_pointer(&changes);
}

gssize repo_blob_size(Repo *repo, const ObjectId *blob)
{
    const git_oid oid = oid_of(blob);
    g_autoptr(git_odb) objects = NULL;
    git_object_t type = GIT_OBJECT_INVALID;
    size_t size = 0;

    if (git_repository_odb(&objects, repo->handle) != 0 ||
        git_odb_read_header(&size, &type, objects, &oid) != 0)
        return -1;
    return (gssize)MIN(size, G_MAXSSIZE);
}
