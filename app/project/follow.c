#include "project/follow.h"

#include "git/diff.h"
#include "project/scope.h"

#include <string.h>

struct Follower {
    Project *project;
    const Inspection *inspection;
    const char *commit;
    GArray *tree;
    GHashTable *renames; /* NULL until it is needed, and if the inspected commit is gone */
    GHashTable *files;   /* a frozen path -> RecordFile */
};

Follower *follower_new(Project *project, const Inspection *inspection, const char *commit,
                       GError **error)
{
    Follower follower = {project, inspection, commit, repo_list_files(project->repo, commit, error),
                         NULL,    NULL};

    if (!follower.tree)
        return NULL;
    follower.files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)record_file_free);
    return g_memdup2(&follower, sizeof follower);
}

void follower_free(Follower *follower)
{
    g_array_unref(follower->tree);
    g_clear_pointer(&follower->renames, g_hash_table_unref);
    g_hash_table_unref(follower->files);
    g_free(follower);
}

/* Follows a rename from the frozen text alone, for when the inspected commit is gone. */
static const TreeFile *find_by_text(const Follower *follower, const Material *material)
{
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autoptr(GBytes) text = store_material(follower->project->store, material->hash, NULL);

    for (guint i = 0; i < follower->tree->len; i++) {
        TreeFile *file = &g_array_index(follower->tree, TreeFile, i);
        if (g_strcmp0(strrchr(file->path, '.'), strrchr(material->path, '.')) == 0 &&
            !inspection_material(follower->inspection, file->path))
            g_ptr_array_add(candidates, file);
    }
    return repo_find_similar(follower->project->repo, candidates, text);
}

static const TreeFile *find_file(Follower *follower, const Material *material)
{
    const TreeFile *same = tree_find(follower->tree, material->path);

    if (same)
        return same;
    if (!follower->renames)
        follower->renames =
            repo_renames(follower->project->repo, follower->inspection->commit, follower->commit);
    if (!follower->renames)
        return find_by_text(follower, material);
    const char *now = g_hash_table_lookup(follower->renames, material->path);
    return now ? tree_find(follower->tree, now) : NULL;
}

const RecordFile *follower_file(Follower *follower, const char *path, GError **error)
{
    const RecordFile *known = g_hash_table_lookup(follower->files, path);
    const Material *material = inspection_material(follower->inspection, path);

    if (known)
        return known;
    g_autoptr(RecordFile) file = project_record_file(
        follower->project, &(Material){.path = path, .hash = material->hash}, error);
    const TreeFile *now = file ? find_file(follower, material) : NULL;
    g_autoptr(GBytes) bytes = now ? scope_read(follower->project, now, error) : NULL;
    if (!file || (now && !bytes))
        return NULL;
    if (bytes) {
        file->reworked = source_new(now->path, bytes);
        file->hunks = diff_lines(file->frozen->text, file->reworked->text);
    }
    g_hash_table_insert(follower->files, file->frozen->path, file);
    return g_steal_pointer(&file);
}

GBytes *follower_bytes(Follower *follower, const RecordFile *file, GError **error)
{
    return repo_read(follower->project->repo, tree_find(follower->tree, file->reworked->path),
                     error);
}

gboolean follower_place(Follower *follower, Place frozen, Place *now, GError **error)
{
    const RecordFile *file = frozen.path ? follower_file(follower, frozen.path, error) : NULL;

    *now = (Place){0};
    if (file && file->reworked) {
        *now = place_follow((Place){file->reworked->path, frozen.first, frozen.last}, file->hunks);
        if (now->last < now->first)
            *now = (Place){0};
    }
    return file || !frozen.path;
}
