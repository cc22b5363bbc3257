#include "calendar/calendar-page.h"

#include "calendar/booking.h"
#include "calendar/month-grid.h"
#include "inspection/person.h"
#include "inspection/when.h"
#include "inspection/wording.h"
#include "project/calendar.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

#define FAGAN_TYPE_CALENDAR_PAGE (fagan_calendar_page_get_type())
G_DECLARE_FINAL_TYPE(FaganCalendarPage, fagan_calendar_page, FAGAN, CALENDAR_PAGE, AdwBin)

enum { MOST_IN_AGENDA = 30 };

struct _FaganCalendarPage {
    AdwBin parent;
    AdwWindowTitle *title;
    FaganMonthGrid *month;
    GtkLabel *day;
    GtkLabel *problem;
    GtkBox *agenda;

    FaganSession *session;
    GPtrArray *events; /* from the day `since` on */
    char *since;
};

G_DEFINE_FINAL_TYPE(FaganCalendarPage, fagan_calendar_page, ADW_TYPE_BIN)

/* A button lasts no longer than its event. */
static const Event *event_of(GtkButton *button)
{
    return g_object_get_data(G_OBJECT(button), "event");
}

static void open_event(FaganCalendarPage *self, GtkButton *button)
{
    const Event *event = event_of(button);

    fagan_session_show(self->session, event->inspection,
                       event->practice ? term_name(&role_terms, ROLE_MODERATOR) : NULL);
}

static void invite(FaganCalendarPage *self, GtkButton *button)
{
    g_autofree char *number = g_strdup_printf("%d", event_of(button)->number);

    save_invitation(self, self->session,
                    &(Request){.inspection = event_of(button)->inspection, .booking = number});
}

static GDate day_here(const Event *event)
{
    g_autoptr(GDateTime) time =
        (event->kind == EVENT_DUE ? g_date_time_new_from_unix_utc
                                  : g_date_time_new_from_unix_local)(event->starts);
    GDate day = {0};

    g_date_set_dmy(&day, 1, 1, LAST_YEAR); /* for a time beyond the last that can be shown */
    return time ? day_of(time) : day;
}

static void go_to_event(FaganCalendarPage *self, GtkButton *button)
{
    const GDate day = day_here(event_of(button));

    gtk_widget_grab_focus(GTK_WIDGET(self->month));
    fagan_month_grid_select(self->month, day);
}

static void add_button(FaganCalendarPage *self, GtkBox *box, const char *label, const Event *event,
                       void (*clicked)(FaganCalendarPage *self, GtkButton *button))
{
    GtkWidget *button = gtk_button_new_with_label(label);

    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   event->title, -1);
    g_object_set_data(G_OBJECT(button), "event", (gpointer)event);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(clicked), self);
    gtk_box_append(box, button);
}

static char *describe_people(const Event *event)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < event->expected->len; i++)
        g_ptr_array_add(names, person_name(g_array_index(event->expected, Attendee, i).person));
    return names->len ? words_for_list(names) : g_strdup(_("The inspection has moved on."));
}

static GtkWidget *event_card_new(FaganCalendarPage *self, const Event *event)
{
    GtkBox *card = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
    GtkBox *top = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
    GtkBox *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);
    GtkWidget *badge = gtk_label_new(NULL);
    g_autoptr(GTimeZone) zone = g_time_zone_new_local();
    g_autofree char *hours = event_hours(event, zone);
    g_autofree char *people = describe_people(event);

    badge_show(GTK_LABEL(badge), term_words(&event_kind_terms, event->kind),
               term_name(&event_kind_terms, event->kind));
    gtk_box_append(top, badge);
    gtk_box_append(top, gtk_label_new(hours));
    gtk_box_append(card, GTK_WIDGET(top));
    gtk_box_append(card, label_new(event->title, "heading"));
    if (event->venue)
        gtk_box_append(card, label_new(event->venue, NULL));
    gtk_box_append(card, label_new(people, "aside"));
    if (event->clashes)
        gtk_box_append(card, label_new(event->clashes, "notice"));
    add_button(self, buttons, _("Open"), event, open_event);
    if (event->kind != EVENT_DUE)
        add_button(self, buttons, _("Save Invitation…"), event, invite);
    gtk_box_append(card, GTK_WIDGET(buttons));
    gtk_widget_add_css_class(GTK_WIDGET(card), "card");
    return GTK_WIDGET(card);
}

static void show_what_comes(FaganCalendarPage *self, const GDate *selected)
{
    for (guint i = 0; i < self->events->len; i++) {
        const GDate day = day_here(self->events->pdata[i]);
        if (g_date_compare(&day, selected) <= 0)
            continue;
        g_autofree char *label =
            g_strdup_printf(_("Next: %d %s %d"), g_date_get_day(&day),
                            month_name(g_date_get_month(&day)), g_date_get_year(&day));
        gtk_box_append(self->agenda, label_new(_("Nothing on this day."), "dim-label"));
        add_button(self, self->agenda, label, self->events->pdata[i], go_to_event);
        return;
    }
    gtk_box_append(self->agenda,
                   label_new(_("Nothing on this day, or after it. A moderator books a "
                               "meeting from the inspection's menu."),
                             "dim-label"));
}

static void show_agenda(FaganCalendarPage *self)
{
    const GDate day = fagan_month_grid_selected(self->month);
    const GPtrArray *events = fagan_month_grid_agenda(self->month);
    g_autofree char *date = words_for_date(&day);
    g_autofree char *month =
        g_strdup_printf("%s %d", month_name(g_date_get_month(&day)), g_date_get_year(&day));

    adw_window_title_set_title(self->title, month);
    gtk_label_set_text(self->day, date);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->agenda)))
        gtk_widget_grab_focus(GTK_WIDGET(self->month));
    box_empty(self->agenda);
    for (guint i = 0; i < MIN(events->len, MOST_IN_AGENDA); i++)
        gtk_box_append(self->agenda, event_card_new(self, events->pdata[i]));
    if (events->len == 0)
        show_what_comes(self, &day);
    if (events->len > MOST_IN_AGENDA) {
        g_autofree char *more = g_strdup_printf(_("And %u more, which “fagan calendar” lists."),
                                                events->len - MOST_IN_AGENDA);
        gtk_box_append(self->agenda, label_new(more, "dim-label"));
    }
}

static gpointer read_events(Project *project, const Job *job, GError **error)
{
    return project_calendar(project, job->request, error);
}

static void on_events(gpointer owner, const Job *job)
{
    FaganCalendarPage *self = owner;

    g_ptr_array_unref(self->events);
    self->events = job->result ? g_ptr_array_ref(job->result) : events_new();
    label_show(self->problem, job->error ? job->error->message : NULL);
    fagan_month_grid_show(self->month, self->events);
    show_agenda(self);
}

static void refresh(FaganCalendarPage *self)
{
    const GDate first = fagan_month_grid_first_day(self->month);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    g_free(self->since);
    self->since = day_format(&first);
    fagan_session_read(self->session, &(Job){.work = read_events,
                                             .free_result = (GDestroyNotify)g_ptr_array_unref,
                                             .request = &(Request){.since = self->since},
                                             .reply = on_events,
                                             .owner = self});
}

static void on_moved(FaganCalendarPage *self)
{
    const GDate first = fagan_month_grid_first_day(self->month);
    g_autofree char *since = day_format(&first);

    show_agenda(self);
    if (g_strcmp0(since, self->since) < 0)
        refresh(self);
}

static void enter_agenda(FaganCalendarPage *self)
{
    gtk_widget_child_focus(GTK_WIDGET(self->agenda), GTK_DIR_TAB_FORWARD);
}

static gboolean leave_agenda(GtkWidget *page, GVariant *arguments, gpointer data)
{
    return gtk_widget_grab_focus(GTK_WIDGET(FAGAN_CALENDAR_PAGE(page)->month));
}

static void turn_back(FaganCalendarPage *self)
{
    fagan_month_grid_turn(self->month, -1);
}

static void turn_on(FaganCalendarPage *self)
{
    fagan_month_grid_turn(self->month, 1);
}

GtkWidget *fagan_calendar_page_new(FaganSession *session)
{
    FaganCalendarPage *self = g_object_new(FAGAN_TYPE_CALENDAR_PAGE, NULL);

    self->session = session;
    page_set_lead(self, self->month);
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void fagan_calendar_page_finalize(GObject *object)
{
    g_ptr_array_unref(FAGAN_CALENDAR_PAGE(object)->events);
    g_free(FAGAN_CALENDAR_PAGE(object)->since);
    G_OBJECT_CLASS(fagan_calendar_page_parent_class)->finalize(object);
}

static void fagan_calendar_page_class_init(FaganCalendarPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_calendar_page_finalize;
    g_type_ensure(FAGAN_TYPE_MONTH_GRID);
    gtk_widget_class_add_binding(widget, GDK_KEY_Escape, 0, leave_agenda, NULL);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "calendar/calendar-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganCalendarPage, title);
    gtk_widget_class_bind_template_child(widget, FaganCalendarPage, month);
    gtk_widget_class_bind_template_child(widget, FaganCalendarPage, day);
    gtk_widget_class_bind_template_child(widget, FaganCalendarPage, problem);
    gtk_widget_class_bind_template_child(widget, FaganCalendarPage, agenda);
    gtk_widget_class_bind_template_callback(widget, on_moved);
    gtk_widget_class_bind_template_callback(widget, enter_agenda);
    gtk_widget_class_bind_template_callback(widget, turn_back);
    gtk_widget_class_bind_template_callback(widget, turn_on);
    gtk_widget_class_bind_template_callback(widget, fagan_month_grid_go_to_today);
}

static void fagan_calendar_page_init(FaganCalendarPage *self)
{
    self->events = events_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
