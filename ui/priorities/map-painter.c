#include "priorities/map-painter.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

enum { TITLE_HEIGHT = 18, N_SWATCHES = 4 };

static const Term paints[] = {
    {"risk", N_("Risk")}, {"complexity", N_("Complexity")}, {"status", N_("Status")}};

const Terms paint_terms = {"colour", paints, G_N_ELEMENTS(paints)};

/* Each takes black text, and shows on light and on dark. */
static const struct {
    const char *colour;
    const char *meaning;
} swatches[][N_SWATCHES] = {
    [PAINT_RISK] = {{"#cfd8e3", N_("below average")},
                    {"#f9e08b", N_("average")},
                    {"#ffa348", N_("twice")},
                    {"#f0524b", N_("four times")}},
    [PAINT_COMPLEXITY] = {{"#8fdcb0", N_("to 10")},
                          {"#f9e08b", N_("to 20")},
                          {"#ffa348", N_("to 40")},
                          {"#f0524b", N_("more")}},
    [PAINT_STATUS] = {{"#c0bfbc", N_("never")},
                      {"#ffa348", N_("changed")},
                      {"#62a0ea", N_("reviewed")},
                      {"#57d392", N_("inspected")}},
};

typedef struct {
    cairo_t *cairo;
    PangoLayout *layout;
    Paint paint;
    GdkRGBA colours[N_SWATCHES];
    cairo_pattern_t *hatchings[N_SWATCHES];
    GdkRGBA ink;
    FaganFunctionList *list;
    cairo_surface_t *specks; /* the smallest tiles, which are too many to fill one by one */
} Painter;

/* Each swatch has lines too, for those who cannot tell its colour: none, level, slanting, crossed.
 */
static cairo_pattern_t *hatching_new(int swatch)
{
    enum { STEP = 8 };
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, STEP, STEP);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(surface);
    cairo_t *cairo = cairo_create(surface);

    cairo_set_source_rgba(
        cairo, 0, 0, 0,
        adw_style_manager_get_high_contrast(adw_style_manager_get_default()) ? 0.4 : 0.17);
    cairo_set_line_width(cairo, 1);
    cairo_move_to(cairo, 0, swatch == 1 ? 0.5 : STEP);
    cairo_line_to(cairo, STEP, swatch == 1 ? 0.5 : 0);
    if (swatch == 3) {
        cairo_move_to(cairo, 0, 0);
        cairo_line_to(cairo, STEP, STEP);
    }
    cairo_stroke(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_REPEAT);
    return pattern;
}

/* Risk falls between the swatches. */
static double swatch_of(const Painter *painter, const SurveyRow *row)
{
    if (painter->paint == PAINT_RISK)
        return CLAMP(log2(row->score) + 1, 0, N_SWATCHES - 1);
    return painter->paint == PAINT_STATUS ? (int)row->status
                                          : (int)band_of_complexity(row->function->complexity);
}

static GdkRGBA colour_at(const Painter *painter, double at)
{
    const GdkRGBA low = painter->colours[(int)at];
    const GdkRGBA high = painter->colours[(int)ceil(at)];
    const float mix = (float)(at - floor(at));
    return (GdkRGBA){low.red + (high.red - low.red) * mix,
                     low.green + (high.green - low.green) * mix,
                     low.blue + (high.blue - low.blue) * mix, 1};
}

static Area inset(Area area, double by)
{
    return (Area){area.x + by, area.y + by, MAX(area.width - 2 * by, 0),
                  MAX(area.height - 2 * by, 0)};
}

static gboolean has_title(const Tile *tile)
{
    return tile->area.width >= 3 * TITLE_HEIGHT &&
           tile->area.height >= (tile->is_function ? 1 : 3) * TITLE_HEIGHT;
}

/* Where a folder's or a file's contents go. */
static Area inside(const Tile *tile)
{
    Area area = inset(tile->area, MIN(tile->area.width, tile->area.height) > TITLE_HEIGHT ? 1 : 0);

    if (has_title(tile)) {
        area.y += TITLE_HEIGHT;
        area.height -= TITLE_HEIGHT;
    }
    return area;
}

static void trace(cairo_t *cairo, Area area)
{
    cairo_rectangle(cairo, round(area.x), round(area.y), round(area.x + area.width) - round(area.x),
                    round(area.y + area.height) - round(area.y));
}

static void paint_title(const Painter *painter, const Tile *tile, const Tile *within, GdkRGBA ink,
                        const char *mark)
{
    g_autofree char *name = tile_name(tile, within);
    g_autofree char *title = g_strconcat(mark, name, NULL);

    pango_layout_set_text(painter->layout, title, -1);
    pango_layout_set_width(painter->layout, (int)(tile->area.width - 6) * PANGO_SCALE);
    gdk_cairo_set_source_rgba(painter->cairo, &ink);
    cairo_move_to(painter->cairo, round(tile->area.x) + 3, round(tile->area.y) + 2);
    pango_cairo_show_layout(painter->cairo, painter->layout);
}

static void paint_speck(cairo_surface_t *image, Area area, GdkRGBA colour)
{
    const guint32 pixel = 0xFF000000 | (guint32)(colour.red * 255) << 16 |
                          (guint32)(colour.green * 255) << 8 | (guint32)(colour.blue * 255);
    const long width = cairo_image_surface_get_width(image);
    const long right = MIN(lround(area.x + area.width), width);
    const long bottom = MIN(lround(area.y + area.height), cairo_image_surface_get_height(image));
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);

    for (long y = MAX(lround(area.y), 0); y < bottom; y++) {
        for (long x = MAX(lround(area.x), 0); x < right; x++)
            pixels[y * width + x] = pixel;
    }
}

static void paint_function(const Painter *painter, const Tile *tile, const Tile *within)
{
    const SurveyRow *row = tile->rows[0];
    const double swatch = swatch_of(painter, row);
    const GdkRGBA colour = colour_at(painter, swatch);
    const double gap = MIN(tile->area.width, tile->area.height) > 4 ? 1 : 0;
    const gboolean chosen = row == fagan_function_list_chosen(painter->list);

    if (gap == 0 && !chosen) {
        paint_speck(painter->specks, tile->area, colour);
        return;
    }
    gdk_cairo_set_source_rgba(painter->cairo, &colour);
    trace(painter->cairo,
          (Area){tile->area.x, tile->area.y, tile->area.width - gap, tile->area.height - gap});
    if (gap > 0 && swatch >= 1) {
        cairo_fill_preserve(painter->cairo);
        cairo_set_source(painter->cairo, painter->hatchings[(int)swatch]);
    }
    cairo_fill(painter->cairo);
    if (chosen) {
        cairo_set_source_rgb(painter->cairo, 0.11, 0.37, 0.85);
        trace(painter->cairo, inset(tile->area, 1));
        cairo_stroke(painter->cairo);
    }
    if (has_title(tile))
        paint_title(painter, tile, within, (GdkRGBA){0, 0, 0, 0.85F},
                    fagan_function_list_is_ticked(painter->list, row) ? "✓ " : "");
}

static void paint_tiles(const Painter *painter, const Tile *within, const GArray *tiles)
{
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = &g_array_index(tiles, Tile, i);

        if (tile->is_function) {
            paint_function(painter, tile, within);
            continue;
        }
        if (has_title(tile)) {
            cairo_set_source_rgba(painter->cairo, 0.5, 0.5, 0.5, 0.14);
            trace(painter->cairo, inset(tile->area, 1));
            cairo_fill(painter->cairo);
            paint_title(painter, tile, within, painter->ink, "");
        }
        g_autoptr(GArray) parts = tile_divide(tile, inside(tile));
        paint_tiles(painter, tile, parts);
    }
}

GArray *map_tiles(GtkWidget *widget, const Tile *top)
{
    return tile_divide(top,
                       (Area){0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)});
}

void map_paint(GtkWidget *widget, cairo_t *cairo, const Tile *top, Paint paint,
               FaganFunctionList *list)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
    g_autoptr(GArray) tiles = map_tiles(widget, top);
    Painter painter = {.cairo = cairo, .layout = layout, .paint = paint, .list = list};

    for (int i = 0; i < N_SWATCHES; i++)
        gdk_rgba_parse(&painter.colours[i], swatches[paint][i].colour);
    for (int i = 1; i < N_SWATCHES; i++)
        painter.hatchings[i] = hatching_new(i);
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &painter.ink);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    painter.specks = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, gtk_widget_get_width(widget),
                                                gtk_widget_get_height(widget));
    paint_tiles(&painter, top, tiles);
    cairo_surface_mark_dirty(painter.specks);
    cairo_set_source_surface(cairo, painter.specks, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_surface_destroy(painter.specks);
    for (int i = 1; i < N_SWATCHES; i++)
        cairo_pattern_destroy(painter.hatchings[i]);
}

static const SurveyRow *row_among(const GArray *tiles, double x, double y)
{
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = &g_array_index(tiles, Tile, i);

        if (!area_holds(tile->area, x, y))
            continue;
        if (tile->is_function)
            return tile->rows[0];
        g_autoptr(GArray) parts = tile_divide(tile, inside(tile));
        return row_among(parts, x, y);
    }
    return NULL;
}

const SurveyRow *map_row_at(GtkWidget *widget, const Tile *top, double x, double y)
{
    g_autoptr(GArray) tiles = map_tiles(widget, top);

    return row_among(tiles, x, y);
}

char *map_legend(Paint paint)
{
    static const char *const hatchings[N_SWATCHES] = {"□", "▤", "▨", "▩"};
    GString *markup = g_string_new(NULL);

    for (int i = 0; i < N_SWATCHES; i++)
        g_string_append_printf(markup,
                               "%s<span background='%s' foreground='#00000099' size='150%%' "
                               ">%s</span> %s",
                               i ? "   " : "", swatches[paint][i].colour, hatchings[i],
                               _(swatches[paint][i].meaning));
    return g_string_free(markup, FALSE);
}
