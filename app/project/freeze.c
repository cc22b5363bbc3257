/* Keeps the selected text with the record. */
#include "project/scope.h"

#include "project/disk.h"

#include <string.h>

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

gboolean selection_freeze(Selection *selection, const GArray *extents, Change *change, json_t *data,
                          GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    const json_t *carried = json_object_get(data, "carried");
    json_t *scope = json_array();
    json_t *materials = json_array();

    json_object_update_new(data, json_pack("{ss so so}", "commit", selection->commit->id, "scope",
                                           scope, "materials", materials));
    for (guint i = 0; i < extents->len; i++) {
        sources_add(sources, g_array_index(extents, Extent, i).source);
        json_array_append_new(scope, describe_extent(&g_array_index(extents, Extent, i)));
    }
    for (size_t i = 0; i < json_array_size(carried); i++) {
        const char *path = json_string_value(json_object_get(json_array_get(carried, i), "path"));
        sources_add(sources, path ? selection_source(selection, path, NULL) : NULL);
    }
    selection_add_headers(selection, sources, NULL);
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

gboolean warn_of_edit(const Selection *selection, const Source *source, Outcome *outcome)
{
    const char *work = repo_work_directory(selection->project->repo);

    if (!work || !differs_on_disk(work, source))
        return FALSE;
    outcome_remark(
        outcome, "“%s” has changes that are not committed. The text of commit %.8s is what counts.",
        source->path, selection->commit->id);
    return TRUE;
}

void selection_warn_of_edits(const Selection *selection, Outcome *outcome)
{
    g_autoptr(GPtrArray) sources = selection_sources(selection);

    for (guint i = 0; i < sources->len; i++)
        warn_of_edit(selection, sources->pdata[i], outcome);
}
