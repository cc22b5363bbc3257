#include "calendar/month-grid.h"

#include "inspection/when.h"
#include "inspection/wording.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { WEEK = 7, N_CELLS = 6 * WEEK, LINES_A_CELL = 3 };

struct _FaganMonthGrid {
    GtkBox parent;
    GtkWidget *cells[N_CELLS];
    GPtrArray *days[N_CELLS]; /* Event, borrowed from `events` */
    GPtrArray *events;
    GDate selected;
};

G_DEFINE_FINAL_TYPE(FaganMonthGrid, fagan_month_grid, GTK_TYPE_BOX)

static GDate today(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();

    return day_of(now);
}

static GDate days_after(GDate day, int days)
{
    g_date_set_julian(&day, g_date_get_julian(&day) + days);
    return day;
}

GDate fagan_month_grid_first_day(FaganMonthGrid *self)
{
    GDate first = self->selected;

    g_date_set_day(&first, 1);
    return days_after(first, G_DATE_MONDAY - (int)g_date_get_weekday(&first));
}

GDate fagan_month_grid_selected(FaganMonthGrid *self)
{
    return self->selected;
}

static int selected_cell(FaganMonthGrid *self)
{
    const GDate first = fagan_month_grid_first_day(self);

    return g_date_days_between(&first, &self->selected);
}

const GPtrArray *fagan_month_grid_agenda(FaganMonthGrid *self)
{
    return self->days[selected_cell(self)];
}

static GtkWidget *chip_new(const char *text, gboolean clash, const char *style)
{
    GtkWidget *chip = g_object_new(GTK_TYPE_BOX, "spacing", 3, "css-classes",
                                   (const char *[]){"chip", style, NULL}, NULL);

    if (clash)
        gtk_box_append(GTK_BOX(chip),
                       g_object_new(GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                    "pixel-size", 12, NULL));
    gtk_box_append(GTK_BOX(chip),
                   g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "single-line-mode",
                                TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                                "hexpand", TRUE, NULL));
    return chip;
}

static GtkWidget *event_chip_new(const Event *event, GTimeZone *zone)
{
    g_autofree char *hours = event_hours(event, zone);
    g_autofree char *text =
        g_strdup_printf("%.5s %s%s", hours ? hours : _("Due:"),
                        event->kind == EVENT_OVERVIEW ? _("Overview: ") : "", event->title);
    GtkWidget *chip =
        chip_new(text, event->clashes != NULL, term_name(&event_kind_terms, event->kind));

    if (event->expected->len == 0)
        gtk_widget_add_css_class(chip, "over");
    return chip;
}

static void set_class(GtkWidget *widget, const char *style, gboolean has)
{
    (has ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

static gboolean has_clash(const GPtrArray *events, guint from)
{
    for (guint i = from; i < events->len; i++) {
        if (((const Event *)events->pdata[i])->clashes)
            return TRUE;
    }
    return FALSE;
}

static void name_cell(GtkWidget *cell, const GDate *day, gboolean is_today, const GPtrArray *events)
{
    g_autofree char *date = words_for_date(day);
    g_autoptr(GString) name = g_string_new(date);

    g_string_append(name, is_today ? _(", today") : "");
    if (events->len)
        g_string_append_printf(name, ngettext(", %u event%s", ", %u events%s", events->len),
                               events->len, has_clash(events, 0) ? _(", with a clash") : "");
    widget_name(cell, name->str);
}

static void fill_cell(FaganMonthGrid *self, int index, GDate day, GTimeZone *zone)
{
    const GPtrArray *events = self->days[index];
    const guint shown = events->len > LINES_A_CELL ? LINES_A_CELL - 1 : events->len;
    const GDate now = today();
    const gboolean is_today = g_date_compare(&day, &now) == 0;
    GtkWidget *cell = self->cells[index];
    GtkBox *lines = GTK_BOX(gtk_button_get_child(GTK_BUTTON(cell)));
    g_autofree char *number =
        g_strdup_printf("%d %.3s", g_date_get_day(&day),
                        g_date_get_day(&day) == 1 ? month_name(g_date_get_month(&day)) : "");
    g_autofree char *more = g_strdup_printf(_("%u more"), events->len - shown);

    box_empty(lines);
    gtk_box_append(lines, g_object_new(GTK_TYPE_LABEL, "label", g_strchomp(number), "halign",
                                       GTK_ALIGN_START, "css-classes",
                                       (const char *[]){"number", NULL}, NULL));
    for (guint i = 0; i < shown; i++)
        gtk_box_append(lines, event_chip_new(events->pdata[i], zone));
    if (shown < events->len)
        gtk_box_append(lines, chip_new(more, has_clash(events, shown), NULL));
    set_class(cell, "today", is_today);
    set_class(cell, "outside", g_date_get_month(&day) != g_date_get_month(&self->selected));
    name_cell(cell, &day, is_today, events);
}

static void fill_cells(FaganMonthGrid *self)
{
    const GDate first = fagan_month_grid_first_day(self);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autoptr(GHashTable) by_day = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (int i = 0; i < N_CELLS; i++) {
        const GDate day = days_after(first, i);
        g_ptr_array_set_size(self->days[i], 0);
        g_hash_table_insert(by_day, day_format(&day), self->days[i]);
    }
    for (guint i = 0; i < self->events->len; i++) {
        g_autofree char *day = event_day(self->events->pdata[i], zone);
        GPtrArray *events = g_hash_table_lookup(by_day, day);
        if (events)
            g_ptr_array_add(events, self->events->pdata[i]);
    }
    for (int i = 0; i < N_CELLS; i++)
        fill_cell(self, i, days_after(first, i), zone);
}

/* Only the selected day takes the focus, which follows it. */
static void show_selection(FaganMonthGrid *self)
{
    const int selected = selected_cell(self);

    gtk_widget_set_focusable(self->cells[selected], TRUE);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(self->cells[selected]);
    for (int i = 0; i < N_CELLS; i++) {
        gtk_widget_set_focusable(self->cells[i], i == selected);
        set_class(self->cells[i], "selected", i == selected);
    }
}

void fagan_month_grid_show(FaganMonthGrid *self, GPtrArray *events)
{
    g_ptr_array_ref(events);
    g_ptr_array_unref(self->events);
    self->events = events;
    fill_cells(self);
}

void fagan_month_grid_select(FaganMonthGrid *self, GDate day)
{
    const GDate former = self->selected;

    if (g_date_get_year(&day) <= FIRST_YEAR || g_date_get_year(&day) > LAST_YEAR)
        return;
    self->selected = day;
    if (g_date_get_month(&day) != g_date_get_month(&former) ||
        g_date_get_year(&day) != g_date_get_year(&former))
        fill_cells(self);
    show_selection(self);
    g_signal_emit_by_name(self, "moved");
}

void fagan_month_grid_go_to_today(FaganMonthGrid *self)
{
    fagan_month_grid_select(self, today());
}

void fagan_month_grid_turn(FaganMonthGrid *self, int months)
{
    GDate day = self->selected;

    (months < 0 ? g_date_subtract_months : g_date_add_months)(&day, ABS(months));
    fagan_month_grid_select(self, day);
}

static void on_clicked(FaganMonthGrid *self, GtkWidget *cell)
{
    int index = 0;

    while (self->cells[index] != cell)
        index++;
    if (index == selected_cell(self)) {
        g_signal_emit_by_name(self, "activated");
        return;
    }
    fagan_month_grid_select(self, days_after(fagan_month_grid_first_day(self), index));
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static gboolean move(GtkWidget *widget, GVariant *distance, gpointer data)
{
    FaganMonthGrid *self = FAGAN_MONTH_GRID(widget);
    int days = 0;
    int months = 0;

    g_variant_get(distance, "(ii)", &days, &months);
    if (months)
        fagan_month_grid_turn(self, months);
    else
        fagan_month_grid_select(self, days ? days_after(self->selected, days) : today());
    return TRUE;
}

static gboolean grab_focus(GtkWidget *widget)
{
    FaganMonthGrid *self = FAGAN_MONTH_GRID(widget);

    return gtk_widget_grab_focus(self->cells[selected_cell(self)]);
}

static void fagan_month_grid_finalize(GObject *object)
{
    FaganMonthGrid *self = FAGAN_MONTH_GRID(object);

    for (int i = 0; i < N_CELLS; i++)
        g_ptr_array_unref(self->days[i]);
    g_ptr_array_unref(self->events);
    G_OBJECT_CLASS(fagan_month_grid_parent_class)->finalize(object);
}

static void fagan_month_grid_class_init(FaganMonthGridClass *class)
{
    static const struct {
        guint key;
        int days, months; /* neither is today */
    } keys[] = {{GDK_KEY_Left, -1, 0},   {GDK_KEY_Right, 1, 0},    {GDK_KEY_Up, -WEEK, 0},
                {GDK_KEY_Down, WEEK, 0}, {GDK_KEY_Page_Up, 0, -1}, {GDK_KEY_Page_Down, 0, 1},
                {GDK_KEY_Home, 0, 0}};
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_month_grid_finalize;
    widget->grab_focus = grab_focus;
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        gtk_widget_class_add_binding(widget, keys[i].key, 0, move, "(ii)", keys[i].days,
                                     keys[i].months);
    g_signal_new("moved", FAGAN_TYPE_MONTH_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("activated", FAGAN_TYPE_MONTH_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void fagan_month_grid_init(FaganMonthGrid *self)
{
    GtkBox *weekdays = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-homogeneous", TRUE, "column-homogeneous", TRUE,
                                 "vexpand", TRUE, NULL);

    self->events = events_new();
    self->selected = today();
    for (int weekday = 1; weekday <= WEEK; weekday++) {
        g_autofree char *name = g_strndup(weekday_name(weekday), 3);
        gtk_box_append(weekdays, label_new(name, "weekday"));
    }
    for (int i = 0; i < N_CELLS; i++) {
        self->days[i] = g_ptr_array_new();
        self->cells[i] = g_object_new(
            GTK_TYPE_BUTTON, "child", gtk_box_new(GTK_ORIENTATION_VERTICAL, 2), "css-classes",
            (const char *[]){"day", i % WEEK > 4 ? "weekend" : NULL, NULL}, NULL);
        gtk_grid_attach(grid, self->cells[i], i % WEEK, i / WEEK, 1, 1);
        g_signal_connect_swapped(self->cells[i], "clicked", G_CALLBACK(on_clicked), self);
    }
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "month");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(weekdays));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(grid));
    fill_cells(self);
    show_selection(self);
}
