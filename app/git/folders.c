#include "git/folders.h"

#include "git/handles.h"
#include "git/log.h"
#include "inspection/error.h"

#include <string.h>

static ObjectId id_from(const git_oid *id)
{
    ObjectId copy;

    memcpy(copy.bytes, id->id, sizeof copy.bytes);
    return copy;
}

static git_tree *lookup_folder(Repo *repo, const ObjectId *folder)
{
    git_tree *tree = NULL;
    git_oid id;

    git_oid_fromraw(&id, folder->bytes);
    return !object_id_is_zero(folder) && git_tree_lookup(&tree, repo->handle, &id) == 0 ? tree
                                                                                        : NULL;
}

static ObjectId file_of(const git_tree_entry *entry)
{
    return entry && is_regular_file(entry) ? id_from(git_tree_entry_id(entry)) : (ObjectId){0};
}

static ObjectId folder_of(const git_tree_entry *entry)
{
    return entry && git_tree_entry_type(entry) == GIT_OBJECT_TREE
               ? id_from(git_tree_entry_id(entry))
               : (ObjectId){0};
}

ObjectId repo_top_folder(Repo *repo, const char *commit)
{
    g_autoptr(git_tree) tree = commit ? repo_lookup_tree(repo, commit) : NULL;

    return tree ? id_from(git_tree_id(tree)) : (ObjectId){0};
}

static void difference_clear(gpointer difference)
{
    g_free(((Difference *)difference)->name);
}

static void add_difference(GArray *differences, const git_tree_entry *was, const git_tree_entry *is)
{
    if (was && is && git_oid_equal(git_tree_entry_id(was), git_tree_entry_id(is)) &&
        git_tree_entry_filemode(was) == git_tree_entry_filemode(is))
        return;
    const Difference difference = {g_strdup(git_tree_entry_name(is ? is : was)),
                                   file_of(was),
                                   file_of(is),
                                   folder_of(was),
                                   folder_of(is),
                                   is != NULL};
    g_array_append_val(differences, difference);
}

static const git_tree_entry *namesake(const git_tree *tree, const git_tree_entry *entry)
{
    return tree ? git_tree_entry_byname(tree, git_tree_entry_name(entry)) : NULL;
}

GArray *repo_compare_folders(Repo *repo, const ObjectId *before, const ObjectId *after,
                             GError **error)
{
    g_autoptr(git_tree) old = lookup_folder(repo, before);
    g_autoptr(git_tree) new = lookup_folder(repo, after);

    if ((!old && !object_id_is_zero(before)) || (!new && !object_id_is_zero(after))) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_MIRROR,
                    "A folder of the remote cannot be read.");
        return NULL;
    }
    GArray *differences = g_array_new(FALSE, FALSE, sizeof(Difference));
    g_array_set_clear_func(differences, difference_clear);
    for (size_t i = 0; new && i < git_tree_entrycount(new); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex(new, i);
        add_difference(differences, namesake(old, entry), entry);
    }
    for (size_t i = 0; old && i < git_tree_entrycount(old); i++) {
        const git_tree_entry *entry = git_tree_entry_byindex(old, i);
        if (!namesake(new, entry))
            add_difference(differences, entry, NULL);
    }
    return differences;
}

static git_tree_entry *entry_at(Repo *repo, const ObjectId *top, const char *path)
{
    g_autoptr(git_tree) tree = lookup_folder(repo, top);
    git_tree_entry *entry = NULL;

    return tree && git_tree_entry_bypath(&entry, tree, path) == 0 ? entry : NULL;
}

ObjectId repo_file_at(Repo *repo, const ObjectId *top, const char *path)
{
    g_autoptr(git_tree_entry) entry = entry_at(repo, top, path);

    return file_of(entry);
}

ObjectId repo_folder_at(Repo *repo, const ObjectId *top, const char *path)
{
    g_autoptr(git_tree_entry) entry = entry_at(repo, top, path);

    return folder_of(entry);
}

GBytes *repo_read_within(Repo *repo, const ObjectId *file, gsize most, GError **error)
{
    const gssize size = repo_blob_size(repo, file);
    GBytes *bytes = size >= 0 && (gsize)size <= most
                        ? repo_read(repo, &(TreeFile){(char *)"", *file}, NULL)
                        : NULL;

    if (!bytes && size >= 0 && (gsize)size > most)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "It has %zd bytes, and may have at most %zu.", size, most);
    else if (!bytes)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_MIRROR, "A file of the remote cannot be read.");
    return bytes;
}

ObjectId object_id_of_bytes(GBytes *bytes)
{
    gsize length = 0;
    const void *data = g_bytes_get_data(bytes, &length);
    git_oid id = {0};

    git_odb_hash(&id, length ? data : "", length, GIT_OBJECT_BLOB);
    return id_from(&id);
}
