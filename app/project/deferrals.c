/* Deferred is not gone: a defect comes back when its code is next inspected. */
#include "project/scope.h"

#include "project/follow.h"
#include "project/trace.h"

typedef struct {
    Selection *selection;
    const GArray *extents;
    GHashTable *functions; /* the name of each that the extents touch -> its Source */
    json_t *carried;

    /* Of the inspection whose defects are being looked at. */
    Inspection *inspection;
    Follower *follower;
} Search;

static void list_functions(const Search *search)
{
    for (guint i = 0; i < search->extents->len; i++) {
        const Extent *extent = &g_array_index(search->extents, Extent, i);
        const Scan *scan = extent->source->scan;

        for (guint k = 0; scan && k < scan->functions->len; k++) {
            const Function *function = scan_function(scan, k);
            if (function->first_line <= extent->last && extent->first <= function->last_line)
                g_hash_table_insert(search->functions, function->name, (gpointer)extent->source);
        }
    }
}

static const char *either(const char *one, const char *other)
{
    return one ? one : other;
}

static void carry(const Search *search, const Defect *defect, Place place)
{
    const char *id = search->inspection->plan->id;
    g_autofree char *label = g_strdup_printf("C%zu", json_array_size(search->carried) + 1);
    json_t *item =
        json_pack("{ss ss ss ss ss ss ss ss ss*}", "as", label, "inspection",
                  either(defect_carried(defect, "inspection"), id), "label",
                  either(defect_carried(defect, "label"), defect->label), "from", id, "from_label",
                  defect->label, "severity", term_name(&severity_terms, defect->finding.severity),
                  "text", defect->finding.text, "reason", defect_deferral(defect, "reason"),
                  "ticket", defect_deferral(defect, "ticket"));

    data_set_place(item, place);
    for (Axis axis = 0; axis < N_AXES; axis++)
        data_set_term(item, axis_terms[axis].noun, &axis_terms[axis],
                      term_name(&axis_terms[axis], defect->axes[axis]));
    json_array_append_new(search->carried, item);
}

static gboolean is_selected(const Search *search, Place place)
{
    const Source *source =
        place.path ? g_hash_table_lookup(search->selection->sources, place.path) : NULL;
    const Function *function = source ? function_around(source, place) : NULL;

    return extents_touch(search->extents,
                         function ? (Place){place.path, function->first_line, function->last_line}
                                  : place);
}

static gboolean may_be_selected(const Search *search, const char *path)
{
    return !tree_find(search->selection->tree, path) ||
           extents_touch(search->extents, (Place){.path = path});
}

static gboolean follow_defect(Search *search, Place frozen, Place *now, GError **error)
{
    const Selection *selection = search->selection;

    if (!search->follower)
        search->follower =
            follower_new(selection->project, search->inspection, selection->commit->id, error);
    return search->follower && follower_place(search->follower, frozen, now, error);
}

/* A defect's lines were rewritten, which is not to say that it was fixed. */
static const char *path_of_rewritten(const Selection *selection, const char *path,
                                     const Function *function, const Source *namesake)
{
    const gboolean remains = tree_find(selection->tree, path) != NULL;

    if (namesake && (g_str_equal(namesake->path, path) || !remains))
        return namesake->path;
    return !function && remains ? path : NULL;
}

/* Following text costs far more than ruling it out by its file and its function's name. */
static gboolean consider(Search *search, const Defect *defect, gboolean regardless, GError **error)
{
    Selection *selection = search->selection;
    const Place frozen = defect->finding.place;
    const Material *material = inspection_material(search->inspection, frozen.path);
    g_autoptr(RecordFile) file =
        material
            ? trace_material(selection->project,
                             &(Material){.path = material->path, .hash = material->hash}, error)
            : NULL;
    const Function *function = file ? function_around(file->frozen, frozen) : NULL;
    const Source *namesake =
        function ? g_hash_table_lookup(search->functions, function->name) : NULL;
    Place now = {0};

    if (material && !file)
        return FALSE;
    if (file && (regardless || namesake || may_be_selected(search, frozen.path)) &&
        !follow_defect(search, frozen, &now, error))
        return FALSE;
    if (file && !now.path)
        now.path = path_of_rewritten(selection, frozen.path, function, namesake);
    if (regardless || is_selected(search, now))
        carry(search, defect, now);
    return TRUE;
}

static gboolean consider_all(Search *search, const GPtrArray *deferrals, const char *former,
                             GError **error)
{
    for (guint i = 0; i < deferrals->len; i++) {
        const Deferral *deferral = deferrals->pdata[i];

        if (!search->inspection ||
            !g_str_equal(search->inspection->plan->id, deferral->inspection)) {
            g_clear_pointer(&search->follower, follower_free);
            g_clear_pointer(&search->inspection, inspection_free);
            search->inspection =
                project_load(search->selection->project, deferral->inspection, error);
        }
        const Defect *defect =
            search->inspection ? inspection_find_defect(search->inspection, deferral->label, error)
                               : NULL;
        if (!defect ||
            !consider(search, defect, g_strcmp0(former, deferral->inspection) == 0, error))
            return FALSE;
    }
    return TRUE;
}

json_t *selection_deferrals(Selection *selection, const GArray *extents, const char *former,
                            const char *own, GError **error)
{
    Project *project = selection->project;

    if (!project_open_store(project, FALSE, error))
        return NULL;
    if (!project->store)
        return json_array();
    g_autoptr(GPtrArray) deferrals = store_deferrals(project->store, former, own, error);
    g_autoptr(GHashTable) functions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(json_t) carried = json_array();
    Search search = {selection, extents, functions, carried, NULL, NULL};

    list_functions(&search);
    const gboolean done = deferrals && consider_all(&search, deferrals, former, error);
    g_clear_pointer(&search.follower, follower_free);
    g_clear_pointer(&search.inspection, inspection_free);
    return done ? g_steal_pointer(&carried) : NULL;
}
