#include "explaining/graph-view.h"

#include "explaining/graph-painter.h"
#include "inspection/row.h"

#include <glib/gi18n.h>
#include <math.h>

static constexpr double MARGIN = 12;
static constexpr double LEAST_SCALE = 0.03;
static constexpr double LEGIBLE_SCALE = 0.75;
static constexpr double MOST_SCALE = 3;
static constexpr double WHEEL_STEP = 48;
static constexpr double ZOOM_STEP = 1.2;

struct _FaganGraphView {
    GtkDrawingArea parent;
    Picture picture;
    Point centre; /* of the view, in the graph */
    double scale;
    gboolean placed; /* by the user */
    Point dragged_from;
};

G_DEFINE_FINAL_TYPE(FaganGraphView, fagan_graph_view, GTK_TYPE_DRAWING_AREA)

/* In the graph's pixels. */
static Point sight_of(FaganGraphView *self)
{
    return (Point){gtk_widget_get_width(GTK_WIDGET(self)) / self->scale,
                   gtk_widget_get_height(GTK_WIDGET(self)) / self->scale};
}

static double keep_within(double centre, double sight, double size)
{
    return sight >= size + 2 * MARGIN
               ? size / 2
               : CLAMP(centre, sight / 2 - MARGIN, size + MARGIN - sight / 2);
}

static void move_to(FaganGraphView *self, Point centre)
{
    const Point sight = sight_of(self);

    if (self->picture.layout)
        self->centre = (Point){keep_within(centre.x, sight.x, self->picture.layout->size.x),
                               keep_within(centre.y, sight.y, self->picture.layout->size.y)};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static double scale_of_whole(FaganGraphView *self)
{
    const Point size = self->picture.layout->size;

    return CLAMP(MIN(gtk_widget_get_width(GTK_WIDGET(self)) / (size.x + 2 * MARGIN),
                     gtk_widget_get_height(GTK_WIDGET(self)) / (size.y + 2 * MARGIN)),
                 LEAST_SCALE, 1);
}

static const GraphBox *box_at(FaganGraphView *self, int node)
{
    return &g_array_index(self->picture.layout->boxes, GraphBox, node);
}

static void place(FaganGraphView *self)
{
    if (!self->picture.layout)
        return;
    if (!self->placed)
        self->scale = MAX(scale_of_whole(self), LEGIBLE_SCALE);
    move_to(self,
            self->placed ? self->centre : box_at(self, MAX(self->picture.current, 0))->centre);
}

static void clear(FaganGraphView *self)
{
    json_decref(self->picture.answer);
    g_clear_pointer(&self->picture.layout, layout_unref);
    g_free(self->picture.lit_nodes);
    g_free(self->picture.lit_edges);
    self->picture = (Picture){.current = -1};
}

void fagan_graph_view_show(FaganGraphView *self, json_t *answer, Layout *layout)
{
    if (layout && layout == self->picture.layout) {
        json_decref(self->picture.answer);
        self->picture.answer = json_incref(answer);
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
    if (layout == self->picture.layout)
        return;
    clear(self);
    if (layout)
        self->picture = (Picture){json_incref(answer),
                                  layout_ref(layout),
                                  g_new0(gboolean, layout->boxes->len),
                                  g_new0(gboolean, layout->arrows->len + 1),
                                  FALSE,
                                  -1};
    self->placed = FALSE;
    place(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_graph_view_light(FaganGraphView *self, const json_t *edges)
{
    Picture *picture = &self->picture;

    if (!picture->layout)
        return;
    memset(picture->lit_nodes, 0, picture->layout->boxes->len * sizeof(gboolean));
    memset(picture->lit_edges, 0, picture->layout->arrows->len * sizeof(gboolean));
    picture->has_path = json_array_size(edges) > 0;
    for (size_t i = 0; i < json_array_size(edges); i++) {
        const json_t *edge =
            row_item(picture->answer, "edges", json_integer_value(json_array_get(edges, i)));

        if (edge)
            picture->lit_edges[row_number(edge, "id")] =
                picture->lit_nodes[row_number(edge, "from")] =
                    picture->lit_nodes[row_number(edge, "to")] = TRUE;
    }
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_graph_view_mark(FaganGraphView *self, int node)
{
    const Point sight = sight_of(self);

    self->picture.current =
        self->picture.layout && node < (int)self->picture.layout->boxes->len ? node : -1;
    const GraphBox *box = self->picture.current >= 0 ? box_at(self, node) : NULL;
    if (box && (fabs(box->centre.x - self->centre.x) > (sight.x - box->size.x) / 2 ||
                fabs(box->centre.y - self->centre.y) > (sight.y - box->size.y) / 2))
        move_to(self, box->centre);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void fagan_graph_view_mark_line(FaganGraphView *self, int line)
{
    int found = -1;

    for (int i = (int)row_count(self->picture.answer, "nodes") - 1; i >= 0; i--) {
        const json_t *node = row_item(self->picture.answer, "nodes", i);
        if (row_number(node, "line") <= line && line <= row_number(node, "last_line") &&
            (found < 0 || found != self->picture.current))
            found = i;
    }
    fagan_graph_view_mark(self, found);
}

void fagan_graph_view_zoom(FaganGraphView *self, double factor)
{
    if (!self->picture.layout)
        return;
    self->scale =
        factor > 0 ? CLAMP(self->scale * factor, LEAST_SCALE, MOST_SCALE) : scale_of_whole(self);
    self->placed = TRUE;
    place(self);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height, gpointer unused)
{
    const FaganGraphView *self = FAGAN_GRAPH_VIEW(area);

    cairo_translate(cairo, width / 2.0, height / 2.0);
    cairo_scale(cairo, self->scale, self->scale);
    cairo_translate(cairo, -self->centre.x, -self->centre.y);
    if (self->picture.layout)
        picture_paint(&self->picture, GTK_WIDGET(area), cairo);
}

static int node_at(FaganGraphView *self, double x, double y)
{
    const Point sight = sight_of(self);
    const Point at = {self->centre.x - sight.x / 2 + x / self->scale,
                      self->centre.y - sight.y / 2 + y / self->scale};

    for (int i = 0; self->picture.layout && i < (int)self->picture.layout->boxes->len; i++) {
        const GraphBox *box = box_at(self, i);
        if (fabs(at.x - box->centre.x) <= box->size.x / 2 &&
            fabs(at.y - box->centre.y) <= box->size.y / 2)
            return i;
    }
    return -1;
}

static void pick(FaganGraphView *self, int node)
{
    if (!row_item(self->picture.answer, "nodes", node))
        return;
    fagan_graph_view_mark(self, node);
    g_signal_emit_by_name(self, "picked", node);
}

static void on_drag_begun(FaganGraphView *self, double x, double y)
{
    self->dragged_from = self->centre;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    pick(self, node_at(self, x, y));
}

static void on_dragged(FaganGraphView *self, double x, double y)
{
    self->placed = TRUE;
    move_to(self, (Point){self->dragged_from.x - x / self->scale,
                          self->dragged_from.y - y / self->scale});
}

static gboolean on_scrolled(FaganGraphView *self, double x, double y, GtkEventController *wheel)
{
    const GdkModifierType keys = gtk_event_controller_get_current_event_state(wheel);
    const double step = (gtk_event_controller_scroll_get_unit(GTK_EVENT_CONTROLLER_SCROLL(wheel)) ==
                                 GDK_SCROLL_UNIT_WHEEL
                             ? WHEEL_STEP
                             : 1) /
                        self->scale;
    const Point way = keys & GDK_SHIFT_MASK ? (Point){y, x} : (Point){x, y};

    self->placed = TRUE;
    if (keys & GDK_CONTROL_MASK)
        fagan_graph_view_zoom(self, pow(ZOOM_STEP, -y * step * self->scale / WHEEL_STEP));
    else
        move_to(self, (Point){self->centre.x + way.x * step, self->centre.y + way.y * step});
    return TRUE;
}

static gboolean on_key(FaganGraphView *self, guint keyval)
{
    if (keyval == GDK_KEY_Down || keyval == GDK_KEY_Up)
        pick(self, self->picture.current + (keyval == GDK_KEY_Down ? 1 : -1));
    else if (keyval == GDK_KEY_plus || keyval == GDK_KEY_equal || keyval == GDK_KEY_minus)
        fagan_graph_view_zoom(self, keyval == GDK_KEY_minus ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (keyval == GDK_KEY_0)
        fagan_graph_view_zoom(self, 0);
    else
        return FALSE;
    return TRUE;
}

static gboolean on_tooltip(FaganGraphView *self, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
    const json_t *node = row_item(self->picture.answer, "nodes",
                                  by_keyboard ? self->picture.current : node_at(self, x, y));
    g_autofree char *text =
        g_strdup_printf(*row_text(node, "macro") ? _("%s\nfrom the macro %s") : "%s%s",
                        row_text(node, "text"), row_text(node, "macro"));

    gtk_tooltip_set_text(tooltip, text);
    return node != NULL;
}

static void fagan_graph_view_finalize(GObject *object)
{
    clear(FAGAN_GRAPH_VIEW(object));
    G_OBJECT_CLASS(fagan_graph_view_parent_class)->finalize(object);
}

static void fagan_graph_view_class_init(FaganGraphViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_graph_view_finalize;
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("picked", FAGAN_TYPE_GRAPH_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT);
}

static void fagan_graph_view_init(FaganGraphView *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    GtkEventController *keys = gtk_event_controller_key_new();

    self->scale = 1;
    self->picture.current = -1;
    g_object_set(self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    g_signal_connect(self, "resize", G_CALLBACK(place), NULL);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begun), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), self);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(on_scrolled), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(drag));
    gtk_widget_add_controller(widget, wheel);
    gtk_widget_add_controller(widget, keys);
}
