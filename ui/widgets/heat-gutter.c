#include "widgets/heat-gutter.h"

#include "inspection/row.h"
#include "report/heat.h"
#include "widgets/gutter.h"

#include <glib/gi18n.h>

typedef struct {
    const json_t *counted; /* its row of "lines", or NULL */
    const json_t *function;
    gint64 most; /* in that function */
    int survivors;
} Line;

struct _FaganHeatGutter {
    GtkSourceGutterRenderer parent;
    json_t *results;
    GHashTable *lines;   /* a number -> Line */
    PangoLayout *layout; /* during a frame */
};

G_DEFINE_FINAL_TYPE(FaganHeatGutter, fagan_heat_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static Line *line_for(FaganHeatGutter *self, const json_t *function, const json_t *row)
{
    gpointer number = GINT_TO_POINTER(row_number(row, "line"));

    if (!g_hash_table_contains(self->lines, number))
        g_hash_table_insert(self->lines, number,
                            g_memdup2(&(Line){.function = function}, sizeof(Line)));
    return g_hash_table_lookup(self->lines, number);
}

void fagan_heat_gutter_show(FaganHeatGutter *self, json_t *results)
{
    g_hash_table_remove_all(self->lines);
    json_decref(self->results);
    self->results = json_incref(results);
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *function = json_array_get(results, i);
        const gint64 most = count_most(json_object_get(function, "lines"));

        for (size_t k = 0; k < row_count(function, "lines"); k++)
            *line_for(self, function, row_item(function, "lines", k)) =
                (Line){row_item(function, "lines", k), function, most, 0};
        for (size_t k = 0; k < row_count(function, "survivors"); k++)
            line_for(self, function, row_item(function, "survivors", k))->survivors +=
                !json_is_object(json_object_get(row_item(function, "survivors", k), "equivalent"));
    }
    gtk_widget_set_visible(GTK_WIDGET(self), g_hash_table_size(self->lines) > 0);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean is_partial(const Line *line)
{
    return count_of(line->counted) > 0 &&
           row_number(line->counted, "taken") < row_number(line->counted, "branches");
}

static GdkRGBA colour_of(FaganHeatGutter *self, const char *name, double alpha)
{
    GdkRGBA colour = {};

    gtk_style_context_lookup_color(gtk_widget_get_style_context(GTK_WIDGET(self)), name, &colour);
    colour.alpha *= (float)alpha;
    return colour;
}

static GdkRGBA ground_of(FaganHeatGutter *self, const Line *line)
{
    const gint64 count = count_of(line->counted);

    if (count <= 0)
        return colour_of(self, "major_color", count == 0 ? 0.35 : 0);
    return is_partial(line)
               ? colour_of(self, "minor_color", 0.4)
               : colour_of(self, "simple_color", 0.14 + 0.4 * count_heat(count, line->most));
}

/* No colour stands alone: a star is a branch not taken, and the first column has the survivors. */
static void snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                          GtkSourceGutterLines *lines, guint index)
{
    FaganHeatGutter *self = FAGAN_HEAT_GUTTER(renderer);
    const Line *line = g_hash_table_lookup(self->lines, GUINT_TO_POINTER(index + 1));
    int y = 0;
    int row = 0;

    if (!line)
        return;
    g_autofree char *count = line->counted ? count_abridge(count_of(line->counted)) : g_strdup("");
    g_autofree char *markup =
        g_strdup_printf("\u200b<small>%s%4s%s</small>", line->survivors ? "<b>±</b>" : " ", count,
                        is_partial(line) ? "*" : " ");
    const GdkRGBA ground = ground_of(self, line);
    const GdkRGBA ink = colour_of(self, "view_fg_color", 0.85);
    gtk_source_gutter_lines_get_line_yrange(
        lines, index, GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_CELL, &y, &row);
    pango_layout_set_markup(self->layout, markup, -1);
    pango_layout_get_pixel_size(self->layout, NULL, &row);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(0, y));
    gtk_snapshot_append_color(
        snapshot, &ground, &GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self)), row));
    gtk_snapshot_append_layout(snapshot, self->layout, &ink);
    gtk_snapshot_restore(snapshot);
}

static void begin(GtkSourceGutterRenderer *renderer, GtkSourceGutterLines *lines)
{
    GTK_SOURCE_GUTTER_RENDERER_CLASS(fagan_heat_gutter_parent_class)->begin(renderer, lines);
    FAGAN_HEAT_GUTTER(renderer)->layout =
        gtk_widget_create_pango_layout(GTK_WIDGET(renderer), NULL);
}

static void end(GtkSourceGutterRenderer *renderer)
{
    g_clear_object(&FAGAN_HEAT_GUTTER(renderer)->layout);
    GTK_SOURCE_GUTTER_RENDERER_CLASS(fagan_heat_gutter_parent_class)->end(renderer);
}

static char *explain(const Line *line)
{
    GString *text = g_string_new(NULL);
    g_autofree char *count = g_strdup_printf("%" G_GINT64_FORMAT, count_of(line->counted));

    if (line->counted)
        g_string_append_printf(text, _("Times run, by %s: %s\n"),
                               row_text(line->function, "counted_by"), count);
    if (row_number(line->counted, "branches"))
        g_string_append_printf(text, _("Branches taken: %d of %d\n"),
                               row_number(line->counted, "taken"),
                               row_number(line->counted, "branches"));
    if (line->survivors)
        g_string_append_printf(text, _("Mutants that survive: %d\n"), line->survivors);
    return g_strchomp(g_string_free(text, FALSE));
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard,
                              GtkTooltip *tooltip)
{
    const Line *line = g_hash_table_lookup(FAGAN_HEAT_GUTTER(widget)->lines,
                                           GINT_TO_POINTER(gutter_line_at(widget, y)));
    g_autofree char *text = line ? explain(line) : NULL;

    gtk_tooltip_set_text(tooltip, text);
    return text && *text;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    g_autoptr(PangoLayout) widest = gtk_widget_create_pango_layout(widget, NULL);
    int width = 0;

    pango_layout_set_markup(widest, "<small>±8888*</small>", -1);
    pango_layout_get_pixel_size(widest, &width, NULL);
    *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? width : 0;
}

static void fagan_heat_gutter_finalize(GObject *object)
{
    g_hash_table_unref(FAGAN_HEAT_GUTTER(object)->lines);
    json_decref(FAGAN_HEAT_GUTTER(object)->results);
    G_OBJECT_CLASS(fagan_heat_gutter_parent_class)->finalize(object);
}

static void fagan_heat_gutter_class_init(FaganHeatGutterClass *class)
{
    GtkSourceGutterRendererClass *renderer = GTK_SOURCE_GUTTER_RENDERER_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_heat_gutter_finalize;
    GTK_WIDGET_CLASS(class)->measure = measure;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
    renderer->begin = begin;
    renderer->end = end;
    renderer->snapshot_line = snapshot_line;
}

static void fagan_heat_gutter_init(FaganHeatGutter *self)
{
    self->lines = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_object_set(self, "has-tooltip", TRUE, "visible", FALSE, NULL);
}
