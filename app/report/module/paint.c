#include "report/module/paint.h"

/* RGBA, on light and on dark. report.css has the same. */
static const guint32 palette[N_INKS][2] = {
    [INK_TEXT] = {0x1d1d22ff, 0xeeeef0ff}, [INK_DIM] = {0x5c5c66ff, 0xa9a9b3ff},
    [INK_LINE] = {0xdedee4ff, 0x505058ff}, [INK_ACCENT] = {0x1c5fb8ff, 0x86b7f5ff},
    [INK_SOFT] = {0x9dbfeaff, 0x3d5a80ff}, [INK_BAND] = {0x1c5fb81c, 0x86b7f524},
    [INK_GOOD] = {0x1c7a43ff, 0x6fd596ff}, [INK_PENDING] = {0x94640aff, 0xe5b53aff},
    [INK_BAD] = {0xbd2430ff, 0xff8b8bff},  [INK_TINT] = {0xf5f6f8ff, 0x27272dff},
    [INK_MARK] = {0xfdf1c4ff, 0x4a3f1aff}, [INK_ADDED] = {0xdcf4e2ff, 0x1e402bff},
};

void paint_choose(cairo_t *cairo, Ink ink, gboolean dark)
{
    const guint32 colour = palette[ink][dark != FALSE];

    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

static void paint_text(cairo_t *cairo, PangoLayout *layout, const Shape *shape)
{
    int width = 0;

    pango_layout_set_text(layout, shape->text, -1);
    pango_layout_get_size(layout, &width, NULL);
    cairo_move_to(cairo, shape->x - pango_units_to_double(width) * shape->anchor / ANCHOR_END,
                  shape->y);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_new_path(cairo);
}

static void trace(cairo_t *cairo, const Shape *shape)
{
    const double radius = shape->dx;

    if (shape->kind == SHAPE_BOX) {
        cairo_rectangle(cairo, shape->x, shape->y, shape->dx, shape->dy);
    } else if (shape->kind == SHAPE_DOT) {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, shape->x, shape->y, radius, 0, 2 * G_PI);
    } else if (shape->kind == SHAPE_DIAMOND) {
        cairo_move_to(cairo, shape->x, shape->y - radius);
        cairo_rel_line_to(cairo, radius, radius);
        cairo_rel_line_to(cairo, -radius, radius);
        cairo_rel_line_to(cairo, -radius, -radius);
    } else {
        cairo_move_to(cairo, shape->x, shape->y);
        cairo_rel_line_to(cairo, shape->dx, shape->dy);
    }
}

void paint_drawing(cairo_t *cairo, PangoLayout *layout, const Drawing *drawing, gboolean dark)
{
    static const double dashes[] = {5, 4};
    const Shape *shapes = (const Shape *)drawing->shapes->data;

    cairo_set_line_width(cairo, 1);
    for (guint i = 0; i < drawing->shapes->len; i++) {
        const Shape *shape = &shapes[i];

        paint_choose(cairo, shape->ink, dark);
        if (shape->kind == SHAPE_TEXT) {
            paint_text(cairo, layout, shape);
            continue;
        }
        trace(cairo, shape);
        /* Neighbours that are filled at once show no seams. */
        if (i + 1 < drawing->shapes->len && shapes[i + 1].kind == shape->kind &&
            shapes[i + 1].ink == shape->ink && shape->kind == SHAPE_BOX)
            continue;
        cairo_set_dash(cairo, dashes, shape->kind == SHAPE_DASHES ? G_N_ELEMENTS(dashes) : 0, 0);
        (shape->kind == SHAPE_LINE || shape->kind == SHAPE_DASHES ? cairo_stroke
                                                                  : cairo_fill)(cairo);
    }
}
