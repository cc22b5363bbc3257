#include "explaining/graph-painter.h"

#include "inspection/row.h"
#include "report/heat.h"

#include <math.h>

static constexpr double ARROW_HEAD = 7;

typedef struct {
    cairo_t *cairo;
    PangoLayout *text;
    graphene_rect_t sight;
    GdkRGBA ink;
    GdkRGBA ground;
    GdkRGBA accent;
    GdkRGBA lit;
    GdkRGBA run;
    GdkRGBA idle;
    gint64 most; /* of the nodes' counts */
} Brush;

static void dip(const Brush *brush, GdkRGBA colour, double alpha)
{
    cairo_set_source_rgba(brush->cairo, colour.red, colour.green, colour.blue,
                          colour.alpha * alpha);
}

static gboolean in_sight(const Brush *brush, Point centre, Point size)
{
    return graphene_rect_intersection(&brush->sight,
                                      &GRAPHENE_RECT_INIT(centre.x - size.x / 2 - 2,
                                                          centre.y - size.y / 2 - 2, size.x + 4,
                                                          size.y + 4),
                                      NULL);
}

static void write_text(const Brush *brush, Point centre)
{
    PangoRectangle extent;

    pango_layout_get_extents(brush->text, NULL, &extent);
    cairo_move_to(brush->cairo, centre.x - pango_units_to_double(extent.width) / 2,
                  centre.y - pango_units_to_double(extent.height) / 2);
    pango_cairo_show_layout(brush->cairo, brush->text);
    cairo_new_path(brush->cairo);
}

static void paint_arrow(const Brush *brush, const GraphArrow *arrow, const json_t *edge,
                        gboolean lit, double alpha)
{
    cairo_t *cairo = brush->cairo;
    const Point *points = (const Point *)arrow->points->data;
    const guint count = arrow->points->len;
    const double dashes[] = {5, 3};

    if (count < 4)
        return;
    if (lit)
        dip(brush, brush->accent, 1);
    else
        dip(brush, count_of(edge) == 0 ? brush->idle : brush->ink,
            (count_of(edge) == 0 ? 1 : 0.6) * alpha);
    cairo_set_line_width(cairo, lit ? 2.6 : 1.1);
    cairo_set_dash(cairo, dashes, g_str_equal(row_text(edge, "kind"), "false") ? 2 : 0, 0);
    cairo_move_to(cairo, points[0].x, points[0].y);
    for (guint i = 1; i + 2 < count; i += 3)
        cairo_curve_to(cairo, points[i].x, points[i].y, points[i + 1].x, points[i + 1].y,
                       points[i + 2].x, points[i + 2].y);
    cairo_stroke(cairo);
    cairo_save(cairo);
    cairo_translate(cairo, points[count - 1].x, points[count - 1].y);
    cairo_rotate(cairo, atan2(points[count - 1].y - points[count - 2].y,
                              points[count - 1].x - points[count - 2].x));
    cairo_move_to(cairo, ARROW_HEAD, 0);
    cairo_line_to(cairo, 0, ARROW_HEAD / 2);
    cairo_line_to(cairo, 0, -ARROW_HEAD / 2);
    cairo_fill(cairo);
    cairo_restore(cairo);
    if (!*row_text(edge, "label") || !in_sight(brush, arrow->label, (Point){200, GRAPH_LINE}))
        return;
    g_autofree char *label = arrow_text(edge);
    dip(brush, lit ? brush->accent : brush->ink, alpha);
    pango_layout_set_attributes(brush->text, NULL);
    pango_layout_set_text(brush->text, label, -1);
    write_text(brush, arrow->label);
}

static void trace_box(cairo_t *cairo, const GraphBox *box, double radius)
{
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, box->centre.x + (corner % 3 ? -1 : 1) * (box->size.x / 2 - radius),
                  box->centre.y + (corner < 2 ? 1 : -1) * (box->size.y / 2 - radius), radius,
                  corner * G_PI_2, (corner + 1) * G_PI_2);
    cairo_close_path(cairo);
}

/* On the box's top right corner. */
static void paint_count(const Brush *brush, const GraphBox *box, gint64 count)
{
    g_autofree char *text = count_abridge(count);
    const GraphBox tag = {
        .centre = {box->centre.x + box->size.x / 2 - 4, box->centre.y - box->size.y / 2 - 1},
        .size = {(double)strlen(text) * GRAPH_FONT * 0.6 + 8, GRAPH_FONT + 1}};

    trace_box(brush->cairo, &tag, tag.size.y / 2);
    dip(brush, brush->ground, 1);
    cairo_fill_preserve(brush->cairo);
    dip(brush, count ? brush->run : brush->idle, 1);
    cairo_set_line_width(brush->cairo, 1);
    cairo_stroke(brush->cairo);
    pango_layout_set_attributes(brush->text, NULL);
    pango_layout_set_text(brush->text, text, -1);
    dip(brush, brush->ink, 1);
    write_text(brush, tag.centre);
}

static void dip_for_box(const Brush *brush, const json_t *node, gboolean decides, double alpha)
{
    const gint64 count = count_of(node);

    if (count >= 0)
        dip(brush, count ? brush->run : brush->idle,
            (count ? 0.14 + 0.4 * count_heat(count, brush->most) : 0.3) * alpha);
    else
        dip(brush, decides ? brush->accent : brush->ink, (decides ? 0.14 : 0.04) * alpha);
}

static void paint_box(const Brush *brush, const GraphBox *box, const json_t *node, gboolean lit,
                      gboolean current, double alpha)
{
    cairo_t *cairo = brush->cairo;
    const gboolean plain = g_str_equal(row_text(node, "kind"), "statements");
    const gboolean decides = !plain && *row_text(node, "kind") != 'e';
    g_autoptr(PangoAttrList) dimming = pango_attr_list_new();
    PangoAttribute *number = pango_attr_foreground_alpha_new(G_MAXUINT16 * 0.55 * alpha);

    trace_box(cairo, box, plain ? 3 : 12);
    dip(brush, brush->ground, 1);
    cairo_fill_preserve(cairo);
    if (lit)
        dip(brush, brush->lit, 1);
    else
        dip_for_box(brush, node, decides, alpha);
    cairo_fill_preserve(cairo);
    dip(brush, lit || current ? brush->accent : brush->ink, lit || current ? 1 : 0.45 * alpha);
    cairo_set_line_width(cairo, 1 + 0.6 * lit + 2 * current);
    cairo_stroke(cairo);
    number->end_index = strcspn(box->text, " ");
    pango_attr_list_insert(dimming, number);
    pango_layout_set_attributes(brush->text, dimming);
    pango_layout_set_text(brush->text, box->text, -1);
    dip(brush, brush->ink, alpha);
    write_text(brush, box->centre);
    if (count_of(node) >= 0)
        paint_count(brush, box, count_of(node));
}

void picture_paint(const Picture *picture, GtkWidget *widget, cairo_t *cairo)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    g_autoptr(PangoLayout) text = pango_cairo_create_layout(cairo);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("monospace");
    Brush brush = {.cairo = cairo, .text = text};
    double clip[4];

    pango_context_set_round_glyph_positions(pango_layout_get_context(text), FALSE);
    pango_font_description_set_absolute_size(font, GRAPH_FONT * PANGO_SCALE);
    pango_layout_set_font_description(text, font);
    cairo_clip_extents(cairo, &clip[0], &clip[1], &clip[2], &clip[3]);
    brush.sight = GRAPHENE_RECT_INIT(clip[0], clip[1], clip[2] - clip[0], clip[3] - clip[1]);
    gtk_style_context_lookup_color(style, "view_fg_color", &brush.ink);
    gtk_style_context_lookup_color(style, "view_bg_color", &brush.ground);
    gtk_style_context_lookup_color(style, "accent_color", &brush.accent);
    gtk_style_context_lookup_color(style, "path_color", &brush.lit);
    gtk_style_context_lookup_color(style, "simple_color", &brush.run);
    gtk_style_context_lookup_color(style, "major_color", &brush.idle);
    brush.most = count_most(json_object_get(picture->answer, "nodes"));
    for (guint i = 0; i < picture->layout->arrows->len; i++)
        paint_arrow(&brush, &g_array_index(picture->layout->arrows, GraphArrow, i),
                    row_item(picture->answer, "edges", i), picture->lit_edges[i],
                    picture->has_path && !picture->lit_edges[i] ? 0.6 : 1);
    cairo_set_dash(cairo, NULL, 0, 0);
    for (guint i = 0; i < picture->layout->boxes->len; i++) {
        const GraphBox *box = &g_array_index(picture->layout->boxes, GraphBox, i);
        if (in_sight(&brush, box->centre, box->size))
            paint_box(&brush, box, row_item(picture->answer, "nodes", i), picture->lit_nodes[i],
                      picture->current == (int)i,
                      picture->has_path && !picture->lit_nodes[i] ? 0.7 : 1);
    }
}
