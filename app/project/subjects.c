/* Finds the function that is to be explained, and the text around it. */
#include "project/subjects.h"

#include "inspection/phases.h"
#include "inspection/testing.h"

static int compare_files(gconstpointer a, gconstpointer b)
{
    return strcmp(((const TreeFile *)a)->path, ((const TreeFile *)b)->path);
}

/* The record has the headers too, so the commit is not needed. */
static Selection *selection_of_record(Project *project, const Inspection *inspection,
                                      GError **error)
{
    g_autoptr(Selection) selection = selection_new_empty(project, inspection->commit);

    for (guint i = 0; i < inspection->materials->len; i++) {
        const Material *material = inspection->materials->pdata[i];
        g_autoptr(GBytes) bytes = store_material(project->store, material->hash, error);

        if (!bytes)
            return NULL;
        Source *source = source_new(material->path, bytes);
        g_hash_table_insert(selection->sources, source->path, source);
        g_array_append_val(selection->tree, ((TreeFile){.path = source->path}));
    }
    g_array_sort(selection->tree, compare_files);
    return g_steal_pointer(&selection);
}

/* Of the request's revision, or of the text that its inspection froze, which it then sets. */
static Selection *selection_for(Project *project, const Request *request, Inspection **inspection,
                                GError **error)
{
    if (!request->inspection)
        return selection_new(project, request->revision, error);
    if (request->revision) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "An inspection has its own revision. Give one or the other.");
        return NULL;
    }
    *inspection = project_load(project, request->inspection, error);
    if (!*inspection)
        return NULL;
    Selection *selection = selection_new(project, (*inspection)->commit, NULL);
    return selection ? selection : selection_of_record(project, *inspection, error);
}

Selection *selection_of_request(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = NULL;
    g_autoptr(Selection) selection = selection_for(project, request, &inspection, error);

    if (!selection || !selection_choose(selection, request, error))
        return NULL;
    for (guint i = 0;
         inspection && !(request->scope && *request->scope) && i < inspection->scope->len; i++) {
        const Place place = ((const ScopeItem *)inspection->scope->pdata[i])->place;
        const Source *source = tree_find(selection->tree, place.path)
                                   ? selection_source(selection, place.path, NULL)
                                   : NULL;

        if (source)
            selection_add(selection, source, place.first, place.last);
    }
    if (selection->extents->len > 0)
        return g_steal_pointer(&selection);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "Name some code, or an inspection.");
    return NULL;
}

char *project_commit_to_test(Project *project, const Inspection *inspection)
{
    const char *commit = inspection_tested_commit(inspection);

    for (guint i = 0; inspection->phase == PHASE_REWORK && i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const char *fix = defect_has_fix(defect) ? entry_text(defect->fix, "commit") : NULL;

        if (fix && repo_contains(project->repo, fix, commit))
            commit = fix;
    }
    return g_strdup(commit);
}

Selection *selection_to_test(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection =
        request->inspection ? project_load(project, request->inspection, error) : NULL;
    Request plain = *request;

    if (request->inspection && !inspection)
        return NULL;
    g_autofree char *tested = inspection ? project_commit_to_test(project, inspection) : NULL;
    if (tested && !plain.revision && !g_str_equal(tested, inspection->commit))
        plain.revision = tested;
    if (plain.revision)
        plain.inspection = NULL;
    if (!inspection || !plain.revision || (request->scope && *request->scope))
        return selection_of_request(project, &plain, error);
    g_autoptr(Selection) selection = selection_new(project, plain.revision, error);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    return selection &&
                   selection_follow(selection, inspection, &(Outcome){.remarks = remarks}, error)
               ? g_steal_pointer(&selection)
               : NULL;
}

Subject *subject_new(Selection *selection, const Source *source, int line, GError **error)
{
    const Repo *repo = selection->project->repo;
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    json_t *imported = project_imported(selection->project, source, 1, source->n_lines, error);
    GVariantBuilder files;

    if (!imported)
        return NULL;
    sources_add(sources, source);
    selection_add_headers(selection, sources, folders);
    g_variant_builder_init(&files, G_VARIANT_TYPE("a{ss}"));
    for (guint i = 0; i < sources->len; i++)
        g_variant_builder_add(&files, "{ss}", ((const Source *)sources->pdata[i])->path,
                              ((const Source *)sources->pdata[i])->text);
    Subject subject = {
        source_ref((Source *)source),
        line,
        g_strdup(selection->commit->id),
        g_strdup(repo_work_directory(repo) ? repo_work_directory(repo) : repo_git_directory(repo)),
        g_variant_ref_sink(g_variant_new_strv((const char *const *)folders->pdata, folders->len)),
        g_variant_ref_sink(g_variant_builder_end(&files)),
        imported,
    };
    return g_atomic_rc_box_dup(sizeof subject, &subject);
}

static void subject_clear(gpointer data)
{
    const Subject *subject = data;

    source_unref(subject->source);
    g_free(subject->commit);
    g_free(subject->root);
    g_variant_unref(subject->folders);
    g_variant_unref(subject->files);
    json_decref(subject->imported);
}

Subject *subject_ref(Subject *subject)
{
    return g_atomic_rc_box_acquire(subject);
}

void subject_unref(Subject *subject)
{
    g_atomic_rc_box_release_full(subject, subject_clear);
}

/* Of several with one name, under different #ifs, PATH:FUNCTION is the first. */
Subject *project_subject(Project *project, const Request *request, GError **error)
{
    g_autoptr(Inspection) inspection = NULL;
    g_autoptr(Selection) selection = selection_for(project, request, &inspection, error);
    const Request choice = {.directory = request->directory,
                            .scope = (const char *const[]){request->place, NULL}};

    if (!selection || !selection_choose(selection, &choice, error))
        return NULL;
    const Extent *extent =
        selection->extents->len ? &g_array_index(selection->extents, Extent, 0) : NULL;
    const Scan *scan = extent ? extent->source->scan : NULL;
    const Function *function = scan && strchr(request->place, ':')
                                   ? function_around(extent->source, extent_place(extent))
                                   : NULL;
    if (extent && (!scan || scan->cpp))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "%s is not supported here: Fagan explains only functions in C.",
                    scan ? "C++" : "That language");
    else if (!function)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    "“%s” is not one function. Give PATH:FUNCTION, or PATH:LINE for a line in one.",
                    request->place);
    else
        return subject_new(selection, extent->source, function->line, error);
    return NULL;
}
