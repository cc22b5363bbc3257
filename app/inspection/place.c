#include "inspection/place.h"

#include "inspection/error.h"

#include <stdlib.h>
#include <string.h>

char *place_format(Place place)
{
    if (!place.path)
        return g_strdup("no place");
    if (place.first == 0)
        return g_strdup(place.path);
    if (place.last <= place.first)
        return g_strdup_printf("%s:%d", place.path, place.first);
    return g_strdup_printf("%s:%d-%d", place.path, place.first, place.last);
}

gboolean place_parse_lines(Place *place, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "-", 2);
    guint64 first = 0;
    guint64 last = 0;

    if (text[strspn(text, "0123456789-")] || !parts[0] ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, G_MAXINT, &first, NULL) ||
        !g_ascii_string_to_unsigned(parts[1] ? parts[1] : parts[0], 10, 0, G_MAXINT, &last, NULL))
        return FALSE;
    place->first = (int)first;
    place->last = (int)last;
    return TRUE;
}

gboolean place_check(Place lines, int n_lines, GError **error)
{
    const int outside = lines.first < 1 || lines.first > n_lines ? lines.first : lines.last;

    if (lines.first > lines.last)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "Lines %d-%d run backwards. Put the first line first.", lines.first,
                      lines.last);
    return (lines.first >= 1 && lines.last <= n_lines) ||
           refuse(error, FAGAN_ERROR_INVALID, "“%s” has no line %d: its lines are 1 to %d.",
                  lines.path, outside, n_lines);
}

int place_compare(Place one, Place other)
{
    const int by_path = g_strcmp0(one.path, other.path);

    return by_path ? by_path : one.first - other.first;
}

gboolean place_touched_by(Place place, const Hunk *hunk)
{
    return hunk->old_first <= place.last && hunk->old_first + hunk->old_count > place.first;
}

static int follow_line(int line, const GArray *hunks, gboolean is_last)
{
    int shift = 0;

    for (guint i = 0; i < hunks->len; i++) {
        const Hunk *hunk = &g_array_index(hunks, Hunk, i);

        if (line < hunk->old_first)
            break;
        if (line < hunk->old_first + hunk->old_count)
            return is_last ? hunk->new_first + hunk->new_count - 1 : hunk->new_first;
        shift += hunk->new_count - hunk->old_count;
    }
    return line + shift;
}

Place place_follow(Place place, const GArray *hunks)
{
    if (place.first == 0)
        return place;
    return (Place){place.path, follow_line(place.first, hunks, FALSE),
                   follow_line(place.last, hunks, TRUE)};
}

void places_add(GArray *places, Place place)
{
    Place *last = places->len ? &g_array_index(places, Place, places->len - 1) : NULL;

    if (last && g_str_equal(last->path, place.path) && place.first - 1 <= last->last)
        last->last = MAX(last->last, place.last);
    else
        g_array_append_val(places, place);
}

static int compare_with_cover(gconstpointer sought, gconstpointer candidate)
{
    const Place *place = sought;
    const Place *cover = candidate;

    if (g_str_equal(place->path, cover->path) && cover->first <= place->first &&
        place->last <= cover->last)
        return 0;
    return place_compare(*place, *cover) < 0 ? -1 : 1;
}

gboolean places_cover(const GArray *places, Place place)
{
    return places->len > 0 &&
           bsearch(&place, places->data, places->len, sizeof place, compare_with_cover);
}
