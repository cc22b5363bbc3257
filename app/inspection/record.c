#include "inspection/record.h"

#include "inspection/dates.h"

#include <string.h>

RecordFile *record_file_new(Source *frozen, Source *reworked, GArray *hunks)
{
    RecordFile *file = g_new(RecordFile, 1);

    *file = (RecordFile){frozen, reworked, hunks, g_array_new(FALSE, FALSE, sizeof(Heir)),
                         g_array_new(FALSE, FALSE, sizeof(Edit))};
    for (guint i = 0; hunks && i < hunks->len; i++)
        g_array_append_vals(file->edits, &(Edit){g_array_index(hunks, Hunk, i), reworked}, 1);
    return file;
}

void record_file_free(RecordFile *file)
{
    source_unref(file->frozen);
    g_clear_pointer(&file->reworked, source_unref);
    g_clear_pointer(&file->hunks, g_array_unref);
    g_array_unref(file->heirs);
    g_array_unref(file->edits);
    g_free(file);
}

Record *record_new(Inspection *inspection, const Participant *viewer)
{
    Record *record = g_atomic_rc_box_new0(Record);

    record->inspection = inspection;
    record->viewer = viewer;
    record->day = inspection->plan ? inspection_last_day(inspection) : NULL;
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
    g_clear_pointer(&record->later, g_hash_table_unref);
    g_clear_pointer(&record->absent_fixes, g_hash_table_unref);
    g_free(record->day);
    g_free(record->revision);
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
    for (guint i = 0; i < inspection->escapes->len; i++)
        cite(paths, seen, ((const Escape *)inspection->escapes->pdata[i])->finding.place);
    return paths;
}

gboolean inspection_covers(const Inspection *inspection, Place place)
{
    for (guint i = 0; place.path && i < inspection->scope->len; i++) {
        const Place part = ((const ScopeItem *)inspection->scope->pdata[i])->place;
        if (g_str_equal(part.path, place.path) &&
            (place.first == 0 || (part.first <= place.last && place.first <= part.last)))
            return TRUE;
    }
    return FALSE;
}

GArray *record_file_changes(const RecordFile *file, const Source *source)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));

    for (guint i = 0; i < file->edits->len; i++) {
        const Edit *edit = &g_array_index(file->edits, Edit, i);
        g_array_append_vals(hunks, &edit->hunk, !source || edit->source == source);
    }
    return hunks;
}

static int edit_lines(const RecordFile *file, const GArray *scope, const Edit *edit)
{
    const Hunk *hunk = &edit->hunk;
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
    const int added = edit->source ? source_code_lines(edit->source, hunk->new_first,
                                                       hunk->new_first + hunk->new_count - 1)
                                   : 0;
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
    if (!file->reworked && file->heirs->len == 0)
        return in_scope;
    for (guint i = 0; i < file->edits->len; i++)
        changed += edit_lines(file, scope, &g_array_index(file->edits, Edit, i));
    return changed;
}
