#include "inspection/desk.h"

#include "inspection/wording.h"

Desk *desk_new(void)
{
    Desk *desk = g_new0(Desk, 1);

    desk->read = g_array_new(FALSE, FALSE, sizeof(Place));
    return desk;
}

void desk_free(Desk *desk)
{
    g_array_unref(desk->read);
    g_free(desk);
}

static void keep_lines(GArray *places, const char *path, int first, int last)
{
    const Place place = {path, first, last};

    if (first <= last)
        g_array_append_val(places, place);
}

static int compare_places(gconstpointer one, gconstpointer other)
{
    return place_compare(*(const Place *)one, *(const Place *)other);
}

void desk_mark(Desk *desk, Place lines, gboolean read)
{
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Place));
    const char *path = g_intern_string(lines.path);

    for (guint i = 0; i < desk->read->len; i++) {
        const Place run = g_array_index(desk->read, Place, i);
        if (run.path != path) {
            g_array_append_val(kept, run);
            continue;
        }
        keep_lines(kept, path, run.first, MIN(run.last, lines.first - 1));
        keep_lines(kept, path, MAX(run.first, lines.last + 1), run.last);
    }
    if (read)
        keep_lines(kept, path, lines.first, lines.last);
    g_array_sort(kept, compare_places);
    g_array_set_size(desk->read, 0);
    for (guint i = 0; i < kept->len; i++)
        places_add(desk->read, g_array_index(kept, Place, i));
}

int desk_left(const Desk *desk, const Record *record, const ScopeItem *item)
{
    const Place part = item->place;
    const Source *source = record_file(record, part.path)->frozen;
    int left = source_code_lines(source, part.first, part.last);

    for (guint i = 0; i < desk->read->len; i++) {
        const Place run = g_array_index(desk->read, Place, i);
        if (g_str_equal(run.path, part.path))
            left -= source_code_lines(source, MAX(run.first, part.first), MIN(run.last, part.last));
    }
    return left;
}

int desk_left_in_all(const Desk *desk, const Record *record)
{
    const GPtrArray *scope = record->inspection->scope;
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Place));
    int left = 0;

    /* Two functions may share a line. */
    for (guint i = 0; i < scope->len; i++)
        places_add(parts, ((const ScopeItem *)scope->pdata[i])->place);
    for (guint i = 0; i < parts->len; i++)
        left += desk_left(desk, record, &(ScopeItem){.place = g_array_index(parts, Place, i)});
    return left;
}

char *desk_describe(const Desk *desk, const Record *record)
{
    const int left = desk_left_in_all(desk, record);
    const int all = record->inspection->code_lines;

    return left > 0 ? g_strdup_printf("%d of %d code line%s left", left, all, plural(all))
                    : g_strdup("All of the scope is read");
}

/* Adds the line that starts each unread run of the part. */
static void find_unread(const Desk *desk, const Source *source, Place part, GArray *starts)
{
    gboolean in_run = FALSE;

    for (int line = part.first; line <= part.last; line++) {
        if (source_code_lines(source, line, line) == 0)
            continue;
        const gboolean unread = !places_cover(desk->read, (Place){part.path, line, line});
        if (unread && !in_run)
            keep_lines(starts, part.path, line, line);
        in_run = unread;
    }
}

Place desk_first_unread(const Desk *desk, const Record *record, const ScopeItem *item)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Place));

    find_unread(desk, record_file(record, item->place.path)->frozen, item->place, starts);
    return starts->len > 0 ? g_array_index(starts, Place, 0) : (Place){0};
}

Place desk_next_unread(const Desk *desk, const Record *record, Place from)
{
    const GPtrArray *scope = record->inspection->scope;
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Place));

    for (guint i = 0; i < scope->len; i++) {
        const Place part = ((const ScopeItem *)scope->pdata[i])->place;
        find_unread(desk, record_file(record, part.path)->frozen, part, starts);
    }
    for (guint i = 0; i < starts->len; i++) {
        if (place_compare(g_array_index(starts, Place, i), from) > 0)
            return g_array_index(starts, Place, i);
    }
    return starts->len > 0 ? g_array_index(starts, Place, 0) : (Place){0};
}

int desk_minutes(const Desk *desk)
{
    return (desk->seconds + 30) / 60;
}

gboolean desk_is_open(const Inspection *inspection)
{
    if (inspection_has_phase(inspection, PHASE_PREPARATION))
        return inspection->phase == PHASE_PREPARATION;
    return inspection->phase == PHASE_MEETING && inspection->meetings->len == 0;
}
