#include "project/scope.h"

#include "project/disk.h"

#include <string.h>

enum { MAX_SCOPE_FILES = 2000, MAX_FROZEN_FILES = 5000 };

typedef struct {
    Change *change;
    const Commit *commit;
    const GArray *tree;
    GPtrArray *sources;  /* Source: all that is frozen, in the order it was met */
    GHashTable *by_path; /* the same */
    GArray *items;       /* Item */
    json_t *materials;
} Freezer;

typedef struct {
    const Source *source;
    int first;
    int last;
} Item;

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

static const Source *freeze_file(Freezer *freezer, const TreeFile *file, GError **error)
{
    Source *source = g_hash_table_lookup(freezer->by_path, file->path);
    g_autoptr(GBytes) bytes = source ? NULL : scope_read(freezer->change->project, file, error);

    if (!bytes)
        return source;
    source = source_new(file->path, bytes);
    g_ptr_array_add(freezer->sources, source);
    g_hash_table_insert(freezer->by_path, source->path, source);
    json_array_append_new(freezer->materials, json_pack("{ss ss si}", "path", source->path, "hash",
                                                        change_freeze(freezer->change, bytes),
                                                        "lines", source->n_lines));
    return source;
}

static void add_item(Freezer *freezer, const Source *source, int first, int last)
{
    const Item item = {source, first, last};

    if (last >= first)
        g_array_append_val(freezer->items, item);
}

/* Every definition of that name: #if branches and overloads may give several. */
static gboolean add_function(Freezer *freezer, const Source *source, const char *name,
                             GError **error)
{
    const guint before = freezer->items->len;

    if (!source->scan)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is not C or C++, so its functions are not known. Give the whole file, "
                      "or lines as PATH:FIRST-LAST.",
                      source->path);
    for (guint i = 0; i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);
        if (strcmp(function->name, name) == 0)
            add_item(freezer, source, function->first_line, function->last_line);
    }
    return freezer->items->len > before ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There is no function “%s” in “%s” at commit %.8s. “fagan rank %s” lists its "
                  "functions.",
                  name, source->path, freezer->commit->id, source->path);
}

static gboolean add_part(Freezer *freezer, const TreeFile *file, const char *part, GError **error)
{
    const Source *source = freeze_file(freezer, file, error);
    Place lines = {.path = file->path};

    if (!source)
        return FALSE;
    if (!part)
        lines = (Place){NULL, 1, source->n_lines};
    else if (!place_parse_lines(&lines, part))
        return add_function(freezer, source, part, error);
    else if (!place_check(lines, source->n_lines, error))
        return FALSE;
    add_item(freezer, source, lines.first, lines.last);
    return TRUE;
}

static gboolean add_folder(Freezer *freezer, const char *folder, GError **error)
{
    const char *shown = *folder ? folder : ".";
    guint found = 0;

    for (guint i = 0; i < freezer->tree->len; i++) {
        const TreeFile *file = &g_array_index(freezer->tree, TreeFile, i);
        if (!path_within(file->path, folder) || language_of_path(file->path) == LANGUAGE_OTHER)
            continue;
        if (++found > MAX_SCOPE_FILES)
            return refuse(error, FAGAN_ERROR_INVALID,
                          "“%s” holds more than %d source files. Choose a part of it.", shown,
                          MAX_SCOPE_FILES);
        if (!add_part(freezer, file, NULL, error))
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

static gboolean refuse_path(const Freezer *freezer, const char *typed, GError **error)
{
    g_autofree char *start = g_strndup(typed, strcspn(typed, ":"));
    g_autofree char *path = project_path(freezer->change->project, freezer->change->request, start,
                                         tree_has_path, freezer->tree);

    if (*start && tree_has_path(freezer->tree, path))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is a folder. Name the file that holds the function or lines.", start);
    return refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "There is no file “%s” at commit %.8s. Check its path, and that it is committed.",
                  start, freezer->commit->id);
}

static gboolean add_typed(Freezer *freezer, const char *typed, GError **error)
{
    const Change *change = freezer->change;
    const char *part = NULL;
    g_autofree char *path =
        scope_split(change->project, change->request, freezer->tree, typed, &part);

    if (!path)
        return refuse_path(freezer, typed, error);
    const TreeFile *file = tree_find(freezer->tree, path);
    return file ? add_part(freezer, file, part, error) : add_folder(freezer, path, error);
}

static int compare_items(gconstpointer a, gconstpointer b)
{
    const Item *one = a;
    const Item *other = b;
    const int by_start = place_compare((Place){one->source->path, one->first, 0},
                                       (Place){other->source->path, other->first, 0});

    return by_start ? by_start : other->last - one->last;
}

static json_t *describe_item(const Item *item)
{
    const Scan *scan = item->source->scan;
    json_t *data =
        json_pack("{si}", "code_lines", source_code_lines(item->source, item->first, item->last));

    data_set_place(data, (Place){item->source->path, item->first, item->last});
    for (guint i = 0; scan && i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);
        if (function->first_line == item->first && function->last_line == item->last)
            json_object_update_new(data, json_pack("{ss si}", "function", function->name,
                                                   "complexity", function->complexity));
    }
    return data;
}

/* In reading order, and with no line twice. */
static json_t *describe_items(GArray *items)
{
    json_t *scope = json_array();
    Item previous = {0};

    g_array_sort(items, compare_items);
    for (guint i = 0; i < items->len; i++) {
        Item item = g_array_index(items, Item, i);
        if (item.source == previous.source)
            item.first = MAX(item.first, previous.last + 1);
        if (item.first > item.last)
            continue;
        json_array_append_new(scope, describe_item(&item));
        previous = item;
    }
    return scope;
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
static const TreeFile *find_header(const Freezer *freezer, GHashTable *index, const char *includer,
                                   const char *name)
{
    g_autofree char *relative = g_strconcat("/", includer, "/../", name, NULL);
    g_autofree char *beside = g_canonicalize_filename(relative, NULL);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    const GPtrArray *namesakes = g_hash_table_lookup(index, strrchr(ending, '/') + 1);
    const TreeFile *best = tree_find(freezer->tree, beside + 1);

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

static void freeze_headers(Freezer *freezer)
{
    g_autoptr(GHashTable) index = index_by_name(freezer->tree);

    /* The array grows as headers are met. One that is not text is passed over. */
    for (guint i = 0; i < freezer->sources->len && freezer->sources->len < MAX_FROZEN_FILES; i++) {
        const Source *source = freezer->sources->pdata[i];
        for (guint k = 0; source->scan && k < source->scan->includes->len; k++) {
            const TreeFile *header =
                find_header(freezer, index, source->path, source->scan->includes->pdata[k]);
            if (header)
                freeze_file(freezer, header, NULL);
        }
    }
}

/* Line endings do not count, since git may convert them. */
static gboolean differs_on_disk(const char *work, const Source *frozen)
{
    g_autofree char *path = g_build_filename(work, frozen->path, NULL);
    g_autoptr(GBytes) bytes = disk_read(path, NULL);
    g_autoptr(Source) source = bytes ? source_new("", bytes) : NULL;

    return source && strcmp(source->text, frozen->text) != 0;
}

static void warn_of_edits(const Freezer *freezer, Outcome *outcome)
{
    const char *work = repo_work_directory(freezer->change->project->repo);

    for (guint i = 0; work && i < freezer->sources->len; i++) {
        const Source *source = freezer->sources->pdata[i];
        if (differs_on_disk(work, source))
            outcome_remark(outcome,
                           "“%s” has changes that are not committed. The text of commit %.8s is "
                           "what counts.",
                           source->path, freezer->commit->id);
    }
}

gboolean scope_freeze(Change *change, const Commit *commit, json_t *plan, Outcome *outcome,
                      GError **error)
{
    g_autoptr(GArray) tree = repo_list_files(change->project->repo, commit->id, error);
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_unref);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(json_t) materials = json_array();
    Freezer freezer = {change, commit, tree, sources, by_path, items, materials};

    if (!tree)
        return FALSE;
    for (const char *const *typed = change->request->scope; typed && *typed; typed++) {
        if (!add_typed(&freezer, *typed, error))
            return FALSE;
    }
    if (!change->request->revision)
        warn_of_edits(&freezer, outcome);
    freeze_headers(&freezer);
    json_object_set_new(plan, "scope", describe_items(items));
    json_object_set(plan, "materials", materials);
    return TRUE;
}
