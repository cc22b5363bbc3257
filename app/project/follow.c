#include "project/follow.h"

#include "git/diff.h"
#include "git/log.h"
#include "inspection/lineage.h"
#include "project/scope.h"
#include "project/trace.h"

#include <string.h>

/* Where more files differ, only those that have a lost function's name are searched for it. */
enum { FEW_FILES = 200 };

struct Follower {
    Project *project;
    const Inspection *inspection;
    const char *commit;
    GArray *tree;
    GHashTable *renames; /* NULL until it is needed, and if the inspected commit is gone */
    const GPtrArray *only;
    Record record; /* it owns only its files */
};

Follower *follower_new(Project *project, const Inspection *inspection, const char *commit,
                       GError **error)
{
    Follower follower = {.project = project,
                         .inspection = inspection,
                         .commit = commit,
                         .tree = repo_list_files(project->repo, commit, error),
                         .record.inspection = (Inspection *)inspection};

    if (!follower.tree)
        return NULL;
    follower.record.files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)record_file_free);
    return g_memdup2(&follower, sizeof follower);
}

void follower_free(Follower *follower)
{
    g_array_unref(follower->tree);
    g_clear_pointer(&follower->renames, g_hash_table_unref);
    g_hash_table_unref(follower->record.files);
    g_free(follower);
}

void follower_search_only(Follower *follower, const GPtrArray *paths)
{
    follower->only = paths;
}

const GArray *follower_tree(const Follower *follower)
{
    return follower->tree;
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
        follower->renames = repo_renames(follower->project->repo, follower->inspection->commit,
                                         follower->commit, follower->inspection->materials_by_path);
    if (!follower->renames)
        return find_by_text(follower, material);
    const char *now = g_hash_table_lookup(follower->renames, material->path);
    return now ? tree_find(follower->tree, now) : NULL;
}

/* A function that is not in the file that its own became. */
typedef struct {
    Heir *heir;
    Source *source;
    const Function *found;
    int sightings;
} Missing;

static void missing_clear(gpointer missing)
{
    g_clear_pointer(&((Missing *)missing)->source, source_unref);
}

static Source *read_source(Repo *repo, const TreeFile *file, const GArray *only_with_names)
{
    g_autoptr(GBytes) bytes = file ? repo_read(repo, file, NULL) : NULL;
    gsize length = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &length) : NULL;
    gboolean wanted = !only_with_names;

    for (guint i = 0; length > 0 && !wanted && i < only_with_names->len; i++) {
        const char *name = g_array_index(only_with_names, Missing, i).heir->was->name;
        wanted = memmem(text, length, name, strlen(name)) != NULL;
    }
    return wanted && length > 0 && !scan_refusal(text, length) ? source_new(file->path, bytes)
                                                               : NULL;
}

/* A function that the other file already had is a twin, and no heir. Without the inspected commit
 * that cannot be known, and short functions have twins too often. */
static gboolean is_twin(const Follower *follower, const GArray *old_tree, const Source *other,
                        const Function *function)
{
    const Material *frozen = inspection_material(follower->inspection, other->path);
    g_autoptr(GBytes) bytes =
        frozen ? store_material(follower->project->store, frozen->hash, NULL) : NULL;
    guint namesakes = 0;

    if (!bytes && !old_tree)
        return !follower->only && function->code_lines <= TOO_SHORT_TO_TELL;
    g_autoptr(Source) before =
        bytes ? source_new(other->path, bytes)
              : read_source(follower->project->repo, tree_find(old_tree, other->path), NULL);
    function_named(before, function->name, &namesakes);
    return namesakes > 0;
}

static GPtrArray *changed_sources(const Follower *follower, const GArray *old_tree,
                                  const Source *except)
{
    GPtrArray *files = g_ptr_array_new();

    for (guint i = 0; i < follower->tree->len; i++) {
        TreeFile *file = &g_array_index(follower->tree, TreeFile, i);
        const TreeFile *old = old_tree ? tree_find(old_tree, file->path) : NULL;
        if (language_of_path(file->path) != LANGUAGE_OTHER &&
            (!follower->only || g_ptr_array_find_with_equal_func((GPtrArray *)follower->only,
                                                                 file->path, g_str_equal, NULL)) &&
            !(old && object_id_equal(&old->blob, &file->blob)) &&
            !(except && g_str_equal(except->path, file->path)))
            g_ptr_array_add(files, file);
    }
    return files;
}

static void search_other_files(const Follower *follower, const RecordFile *file, GArray *missing)
{
    Repo *repo = follower->project->repo;
    g_autoptr(GArray) old_tree =
        follower->only ? NULL : repo_list_files(repo, follower->inspection->commit, NULL);
    g_autoptr(GPtrArray) others = changed_sources(follower, old_tree, file->reworked);

    for (guint i = 0; i < others->len; i++) {
        g_autoptr(Source) other =
            read_source(repo, others->pdata[i], others->len > FEW_FILES ? missing : NULL);

        for (guint k = 0; other && k < missing->len; k++) {
            Missing *one = &g_array_index(missing, Missing, k);
            const Function *found = heir_seek(one->heir, file->frozen, other);
            if (!found || is_twin(follower, old_tree, other, found) || one->sightings++ > 0)
                continue;
            one->source = source_ref(other);
            one->found = found;
        }
    }
}

static void find_emigrants(const Follower *follower, RecordFile *file)
{
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(Missing));

    g_array_set_clear_func(missing, missing_clear);
    for (guint i = 0; i < file->heirs->len; i++) {
        const Missing one = {.heir = &g_array_index(file->heirs, Heir, i)};
        g_array_append_vals(missing, &one, one.heir->now == NULL);
    }
    if (missing->len > 0)
        search_other_files(follower, file, missing);
    for (guint i = 0; i < missing->len; i++) {
        const Missing *one = &g_array_index(missing, Missing, i);
        if (one->sightings == 1)
            heir_settle(one->heir, one->source, one->found);
    }
}

const RecordFile *follower_file(Follower *follower, const char *path, GError **error)
{
    const RecordFile *known = record_file(&follower->record, path);
    const Material *material = inspection_material(follower->inspection, path);

    if (known)
        return known;
    g_autoptr(GBytes) frozen = store_material(follower->project->store, material->hash, error);
    const TreeFile *now = frozen ? find_file(follower, material) : NULL;
    g_autoptr(GBytes) bytes = now ? scope_read(follower->project, now, error) : NULL;
    if (!frozen || (now && !bytes))
        return NULL;
    RecordFile *file =
        trace_begin(source_new(path, frozen), bytes ? source_new(now->path, bytes) : NULL);
    find_emigrants(follower, file);
    trace_finish(file);
    g_hash_table_insert(follower->record.files, file->frozen->path, file);
    return file;
}

const Record *follower_record(Follower *follower, GError **error)
{
    g_autoptr(GPtrArray) paths = inspection_cited_paths(follower->inspection);

    for (guint i = 0; i < paths->len; i++) {
        if (!follower_file(follower, paths->pdata[i], error))
            return NULL;
    }
    return &follower->record;
}

gboolean follower_place(Follower *follower, Place frozen, Place *now, GError **error)
{
    const RecordFile *file = frozen.path ? follower_file(follower, frozen.path, error) : NULL;
    const Whereabouts found = record_file_locate(file, frozen);

    *now = found.fate <= FATE_CHANGED ? found.place : (Place){0};
    return file || !frozen.path;
}

gboolean record_follow_to(Record *record, Project *project, const char *commit, GError **error)
{
    g_autoptr(Follower) follower = follower_new(project, record->inspection, commit, error);
    g_autoptr(GList) paths = g_hash_table_get_keys(record->files);

    if (!follower)
        return FALSE;
    for (const GList *path = paths; path; path = path->next) {
        if (!follower_file(follower, path->data, error))
            return FALSE;
    }
    record->later = g_hash_table_ref(follower->record.files);
    record->revision = g_strdup(commit);
    return TRUE;
}
