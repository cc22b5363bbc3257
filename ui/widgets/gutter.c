#include "widgets/gutter.h"

#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { BAR_WIDTH = 3, PADDING = 5 };

typedef struct {
    const Function *function; /* that the line is in */
    int decisions;
    Dot dot;
    gboolean read;
    guint signs; /* a bit for each Sign */
} Line;

struct _FaganGutter {
    GtkSourceGutterRenderer parent;
    Source *source;
    Line *lines; /* index 0 is line 1 */

    /* Gathered once a frame. */
    PangoLayout *layout;
    int row; /* the height of a line's text, which is also the width of the dots' column */
    GdkRGBA ink;
    GdkRGBA bands[N_BANDS];
    GdkRGBA dots[N_DOTS];
};

G_DEFINE_FINAL_TYPE(FaganGutter, fagan_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static Line *line_at(FaganGutter *self, int line)
{
    return self->source && line >= 1 && line <= self->source->n_lines ? &self->lines[line - 1]
                                                                      : NULL;
}

void fagan_gutter_set_source(FaganGutter *self, Source *source)
{
    const Scan *scan = source->scan;

    g_clear_pointer(&self->source, source_unref);
    g_free(self->lines);
    self->source = source_ref(source);
    self->lines = g_new0(Line, source->n_lines);
    for (guint i = 0; scan && i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);
        for (int line = function->first_line; line <= function->last_line; line++)
            line_at(self, line)->function = function;
    }
    for (guint i = 0; scan && i < scan->decisions->len; i++)
        line_at(self, g_array_index(scan->decisions, Decision, i).line)->decisions++;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_gutter_clear_dots(FaganGutter *self)
{
    for (int i = 0; self->source && i < self->source->n_lines; i++)
        self->lines[i].dot = DOT_NONE;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_gutter_add_dot(FaganGutter *self, int line, Dot dot)
{
    Line *found = line_at(self, line);

    if (found)
        found->dot = MAX(found->dot, dot);
}

void fagan_gutter_clear_signs(FaganGutter *self)
{
    for (int i = 0; self->source && i < self->source->n_lines; i++)
        self->lines[i].signs = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_gutter_add_sign(FaganGutter *self, int line, Sign sign)
{
    if (line_at(self, line))
        line_at(self, line)->signs |= 1U << sign;
}

void fagan_gutter_tick(FaganGutter *self, const GArray *read)
{
    for (int line = 1; self->source && line <= self->source->n_lines; line++)
        line_at(self, line)->read = places_cover(read, (Place){self->source->path, line, line});
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void begin(GtkSourceGutterRenderer *renderer, GtkSourceGutterLines *lines)
{
    static const char *const dots[N_DOTS] = {"accent_color", "accent_color", "minor_color",
                                             "major_color"};
    FaganGutter *self = FAGAN_GUTTER(renderer);
    GtkStyleContext *style = gtk_widget_get_style_context(GTK_WIDGET(self));

    GTK_SOURCE_GUTTER_RENDERER_CLASS(fagan_gutter_parent_class)->begin(renderer, lines);
    self->layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), "8");
    pango_layout_get_pixel_size(self->layout, NULL, &self->row);
    gtk_style_context_lookup_color(style, "view_fg_color", &self->ink);
    for (Band band = 0; band < N_BANDS; band++) {
        g_autofree char *name = g_strconcat(badge_style_of_band(band), "_color", NULL);
        gtk_style_context_lookup_color(style, name, &self->bands[band]);
    }
    for (Dot dot = 0; dot < N_DOTS; dot++)
        gtk_style_context_lookup_color(style, dots[dot], &self->dots[dot]);
}

static void end(GtkSourceGutterRenderer *renderer)
{
    g_clear_object(&FAGAN_GUTTER(renderer)->layout);
    GTK_SOURCE_GUTTER_RENDERER_CLASS(fagan_gutter_parent_class)->end(renderer);
}

static GdkRGBA faded(GdkRGBA colour, float alpha)
{
    colour.alpha *= alpha;
    return colour;
}

static void paint_pill(GtkSnapshot *snapshot, GdkRGBA colour, graphene_rect_t area)
{
    GskRoundedRect outline;

    gtk_snapshot_push_rounded_clip(
        snapshot, gsk_rounded_rect_init_from_rect(&outline, &area, area.size.height / 2));
    gtk_snapshot_append_color(snapshot, &colour, &area);
    gtk_snapshot_pop(snapshot);
}

/* Takes the markup. */
static void paint_text(FaganGutter *self, GtkSnapshot *snapshot, char *markup, GdkRGBA ink,
                       graphene_rect_t area)
{
    g_autofree char *taken = markup;
    int width = 0;
    int height = 0;

    pango_layout_set_markup(self->layout, taken, -1);
    pango_layout_get_pixel_size(self->layout, &width, &height);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(
        snapshot, &GRAPHENE_POINT_INIT(area.origin.x + floorf((area.size.width - width) / 2),
                                       area.origin.y + floorf((area.size.height - height) / 2)));
    gtk_snapshot_append_layout(snapshot, self->layout, &ink);
    gtk_snapshot_restore(snapshot);
}

/* A diamond is major, a disc is minor, and a dash is a remark. */
static void paint_dot(GtkSnapshot *snapshot, Dot dot, GdkRGBA colour, graphene_point_t centre,
                      float size)
{
    const float height = dot == DOT_REMARK ? size / 2 : size;
    const graphene_rect_t area = GRAPHENE_RECT_INIT(-size / 2, -height / 2, size, height);

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &centre);
    if (dot == DOT_MAJOR) {
        gtk_snapshot_rotate(snapshot, 45);
        gtk_snapshot_append_color(snapshot, &colour, &area);
    } else {
        paint_pill(snapshot, colour, area);
    }
    gtk_snapshot_restore(snapshot);
}

static void paint_mark(FaganGutter *self, GtkSnapshot *snapshot, const Line *line, int y)
{
    const float row = (float)self->row;
    const float size = floorf(row / 2);

    if (line->dot)
        paint_dot(snapshot, line->dot, self->dots[line->dot],
                  GRAPHENE_POINT_INIT(row / 2, y + row / 2), size);
    else if (line->read)
        paint_text(self, snapshot, g_strdup("<small>✓</small>"), faded(self->ink, 0.5F),
                   GRAPHENE_RECT_INIT(0, y, row, row));
}

static void paint_signs(FaganGutter *self, GtkSnapshot *snapshot, guint signs, int y)
{
    static const char *const letters[N_SIGNS] = {"", "!", "d", "c", "p"};
    const graphene_rect_t cell = GRAPHENE_RECT_INIT(0, y, self->row, self->row);
    GString *text = g_string_new("<small><b>");

    for (Sign sign = 0; sign < N_SIGNS; sign++)
        g_string_append(text, signs & 1U << sign ? letters[sign] : "");
    paint_pill(snapshot,
               faded(self->dots[signs & 1U << SIGN_FINDING ? DOT_MINOR : DOT_REMARK], 0.4F), cell);
    paint_text(self, snapshot, g_string_free(g_string_append(text, "</b></small>"), FALSE),
               self->ink, cell);
}

static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                          GtkSourceGutterLines *lines, guint index)
{
    FaganGutter *self = FAGAN_GUTTER(renderer);
    const Line *line = line_at(self, (int)index + 1);
    const float bar = (float)gtk_widget_get_width(GTK_WIDGET(self)) - BAR_WIDTH;
    int y = 0;
    int height = 0;

    if (!line)
        return;
    gtk_source_gutter_lines_get_line_yrange(
        lines, index, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &height);
    if (line->signs > 1U << SIGN_PATH)
        paint_signs(self, snapshot, line->signs, y);
    else
        paint_mark(self, snapshot, line, y);
    if (!line->function)
        return;
    const GdkRGBA band = self->bands[band_of_complexity(line->function->complexity)];
    const graphene_rect_t cell =
        GRAPHENE_RECT_INIT(self->row, y, bar - self->row - PADDING, self->row);
    gtk_snapshot_append_color(snapshot, &band, &GRAPHENE_RECT_INIT(bar, y, BAR_WIDTH, height));
    if (line->function->line == (int)index + 1) {
        paint_pill(snapshot, faded(band, 0.4F), cell);
        paint_text(self, snapshot, g_strdup_printf("<b>%d</b>", line->function->complexity),
                   self->ink, cell);
    } else if (line->decisions > 0) {
        paint_text(self, snapshot, g_strdup_printf("<small>+%d</small>", line->decisions),
                   faded(self->ink, 0.7F), cell);
    }
}

static char *explain(FaganGutter *self, int number)
{
    const Line *line = line_at(self, number);
    g_autoptr(GString) text = g_string_new(NULL);

    if (!line || !line->function)
        return NULL;
    const GArray *decisions = self->source->scan->decisions;
    g_string_append_printf(text, _("%s has complexity %d (%s)."), line->function->name,
                           line->function->complexity,
                           band_name(band_of_complexity(line->function->complexity)));
    if (line->decisions > 0)
        g_string_append_printf(text, _("\nThis line adds %d:"), line->decisions);
    for (guint i = 0; i < decisions->len; i++) {
        if (g_array_index(decisions, Decision, i).line == number)
            g_string_append_printf(text, " %s", g_array_index(decisions, Decision, i).word);
    }
    return g_utf8_make_valid(text->str, -1);
}

int gutter_line_at(GtkWidget *renderer, int y)
{
    GtkTextView *view =
        GTK_TEXT_VIEW(gtk_source_gutter_renderer_get_view(GTK_SOURCE_GUTTER_RENDERER(renderer)));
    GtkTextIter at;

    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_LEFT, 0, y, NULL, &y);
    gtk_text_view_get_line_at_y(view, &at, y, NULL);
    return gtk_text_iter_get_line(&at) + 1;
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip)
{
    g_autofree char *text = explain(FAGAN_GUTTER(widget), gutter_line_at(widget, y));

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    g_autoptr(PangoLayout) widest = gtk_widget_create_pango_layout(widget, "8888");
    int width = 0;
    int row = 0;

    pango_layout_get_pixel_size(widest, &width, &row);
    *minimum = *natural =
        orientation == GTK_ORIENTATION_HORIZONTAL ? row + width + PADDING + BAR_WIDTH : 0;
}

static void fagan_gutter_finalize(GObject *object)
{
    FaganGutter *self = FAGAN_GUTTER(object);

    g_clear_pointer(&self->source, source_unref);
    g_free(self->lines);
    G_OBJECT_CLASS(fagan_gutter_parent_class)->finalize(object);
}

static void fagan_gutter_class_init(FaganGutterClass *class)
{
    GtkSourceGutterRendererClass *renderer = GTK_SOURCE_GUTTER_RENDERER_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_gutter_finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    renderer->begin = begin;
    renderer->end = end;
    renderer->snapshot_line = snapshot_line;
}

static void fagan_gutter_init(FaganGutter *self)
{
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
