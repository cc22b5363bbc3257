/* Scopes that come of comparing two revisions. */
#include "project/scope.h"

#include "git/log.h"
#include "project/follow.h"
#include "project/novelty.h"

/* The functions of one revision's files that the other revision lacks, or has otherwise. */
typedef struct {
    GArray *specimens; /* Specimen */
    GArray *extents;   /* Extent, one for each */
} Differing;

static void differing_clear(Differing *differing)
{
    g_clear_pointer(&differing->specimens, g_array_unref);
    g_clear_pointer(&differing->extents, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Differing, differing_clear)

/* With `settings`, what they leave out is passed over. */
static gboolean find_differing(Differing *differing, Selection *side, const GArray *other,
                               const Settings *settings, GError **error)
{
    *differing = (Differing){g_array_new(FALSE, FALSE, sizeof(Specimen)),
                             g_array_new(FALSE, FALSE, sizeof(Extent))};
    for (guint i = 0; i < side->tree->len; i++) {
        const TreeFile *file = &g_array_index(side->tree, TreeFile, i);
        const TreeFile *twin = tree_find(other, file->path);

        if (language_of_path(file->path) == LANGUAGE_OTHER ||
            (twin && object_id_equal(&twin->blob, &file->blob)))
            continue;
        g_autoptr(GBytes) bytes = repo_read(side->project->repo, file, error);
        if (!bytes)
            return FALSE;
        const Source *source =
            settings && settings_leave_out(settings, file->path, bytes) != LEFT_IN
                ? NULL
                : selection_source(side, file->path, NULL);
        for (guint k = 0; source && source->scan && k < source->scan->functions->len; k++) {
            const Function *function = scan_function(source->scan, k);
            const Specimen specimen = {function->fingerprint, source->path};
            const Extent extent = {source, function->first_line, function->last_line};
            g_array_append_val(differing->specimens, specimen);
            g_array_append_val(differing->extents, extent);
        }
    }
    return TRUE;
}

/* A file in another language has no functions to tell apart. */
static void keep_changed_files(Selection *selection, const GArray *within, const Selection *earlier)
{
    for (guint i = 0; i < within->len; i++) {
        const Extent *extent = &g_array_index(within, Extent, i);
        const TreeFile *twin = tree_find(earlier->tree, extent->source->path);
        if (!extent->source->scan &&
            !(twin && object_id_equal(&twin->blob,
                                      &tree_find(selection->tree, extent->source->path)->blob)))
            g_array_append_val(selection->extents, *extent);
    }
}

gboolean selection_keep_changed(Selection *selection, const char *since, GError **error)
{
    g_autoptr(GArray) within = g_array_copy(selection->extents);
    g_autoptr(Settings) settings = project_settings(selection->project, error);
    g_autoptr(Selection) earlier =
        settings ? selection_new(selection->project, since, error) : NULL;
    const Settings *filter = within->len ? NULL : settings;
    g_auto(Differing) now = {0};
    g_auto(Differing) then = {0};

    if (!earlier || !find_differing(&now, selection, earlier->tree, filter, error) ||
        !find_differing(&then, earlier, selection->tree, filter, error))
        return FALSE;
    if (!g_str_equal(earlier->commit->id, selection->commit->id) &&
        repo_contains(selection->project->repo, earlier->commit->id, selection->commit->id))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is later than commit %.8s, which is to be inspected. Give the earlier "
                      "revision as the one to compare with.",
                      since, selection->commit->id);
    g_autofree gboolean *old = specimens_find_old(now.specimens, then.specimens);
    g_array_set_size(selection->extents, 0);
    for (guint i = 0; i < now.extents->len; i++) {
        const Extent *extent = &g_array_index(now.extents, Extent, i);
        if (!old[i] && (within->len == 0 || extents_touch(within, extent_place(extent))))
            g_array_append_val(selection->extents, *extent);
    }
    keep_changed_files(selection, within, earlier);
    return selection->extents->len > 0 ||
           refuse(error, FAGAN_ERROR_NOT_FOUND,
                  "No function%s differs between “%s” and commit %.8s. Comments and layout do not "
                  "count%s.",
                  within->len ? " there" : "", since, selection->commit->id,
                  within->len ? "" : ", nor do the files that are left out");
}

static gboolean follow_function(Selection *selection, const Heir *heir, Extent *now, GError **error)
{
    *now = (Extent){0};
    if (!heir || !heir->now)
        return TRUE;
    *now = (Extent){selection_source(selection, heir->source->path, error), heir->now->first_line,
                    heir->now->last_line};
    return now->source != NULL;
}

static gboolean follow_item(Selection *selection, Follower *follower, const ScopeItem *item,
                            Extent *now, GError **error)
{
    const RecordFile *file = follower_file(follower, item->place.path, error);
    Place place = {0};

    *now = (Extent){0};
    if (file && item->function)
        return follow_function(selection, record_file_heir(file, item->place.last), now, error);
    if (file && file->reworked && item->place.first == 1 &&
        item->place.last == file->frozen->n_lines)
        place = (Place){file->reworked->path, 1, file->reworked->n_lines};
    else if (!file || !follower_place(follower, item->place, &place, error))
        return FALSE;
    if (place.path)
        *now = (Extent){selection_source(selection, place.path, error), place.first, place.last};
    return now->source || !place.path;
}

gboolean selection_follow(Selection *selection, const Inspection *inspection, Outcome *outcome,
                          GError **error)
{
    g_autoptr(Follower) follower =
        follower_new(selection->project, inspection, selection->commit->id, error);

    for (guint i = 0; follower && i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        g_autofree char *place = place_format(item->place);
        Extent now;

        if (!follow_item(selection, follower, item, &now, error))
            return FALSE;
        if (now.source)
            selection_add(selection, now.source, now.first, now.last);
        else
            outcome_remark(outcome, "“%s” is no longer there, and leaves the scope.",
                           item->function ? item->function : place);
    }
    selection_tidy(selection);
    return follower != NULL;
}

/* The lines that were read or found wanting, in one file. */
static GArray *extents_of_interest(const Inspection *inspection, const Source *frozen)
{
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(Extent));

    for (guint i = 0; i < inspection->scope->len + inspection->defects->len; i++) {
        const Place place =
            i < inspection->scope->len
                ? ((const ScopeItem *)inspection->scope->pdata[i])->place
                : ((const Defect *)inspection->defects->pdata[i - inspection->scope->len])
                      ->finding.place;
        const Extent extent = {frozen, place.first, place.first ? place.last : frozen->n_lines};
        if (g_strcmp0(place.path, frozen->path) == 0)
            g_array_append_val(extents, extent);
    }
    return extents;
}

static gboolean add_changed_functions(Selection *selection, const RecordFile *file,
                                      const GArray *interest, GError **error)
{
    for (guint i = 0; i < file->heirs->len; i++) {
        const Heir *heir = &g_array_index(file->heirs, Heir, i);
        Extent now;

        if (!heir->now || heir->now->fingerprint == heir->was->fingerprint ||
            !extents_touch(
                interest, (Place){file->frozen->path, heir->was->first_line, heir->was->last_line}))
            continue;
        if (!follow_function(selection, heir, &now, error))
            return FALSE;
        g_array_append_val(selection->extents, now);
    }
    return TRUE;
}

/* The functions that the file has gained, and what was written between functions. */
static void add_new_text(Selection *selection, const Source *now, const RecordFile *file,
                         const GArray *interest)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; file->frozen->scan && i < file->frozen->scan->functions->len; i++)
        g_hash_table_add(names, scan_function(file->frozen->scan, i)->name);
    for (guint i = 0; now->scan && i < now->scan->functions->len; i++) {
        const Function *function = scan_function(now->scan, i);
        if (!g_hash_table_contains(names, function->name))
            selection_add(selection, now, function->first_line, function->last_line);
    }
    for (guint i = 0; i < file->hunks->len; i++) {
        const Hunk *hunk = &g_array_index(file->hunks, Hunk, i);
        const int end = hunk->new_first + hunk->new_count;
        const int gap = hunk->old_count == 0;

        if (!extents_touch(interest, (Place){file->frozen->path, MAX(hunk->old_first - gap, 1),
                                             hunk->old_first + hunk->old_count - 1 + gap}))
            continue;
        for (int first = hunk->new_first, line = first; line <= end; line++) {
            if (line < end && !function_around(now, (Place){NULL, line, line}))
                continue;
            if (first < line && source_code_lines(now, first, line - 1) > 0)
                selection_add(selection, now, first, line - 1);
            first = line + 1;
        }
    }
}

gboolean selection_follow_changes(Selection *selection, const Inspection *inspection,
                                  GError **error)
{
    g_autoptr(Follower) follower =
        follower_new(selection->project, inspection, selection->commit->id, error);
    g_autoptr(GPtrArray) paths = inspection_cited_paths(inspection);

    for (guint i = 0; follower && i < paths->len; i++) {
        const RecordFile *file = follower_file(follower, paths->pdata[i], error);
        g_autoptr(GArray) interest = file ? extents_of_interest(inspection, file->frozen) : NULL;

        if (!file || !add_changed_functions(selection, file, interest, error))
            return FALSE;
        if (!file->reworked || interest->len == 0)
            continue;
        const Source *now = selection_source(selection, file->reworked->path, error);
        if (!now)
            return FALSE;
        add_new_text(selection, now, file, interest);
    }
    selection_tidy(selection);
    return follower != NULL;
}
