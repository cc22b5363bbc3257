#include "priorities/tiles.h"

#include <string.h>

static const char *path_of(const SurveyRow *row)
{
    return row->in->file.path;
}

gboolean tile_is_file(const Tile *tile)
{
    return !tile->is_function && path_of(tile->rows[0])[tile->prefix] == '\0';
}

/* The rows are in the order of their paths, so what the first and the last share, all share. */
static gsize shared_prefix(const Tile *tile)
{
    const char *first = path_of(tile->rows[0]);
    const char *last = path_of(tile->rows[tile->count - 1]);
    gsize shared = 0;

    if (first == last)
        return strlen(first);
    for (gsize i = 0; first[i] == last[i]; i++)
        shared = first[i] == '/' ? i + 1 : shared;
    return shared;
}

static Tile next_part(const Tile *tile, guint first)
{
    const char *path = path_of(tile->rows[first]);
    const char *slash = strchr(path + tile->prefix, '/');
    Tile part = {.rows = tile->rows + first, .count = 1, .is_function = tile_is_file(tile)};

    while (!part.is_function && first + part.count < tile->count &&
           (part.rows[part.count]->in == part.rows[part.count - 1]->in ||
            (slash && strncmp(path_of(part.rows[part.count]), path, slash + 1 - path) == 0)))
        part.count++;
    part.prefix = shared_prefix(&part);
    for (guint i = 0; i < part.count; i++)
        part.lines += MAX(part.rows[i]->function->code_lines, 1);
    return part;
}

static int largest_first(gconstpointer a, gconstpointer b)
{
    const Tile *one = a;
    const Tile *other = b;

    return (one->lines < other->lines) - (one->lines > other->lines);
}

/* How far from square the worst tile is, if these areas make one strip along a side. */
static double worst_shape(double largest, double smallest, double sum, double side)
{
    const double thickness = sum / side;

    return MAX(largest / (thickness * thickness), thickness * thickness / smallest);
}

/* Each strip lies along the shorter side, and takes tiles while that makes them more square. */
static void place(Tile *tiles, guint count, double lines, Area left)
{
    const double scale = left.width * left.height / lines;

    for (guint first = 0, end = 0; first < count && left.width > 0 && left.height > 0;
         first = end) {
        const gboolean upright = left.width >= left.height;
        const double side = upright ? left.height : left.width;
        const double largest = tiles[first].lines * scale;
        double sum = largest;
        double along = 0;

        for (end = first + 1; end < count; end++) {
            const double next = tiles[end].lines * scale;
            if (worst_shape(largest, next, sum + next, side) >
                worst_shape(largest, tiles[end - 1].lines * scale, sum, side))
                break;
            sum += next;
        }
        const double thickness = sum / side;
        for (guint i = first; i < end; i++) {
            const double length = tiles[i].lines * scale / thickness;
            tiles[i].area = upright ? (Area){left.x, left.y + along, thickness, length}
                                    : (Area){left.x + along, left.y, length, thickness};
            along += length;
        }
        left = upright ? (Area){left.x + thickness, left.y, left.width - thickness, left.height}
                       : (Area){left.x, left.y + thickness, left.width, left.height - thickness};
    }
}

GArray *tile_divide(const Tile *tile, Area area)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Tile));
    double lines = 0;

    for (guint first = 0; first < tile->count;) {
        const Tile part = next_part(tile, first);
        g_array_append_val(parts, part);
        first += part.count;
        lines += part.lines;
    }
    g_array_sort(parts, largest_first);
    if (parts->len > 0)
        place((Tile *)parts->data, parts->len, lines, area);
    return parts;
}

char *tile_name(const Tile *tile, const Tile *within)
{
    if (tile->is_function)
        return g_utf8_make_valid(tile->rows[0]->function->name, -1);
    return g_utf8_make_valid(path_of(tile->rows[0]) + within->prefix,
                             (gssize)(tile->prefix - within->prefix));
}

gboolean area_holds(Area area, double x, double y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
