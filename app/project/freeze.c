/* Keeps the selected text with the record. */
#include "project/scope.h"

#include "project/disk.h"

#include <string.h>

enum { MAX_FROZEN_FILES = 5000 };

static json_t *describe_extent(const Extent *extent)
{
    const Function *function = function_around(extent->source, extent_place(extent));
    json_t *data = json_pack("{si}", "code_lines",
                             source_code_lines(extent->source, extent->first, extent->last));

    data_set_place(data, extent_place(extent));
    if (function && function->first_line == extent->first && function->last_line == extent->last)
        json_object_update_new(data, json_pack("{ss si}", "function", function->name, "complexity",
                                               function->complexity));
    return data;
}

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

/* With no build to ask, a header is the one beside its includer, or else the least deep file whose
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

typedef struct {
    GPtrArray *sources; /* in the order they were met */
    GHashTable *met;
} Frozen;

static void add_source(const Frozen *frozen, const Source *source)
{
    if (source && g_hash_table_add(frozen->met, (gpointer)source))
        g_ptr_array_add(frozen->sources, (gpointer)source);
}

static void add_headers(const Frozen *frozen, Selection *selection)
{
    g_autoptr(GHashTable) index = index_by_name(selection->tree);

    /* The array grows as headers are met. One that is not text is passed over. */
    for (guint i = 0; i < frozen->sources->len && frozen->sources->len < MAX_FROZEN_FILES; i++) {
        const Source *source = frozen->sources->pdata[i];
        for (guint k = 0; source->scan && k < source->scan->includes->len; k++) {
            const TreeFile *header =
                find_header(selection->tree, index, source->path, source->scan->includes->pdata[k]);
            if (header)
                add_source(frozen, selection_source(selection, header->path, NULL));
        }
    }
}

gboolean selection_freeze(Selection *selection, const GArray *extents, Change *change, json_t *data,
                          GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    const Frozen frozen = {sources, met};
    const json_t *carried = json_object_get(data, "carried");
    json_t *scope = json_array();
    json_t *materials = json_array();

    json_object_update_new(data, json_pack("{ss so so}", "commit", selection->commit->id, "scope",
                                           scope, "materials", materials));
    for (guint i = 0; i < extents->len; i++) {
        add_source(&frozen, g_array_index(extents, Extent, i).source);
        json_array_append_new(scope, describe_extent(&g_array_index(extents, Extent, i)));
    }
    for (size_t i = 0; i < json_array_size(carried); i++) {
        const char *path = json_string_value(json_object_get(json_array_get(carried, i), "path"));
        add_source(&frozen, path ? selection_source(selection, path, NULL) : NULL);
    }
    add_headers(&frozen, selection);
    for (guint i = 0; i < sources->len; i++) {
        const Source *source = sources->pdata[i];
        g_autoptr(GBytes) bytes =
            repo_read(selection->project->repo, tree_find(selection->tree, source->path), error);
        if (!bytes)
            return FALSE;
        json_array_append_new(materials,
                              json_pack("{ss ss si}", "path", source->path, "hash",
                                        change_freeze(change, bytes), "lines", source->n_lines));
    }
    return TRUE;
}

/* Line endings do not count, since git may convert them. */
static gboolean differs_on_disk(const char *work, const Source *frozen)
{
    g_autofree char *path = g_build_filename(work, frozen->path, NULL);
    g_autoptr(GBytes) bytes = disk_read(path, NULL);
    g_autoptr(Source) source = bytes ? source_new("", bytes) : NULL;

    return source && strcmp(source->text, frozen->text) != 0;
}

void selection_warn_of_edits(const Selection *selection, Outcome *outcome)
{
    const char *work = repo_work_directory(selection->project->repo);
    const Source *previous = NULL;

    for (guint i = 0; work && i < selection->extents->len; i++) {
        const Source *source = g_array_index(selection->extents, Extent, i).source;
        if (source != previous && differs_on_disk(work, source))
            outcome_remark(outcome,
                           "“%s” has changes that are not committed. The text of commit %.8s is "
                           "what counts.",
                           source->path, selection->commit->id);
        previous = source;
    }
}
