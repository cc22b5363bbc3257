#include "inspection/record.h"

#include "inspection/phases.h"

#include <string.h>

RecordFile *record_file_new(Source *frozen, Source *reworked, GArray *hunks)
{
    RecordFile *file = g_new(RecordFile, 1);

    *file = (RecordFile){frozen, reworked, hunks};
    return file;
}

void record_file_free(RecordFile *file)
{
    source_unref(file->frozen);
    g_clear_pointer(&file->reworked, source_unref);
    g_clear_pointer(&file->hunks, g_array_unref);
    g_free(file);
}

Record *record_new(Inspection *inspection, const Participant *viewer)
{
    Record *record = g_atomic_rc_box_new(Record);

    record->inspection = inspection;
    record->viewer = viewer;
    record->files =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)record_file_free);
    return record;
}

Record *record_ref(Record *record)
{
    return g_atomic_rc_box_acquire(record);
}

static void record_clear(gpointer data)
{
    Record *record = data;

    g_hash_table_unref(record->files);
    inspection_free(record->inspection);
}

void record_unref(Record *record)
{
    g_atomic_rc_box_release_full(record, record_clear);
}

const RecordFile *record_file(const Record *record, const char *path)
{
    return path ? g_hash_table_lookup(record->files, path) : NULL;
}

static void cite(GPtrArray *paths, GHashTable *seen, Place place)
{
    if (place.path && g_hash_table_add(seen, (char *)place.path))
        g_ptr_array_add(paths, (char *)place.path);
}

GPtrArray *inspection_cited_paths(const Inspection *inspection)
{
    GPtrArray *paths = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < inspection->scope->len; i++)
        cite(paths, seen, ((const ScopeItem *)inspection->scope->pdata[i])->place);
    for (guint i = 0; i < inspection->notes->len; i++)
        cite(paths, seen, ((const Note *)inspection->notes->pdata[i])->finding.place);
    for (guint i = 0; i < inspection->defects->len; i++)
        cite(paths, seen, ((const Defect *)inspection->defects->pdata[i])->finding.place);
    return paths;
}

Place record_follow(const Record *record, Place place)
{
    const RecordFile *file = record_file(record, place.path);

    if (!file || !file->reworked)
        return (Place){0};
    place.path = file->reworked->path;
    return place_follow(place, file->hunks);
}

/* The function around a place; or, outside one, the lines near it. */
static Place surroundings(const Source *source, Place place)
{
    enum { NEAR = 10 };

    if (place.first == 0)
        return (Place){place.path, 0, source->n_lines + 1};
    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);
        if (function->first_line <= place.first && place.last <= function->last_line)
            return (Place){place.path, function->first_line - 1, function->last_line};
    }
    return (Place){place.path, place.first - NEAR, place.last + NEAR};
}

const char *record_doubt_fix(const Record *record, const Defect *defect)
{
    const RecordFile *file = record_file(record, defect->finding.place.path);

    if (!defect_has_fix(defect) || !defect->fix_frozen || !file)
        return NULL;
    if (!file->reworked)
        return "The reworked revision no longer has this file.";
    const Place near = surroundings(file->frozen, defect->finding.place);
    for (guint i = 0; i < file->hunks->len; i++) {
        if (place_touched_by(near, &g_array_index(file->hunks, Hunk, i)))
            return NULL;
    }
    return "The rework changed nothing near this defect.";
}

static int hunk_lines(const RecordFile *file, const GArray *scope, const Hunk *hunk)
{
    gboolean touches = FALSE;
    int removed = 0;

    for (guint i = 0; i < scope->len; i++) {
        const Place place = g_array_index(scope, Place, i);
        if (!place_touched_by(place, hunk))
            continue;
        touches = TRUE;
        removed += source_code_lines(file->frozen, MAX(place.first, hunk->old_first),
                                     MIN(place.last, hunk->old_first + hunk->old_count - 1));
    }
    const int added =
        source_code_lines(file->reworked, hunk->new_first, hunk->new_first + hunk->new_count - 1);
    return touches ? MAX(removed, added) : 0;
}

int record_file_reworked_lines(const RecordFile *file, const Inspection *inspection)
{
    g_autoptr(GArray) scope = g_array_new(FALSE, FALSE, sizeof(Place));
    int in_scope = 0;
    int changed = 0;

    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        Place place = item->place;
        if (strcmp(place.path, file->frozen->path) != 0)
            continue;
        if (!item->function && place.first == 1 && place.last == file->frozen->n_lines)
            place = (Place){place.path, 0, place.last + 1}; /* what is added at its ends, too */
        g_array_append_val(scope, place);
        in_scope += item->code_lines;
    }
    if (!file->reworked)
        return in_scope;
    for (guint i = 0; i < file->hunks->len; i++)
        changed += hunk_lines(file, scope, &g_array_index(file->hunks, Hunk, i));
    return changed;
}
