/* Divides a scope that is too large for one inspection. */
#include "project/scope.h"

/* Lines that stay together. */
typedef struct {
    Extent extent;
    int code_lines;
    guint of; /* the extent that it was cut from */
} Piece;

static gboolean is_blank(const Source *source, int line)
{
    g_autofree char *text = source_line(source, line);

    return !*g_strstrip(text);
}

/* Cuts after each function; and between them at an empty line, or where a piece grows long. */
static void cut_extent(GArray *pieces, const Extent *extent, guint index, int most)
{
    const Scan *scan = extent->source->scan;
    const guint n_functions = scan ? scan->functions->len : 0;
    Piece piece = {{extent->source, extent->first, 0}, 0, index};
    guint next = 0;

    for (int line = extent->first; line <= extent->last; line++) {
        while (next < n_functions && scan_function(scan, next)->last_line < line)
            next++;
        const Function *function =
            next < n_functions && scan_function(scan, next)->first_line <= line
                ? scan_function(scan, next)
                : NULL;

        piece.code_lines += source_code_lines(extent->source, line, line);
        const gboolean may_end = function
                                     ? line == function->last_line
                                     : piece.code_lines > most / 4 ||
                                           (piece.code_lines > 0 && is_blank(extent->source, line));
        if (may_end || line == extent->last) {
            piece.extent.last = line;
            g_array_append_val(pieces, piece);
            piece = (Piece){{extent->source, line + 1, 0}, 0, index};
        }
    }
}

/* Fills one part after another, and counts them. With `parts`, also makes them. */
static guint pack(const GArray *pieces, int room, GPtrArray *parts)
{
    GArray *part = NULL;
    guint count = 0;
    int used = 0;

    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        const gboolean starts =
            i == 0 || (piece->code_lines > 0 && used > 0 && used + piece->code_lines > room);

        count += starts;
        used = (starts ? 0 : used) + piece->code_lines;
        if (!parts)
            continue;
        if (starts)
            g_ptr_array_add(parts, part = g_array_new(FALSE, FALSE, sizeof(Extent)));
        if (!starts && piece->of == piece[-1].of)
            g_array_index(part, Extent, part->len - 1).last = piece->extent.last;
        else
            g_array_append_val(part, piece->extent);
    }
    return count;
}

GPtrArray *extents_divide(const GArray *extents, int most)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));

    for (guint i = 0; i < extents->len; i++)
        cut_extent(pieces, &g_array_index(extents, Extent, i), i, most);
    const guint fewest = pack(pieces, most, NULL);
    int room = most;
    for (int too_small = 0; too_small + 1 < room;) { /* the least room that needs no more parts */
        const int tried = too_small + (room - too_small) / 2;
        if (pack(pieces, tried, NULL) > fewest)
            too_small = tried;
        else
            room = tried;
    }
    pack(pieces, room, parts);
    return parts;
}
