/* Finds the project's headers that its files include, with no build to ask. */
#include "project/scope.h"

#include <string.h>

enum { MOST_FILES = 5000 };

/* Maps a file name to the GPtrArray of TreeFiles that have it. */
static GHashTable *index_by_name(const GArray *tree)
{
    GHashTable *index =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < tree->len; i++) {
        TreeFile *file = &g_array_index(tree, TreeFile, i);
        char *slash = strrchr(file->path, '/');
        char *name = slash ? slash + 1 : file->path;

        if (!g_hash_table_contains(index, name))
            g_hash_table_insert(index, name, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, name), file);
    }
    return index;
}

/* A header is the one beside its includer, or else the least deep file whose
 * path ends in the name. */
static const TreeFile *find_header(const GArray *tree, GHashTable *index, const char *includer,
                                   const char *name)
{
    g_autofree char *relative = g_strconcat("/", includer, "/../", name, NULL);
    g_autofree char *beside = g_canonicalize_filename(relative, NULL);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const GPtrArray *namesakes = g_hash_table_lookup(index, strrchr(ending, '/') + 1);
    const TreeFile *best = tree_find(tree, beside + 1);

    if (best)
        return best;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const TreeFile *file = namesakes->pdata[i];
        if ((strcmp(file->path, name) == 0 || g_str_has_suffix(file->path, ending)) &&
            (!best || strlen(file->path) < strlen(best->path)))
            best = file;
    }
    return best;
}

void sources_add(GPtrArray *sources, const Source *source)
{
    if (source && !g_ptr_array_find(sources, source, NULL))
        g_ptr_array_add(sources, (gpointer)source);
}

static void add_folder(GPtrArray *folders, const char *path, const char *name)
{
    if (!folders || !g_str_has_suffix(path, name))
        return;
    g_autofree char *folder = g_strndup(path, MAX((gssize)(strlen(path) - strlen(name)) - 1, 0));
    if (!g_ptr_array_find_with_equal_func(folders, folder, g_str_equal, NULL))
        g_ptr_array_add(folders, g_steal_pointer(&folder));
}

void selection_add_headers(Selection *selection, GPtrArray *sources, GPtrArray *folders)
{
    g_autoptr(GHashTable) index = index_by_name(selection->tree);

    /* The array grows as headers are met. One that is not text is passed over. */
    for (guint i = 0; i < sources->len && sources->len < MOST_FILES; i++) {
        const Source *source = sources->pdata[i];
        for (guint k = 0; source->scan && k < source->scan->includes->len; k++) {
            const char *name = source->scan->includes->pdata[k];
            const TreeFile *header = find_header(selection->tree, index, source->path, name);

            if (!header)
                continue;
            sources_add(sources, selection_source(selection, header->path, NULL));
            add_folder(folders, header->path, name);
        }
    }
}
