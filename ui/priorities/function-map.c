#include "priorities/function-map.h"

#include "priorities/map-painter.h"
#include "widgets/choice.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

struct _FaganFunctionMap {
    AdwBin parent;
    GtkWidget *up;
    GtkLabel *where;
    FaganChoice *paint;
    GtkWidget *canvas;
    GtkLabel *legend;

    FaganFunctionList *list;
    GPtrArray *trail; /* char *: the paths that were entered. A folder's ends in a slash */
    GPtrArray *rows;  /* those of the list that lie in the last of them, in the survey's order */
    guint cursor;     /* the tile that the keyboard is on */
};

G_DEFINE_FINAL_TYPE(FaganFunctionMap, fagan_function_map, ADW_TYPE_BIN)

static const char *entered(FaganFunctionMap *self)
{
    return self->trail->len ? self->trail->pdata[self->trail->len - 1] : "";
}

static Tile top_tile(FaganFunctionMap *self)
{
    return (Tile){.rows = (const SurveyRow *const *)self->rows->pdata,
                  .count = self->rows->len,
                  .prefix = strlen(entered(self))};
}

static Paint chosen_paint(FaganFunctionMap *self)
{
    return term_parse(&paint_terms, fagan_choice_get(self->paint), NULL);
}

static int in_survey_order(gconstpointer a, gconstpointer b)
{
    const SurveyRow *one = *(SurveyRow *const *)a;
    const SurveyRow *other = *(SurveyRow *const *)b;

    return (one > other) - (one < other);
}

static void gather_rows(FaganFunctionMap *self)
{
    const char *place = entered(self);
    const gboolean is_file = *place && !g_str_has_suffix(place, "/");
    const SurveyRow *row = NULL;

    for (guint i = 0; (row = fagan_function_list_row(self->list, i)); i++) {
        if (is_file ? g_str_equal(row->in->file.path, place)
                    : g_str_has_prefix(row->in->file.path, place))
            g_ptr_array_add(self->rows, (gpointer)row);
    }
    g_ptr_array_sort(self->rows, in_survey_order);
}

/* A search, or another revision, can empty the place that was entered. The map then backs out. */
static void refresh(FaganFunctionMap *self)
{
    g_ptr_array_set_size(self->rows, 0);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    for (gather_rows(self); self->rows->len == 0 && self->trail->len > 0; gather_rows(self))
        g_ptr_array_set_size(self->trail, (int)self->trail->len - 1);
    g_autofree char *where =
        g_utf8_make_valid(self->trail->len ? entered(self) : _("All files"), -1);
    g_autofree char *legend = map_legend(chosen_paint(self));
    gtk_label_set_text(self->where, where);
    gtk_label_set_markup(self->legend, legend);
    gtk_widget_set_sensitive(self->up, self->trail->len > 0);
    gtk_widget_queue_draw(self->canvas);
}

static void draw(GtkDrawingArea *canvas, cairo_t *cairo, int width, int height, gpointer data)
{
    FaganFunctionMap *self = data;
    const Tile top = top_tile(self);
    g_autoptr(GArray) tiles =
        gtk_widget_has_visible_focus(self->canvas) ? map_tiles(self->canvas, &top) : NULL;

    map_paint(self->canvas, cairo, &top, chosen_paint(self), self->list);
    if (!tiles || self->cursor >= tiles->len)
        return;
    const Area area = g_array_index(tiles, Tile, self->cursor).area;
    cairo_set_source_rgb(cairo, 0.21, 0.52, 0.89);
    cairo_set_dash(cairo, (const double[]){4}, 1, 0);
    cairo_rectangle(cairo, area.x + 1, area.y + 1, area.width - 2, area.height - 2);
    cairo_stroke(cairo);
}

static void enter(FaganFunctionMap *self, const Tile *tile)
{
    g_ptr_array_add(self->trail, g_strndup(tile->rows[0]->in->file.path, tile->prefix));
    self->cursor = 0;
    refresh(self);
}

static void go_up(FaganFunctionMap *self)
{
    g_ptr_array_set_size(self->trail, MAX((int)self->trail->len - 1, 0));
    self->cursor = 0;
    refresh(self);
}

static void on_pressed(FaganFunctionMap *self, int presses, double x, double y)
{
    const Tile top = top_tile(self);
    g_autoptr(GArray) tiles = map_tiles(self->canvas, &top);
    const SurveyRow *row = map_row_at(self->canvas, &top, x, y);

    gtk_widget_grab_focus(self->canvas);
    if (presses == 2 && row == fagan_function_list_chosen(self->list) && top.count &&
        tile_is_file(&top))
        fagan_function_list_toggle(self->list, row);
    if (presses > 1)
        return;
    if (row)
        fagan_function_list_choose(self->list, row);
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = &g_array_index(tiles, Tile, i);
        if (!area_holds(tile->area, x, y))
            continue;
        self->cursor = i;
        if (!tile->is_function)
            enter(self, tile);
        return;
    }
}

static gboolean on_key(FaganFunctionMap *self, guint key)
{
    const Tile top = top_tile(self);
    g_autoptr(GArray) tiles = map_tiles(self->canvas, &top);
    const int step =
        (key == GDK_KEY_Right || key == GDK_KEY_Down) - (key == GDK_KEY_Left || key == GDK_KEY_Up);

    if (key == GDK_KEY_BackSpace)
        go_up(self);
    if (tiles->len == 0 || (!step && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter))
        return key == GDK_KEY_BackSpace;
    self->cursor = (self->cursor + tiles->len + step) % tiles->len;
    const Tile *tile = &g_array_index(tiles, Tile, self->cursor);
    g_autofree char *name = tile_name(tile, &top);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->canvas),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, name, -1);
    gtk_widget_queue_draw(self->canvas);
    if (tile->is_function)
        fagan_function_list_choose(self->list, tile->rows[0]);
    if (!step && tile->is_function)
        fagan_function_list_toggle(self->list, tile->rows[0]);
    else if (!step)
        enter(self, tile);
    return TRUE;
}

static gboolean on_tooltip(FaganFunctionMap *self, int x, int y, gboolean keyboard,
                           GtkTooltip *tooltip)
{
    const Tile top = top_tile(self);
    const SurveyRow *row = keyboard ? NULL : map_row_at(self->canvas, &top, x, y);

    if (!row)
        return FALSE;
    g_autofree char *why = survey_why(fagan_function_list_survey(self->list), row);
    g_autofree char *text =
        g_strdup_printf(_("%s in %s\n%s"), row->function->name, row->in->file.path, why);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    gtk_tooltip_set_text(tooltip, valid);
    return TRUE;
}

GtkWidget *fagan_function_map_new(FaganFunctionList *list)
{
    FaganFunctionMap *self = g_object_new(FAGAN_TYPE_FUNCTION_MAP, NULL);

    self->list = list;
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    g_signal_connect_object(list, "reordered", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "chosen", G_CALLBACK(gtk_widget_queue_draw), self->canvas,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(list, "ticked", G_CALLBACK(gtk_widget_queue_draw), self->canvas,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void fagan_function_map_finalize(GObject *object)
{
    FaganFunctionMap *self = FAGAN_FUNCTION_MAP(object);

    g_ptr_array_unref(self->trail);
    g_ptr_array_unref(self->rows);
    G_OBJECT_CLASS(fagan_function_map_parent_class)->finalize(object);
}

static void fagan_function_map_class_init(FaganFunctionMapClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_function_map_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "priorities/function-map.ui");
    gtk_widget_class_bind_template_child(widget, FaganFunctionMap, up);
    gtk_widget_class_bind_template_child(widget, FaganFunctionMap, where);
    gtk_widget_class_bind_template_child(widget, FaganFunctionMap, paint);
    gtk_widget_class_bind_template_child(widget, FaganFunctionMap, canvas);
    gtk_widget_class_bind_template_child(widget, FaganFunctionMap, legend);
    gtk_widget_class_bind_template_callback(widget, go_up);
    gtk_widget_class_bind_template_callback(widget, on_key);
    gtk_widget_class_bind_template_callback(widget, on_pressed);
    gtk_widget_class_bind_template_callback(widget, on_tooltip);
    gtk_widget_class_bind_template_callback(widget, refresh);
}

static void fagan_function_map_init(FaganFunctionMap *self)
{
    self->trail = g_ptr_array_new_with_free_func(g_free);
    self->rows = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_choice_add_terms(self->paint, &paint_terms);
    fagan_choice_offer(self->paint, _("Colour by"));
    fagan_choice_set(self->paint, term_name(&paint_terms, PAINT_RISK));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->canvas), draw, self, NULL);
    g_signal_connect(self->canvas, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
