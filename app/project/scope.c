#include "project/scope.h"

#include <string.h>

enum { MAX_SCOPE_FILES = 2000 };

GBytes *scope_read(Project *project, const TreeFile *file, GError **error)
{
    g_autoptr(GBytes) bytes = repo_read(project->repo, file, error);

    if (!bytes)
        return NULL;
    const char *refusal = g_utf8_validate(file->path, -1, NULL)
                              ? scan_refusal(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                              : "its name is not UTF-8";
    if (!refusal)
        return g_steal_pointer(&bytes);
    g_autofree char *shown = g_utf8_make_valid(file->path, -1);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "“%s” cannot be inspected: %s.", shown,
                refusal);
    return NULL;
}

static Selection *selection_of(Project *project, Commit *commit, GArray *tree)
{
    const Selection selection = {
        project,
        commit,
        tree,
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)source_unref),
        g_array_new(FALSE, FALSE, sizeof(Extent)),
    };
    return g_memdup2(&selection, sizeof selection);
}

Selection *selection_new(Project *project, const char *revision, GError **error)
{
    g_autoptr(Commit) commit = repo_resolve(project->repo, revision, error);
    GArray *tree = commit ? repo_list_files(project->repo, commit->id, error) : NULL;

    return tree ? selection_of(project, g_steal_pointer(&commit), tree) : NULL;
}

Selection *selection_new_empty(Project *project, const char *commit)
{
    return selection_of(project, g_memdup2(&(Commit){.id = g_strdup(commit)}, sizeof(Commit)),
                        g_array_new(FALSE, FALSE, sizeof(TreeFile)));
}

void selection_free(Selection *selection)
{
    commit_free(selection->commit);
    g_array_unref(selection->tree);
    g_hash_table_unref(selection->sources);
    g_array_unref(selection->extents);
    g_free(selection);
}

const Source *selection_source(Selection *selection, const char *path, GError **error)
{
    Source *source = g_hash_table_lookup(selection->sources, path);
    g_autoptr(GBytes) bytes =
        source ? NULL : scope_read(selection->project, tree_find(selection->tree, path), error);

    if (bytes) {
        source = source_new(path, bytes);
        g_hash_table_insert(selection->sources, source->path, source);
    }
    return source;
}

void selection_add(Selection *selection, const Source *source, int first, int last)
{
    const Extent extent = {source, first, last};

    if (last >= first)
        g_array_append_val(selection->extents, extent);
}

/* Every definition of that name: #if branches and overloads may give several. */
static gboolean selection_add_function(Selection *selection, const Source *source, const char *name,
                                       GError **error)
{
    const guint before = selection->extents->len;

    if (!source->scan)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is not C or C++, so its functions are not known. Give the whole file, "
                      "or lines as PATH:FIRST-LAST.",
                      source->path);
    for (int loosely = FALSE; loosely <= TRUE && selection->extents->len == before; loosely++) {
        for (guint i = 0; i < source->scan->functions->len; i++) {
            const Function *function = scan_function(source->scan, i);
            if (loosely ? function_answers_to(function, name) : g_str_equal(function->name, name))
                selection_add(selection, source, function->first_line, function->last_line);
        }
    }
    return selection->extents->len > before ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There is no function “%s” in “%s” at commit %.8s. “fagan rank %s” lists its "
                  "functions.",
                  name, source->path, selection->commit->id, source->path);
}

static gboolean add_part(Selection *selection, const TreeFile *file, const char *part,
                         GError **error)
{
    const Source *source = selection_source(selection, file->path, error);
    Place lines = {.path = file->path};

    if (!source)
        return FALSE;
    if (!part)
        lines = (Place){NULL, 1, source->n_lines};
    else if (!place_parse_lines(&lines, part))
        return selection_add_function(selection, source, part, error);
    else if (!place_check(lines, source->n_lines, error))
        return FALSE;
    selection_add(selection, source, lines.first, lines.last);
    return TRUE;
}

static gboolean add_folder(Selection *selection, const char *folder, GError **error)
{
    const char *shown = *folder ? folder : ".";
    guint found = 0;

    for (guint i = 0; i < selection->tree->len; i++) {
        const TreeFile *file = &g_array_index(selection->tree, TreeFile, i);
        if (!path_within(file->path, folder) || language_of_path(file->path) == LANGUAGE_OTHER)
            continue;
        if (++found > MAX_SCOPE_FILES)
            return refuse(error, FAGAN_ERROR_INVALID,
                          "“%s” holds more than %d source files. Choose a part of it.", shown,
                          MAX_SCOPE_FILES);
        if (!add_part(selection, file, NULL, error))
            return FALSE;
    }
    return found > 0 ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There is no C or C++ file in “%s”. Name other files one by one.", shown);
}

/* A path may hold a colon, and so may a C++ name, so each is tried. */
char *scope_split(const Project *project, const Request *request, const GArray *tree,
                  const char *typed, const char **part)
{
    for (const char *end = typed + strcspn(typed, ":");; end += 1 + strcspn(end + 1, ":")) {
        g_autofree char *start = g_strndup(typed, end - typed);
        g_autofree char *path = project_path(project, request, start, tree_has_path, tree);

        *part = *end ? end + 1 : NULL;
        if (*start && (*end ? tree_find(tree, path) != NULL : tree_has_path(tree, path)))
            return g_steal_pointer(&path);
        if (!*end)
            return NULL;
    }
}

static gboolean refuse_path(const Selection *selection, const Request *request, const char *typed,
                            GError **error)
{
    g_autofree char *start = g_strndup(typed, strcspn(typed, ":"));
    g_autofree char *path =
        project_path(selection->project, request, start, tree_has_path, selection->tree);

    if (*start && tree_has_path(selection->tree, path))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is a folder. Name the file that holds the function or lines.", start);
    return refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There is no file “%s” at commit %.8s. Check its path, and that it is committed.",
                  start, selection->commit->id);
}

static gboolean add_typed(Selection *selection, const Request *request, const char *typed,
                          GError **error)
{
    const char *part = NULL;
    g_autofree char *path = scope_split(selection->project, request, selection->tree, typed, &part);

    if (!path)
        return refuse_path(selection, request, typed, error);
    const TreeFile *file = tree_find(selection->tree, path);
    return file ? add_part(selection, file, part, error) : add_folder(selection, path, error);
}

static int compare_extents(gconstpointer a, gconstpointer b)
{
    const Extent *one = a;
    const Extent *other = b;
    const int by_start = place_compare(extent_place(one), extent_place(other));

    return by_start ? by_start : other->last - one->last;
}

void selection_tidy(Selection *selection)
{
    GArray *extents = selection->extents;
    Extent previous = {0};
    guint kept = 0;

    g_array_sort(extents, compare_extents);
    for (guint i = 0; i < extents->len; i++) {
        Extent extent = g_array_index(extents, Extent, i);
        if (extent.source == previous.source)
            extent.first = MAX(extent.first, previous.last + 1);
        if (extent.first <= extent.last)
            g_array_index(extents, Extent, kept++) = previous = extent;
    }
    g_array_set_size(extents, kept);
}

gboolean selection_choose(Selection *selection, const Request *request, GError **error)
{
    for (const char *const *typed = request->scope; typed && *typed; typed++) {
        if (!add_typed(selection, request, *typed, error))
            return FALSE;
    }
    if (request->since && *request->since &&
        !selection_keep_changed(selection, request->since, error))
        return FALSE;
    selection_tidy(selection);
    return TRUE;
}

GPtrArray *selection_sources(const Selection *selection)
{
    GPtrArray *sources = g_ptr_array_new();

    for (guint i = 0; i < selection->extents->len; i++)
        sources_add(sources, g_array_index(selection->extents, Extent, i).source);
    return sources;
}

GPtrArray *selection_functions(const Selection *selection, const Source *source)
{
    GPtrArray *functions = g_ptr_array_new();

    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);

        if (extents_touch(selection->extents,
                          (Place){source->path, function->first_line, function->last_line}))
            g_ptr_array_add(functions, (gpointer)function);
    }
    return functions;
}

gboolean extents_touch(const GArray *extents, Place place)
{
    for (guint i = 0; place.path && i < extents->len; i++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        if ((place.first == 0 || (extent->first <= place.last && place.first <= extent->last)) &&
            g_str_equal(extent->source->path, place.path))
            return TRUE;
    }
    return FALSE;
}

int extents_code_lines(const GArray *extents)
{
    int lines = 0;

    for (guint i = 0; i < extents->len; i++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        lines += source_code_lines(extent->source, extent->first, extent->last);
    }
    return lines;
}

const Function *function_around(const Source *source, Place place)
{
    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);
        if (function->first_line <= place.first && place.last <= function->last_line)
            return function;
    }
    return NULL;
}
