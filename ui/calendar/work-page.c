#include "calendar/work-page.h"

#include "inspection/person.h"
#include "inspection/when.h"
#include "project/calendar.h"
#include "widgets/card-list.h"
#include "widgets/offers.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

#define FAGAN_TYPE_WORK_PAGE (fagan_work_page_get_type())
G_DECLARE_FINAL_TYPE(FaganWorkPage, fagan_work_page, FAGAN, WORK_PAGE, AdwBin)

enum { REFRESH_SECONDS = 60 }; /* the clock alone can make a duty overdue */

struct _FaganWorkPage {
    AdwBin parent;
    AdwWindowTitle *title;
    GtkMenuButton *whose;
    GMenu *people;
    FaganCardList *list;
    AdwStatusPage *nothing;

    FaganSession *session;
    char *person; /* NULL for git's user */
    guint timer;
};

G_DEFINE_FINAL_TYPE(FaganWorkPage, fagan_work_page, ADW_TYPE_BIN)

/* "By Monday 1 March 2027, 10:00" */
static char *describe_due(const Duty *duty)
{
    g_autofree char *due = duty_due_here(duty);
    g_auto(GStrv) parts = g_strsplit(due ? due : "", " ", 2);

    if (!parts[0])
        return g_strdup(_("No date is set"));
    g_autofree char *day = when_say_day(parts[0]);
    g_autofree char *when = g_strjoin(", ", day, parts[1], NULL);
    return g_strdup_printf(duty->booking ? "%s" : _("By %s"), when);
}

static void add_duty(FaganCardList *list, const Duty *duty, const char *today)
{
    g_autofree char *id = g_strdup_printf("%s %d", duty->inspection, duty->booking);
    g_autofree char *when = duty_due_here(duty);
    g_autofree char *due = describe_due(duty);
    g_autofree char *task = g_strconcat(duty->task, duty->venue ? ": " : NULL, duty->venue, NULL);
    Card card = {.id = id,
                 .badge = duty->booking ? _("Booked") : _("To do"),
                 .badge_style = duty->booking ? NULL : "busy",
                 .heading = duty->title,
                 .state = due,
                 .text = task,
                 .footer = duty->clashes};

    *task = g_ascii_toupper(*task);
    if (duty->overdue || duty->clashes) {
        card.badge = duty->overdue ? _("Overdue") : _("Clash");
        card.badge_style = "major";
    } else if (when && g_str_has_prefix(when, today)) {
        card.badge = _("Today");
        card.badge_style = "minor";
    }
    fagan_card_list_add(list, &card);
}

static gpointer read_work(Project *project, const Job *job, GError **error)
{
    return project_work(project, job->request, error);
}

static void on_work(gpointer owner, const Job *job)
{
    FaganWorkPage *self = owner;
    const GPtrArray *duties = job->result;
    const char *person = job->request->actor;
    const char *user = fagan_session_overview(self->session)->user;
    const gboolean some = duties && duties->len > 0;
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *today = g_date_time_format(now, "%F");

    adw_window_title_set_title(self->title, person ? _("Their Work") : _("My Work"));
    adw_window_title_set_subtitle(self->title, person ? person : user ? user : "");
    for (guint i = 0; some && i < duties->len; i++)
        add_duty(self->list, duties->pdata[i], today);
    fagan_card_list_show(self->list);
    gtk_widget_set_visible(GTK_WIDGET(self->list), some);
    gtk_widget_set_visible(GTK_WIDGET(self->nothing), !some);
    adw_status_page_set_icon_name(self->nothing,
                                  duties ? "object-select-symbolic" : "dialog-warning-symbolic");
    if (duties)
        status_page_show(
            self->nothing, _("Nothing Is Waiting"),
            _("Code to read, meetings to attend and fixes to make or verify will be listed here. "
              "On a shared computer, choose a name under Whose Work."));
    else if (!person && !user)
        status_page_show(
            self->nothing, _("Who Are You?"),
            _("Set git's user.name and user.email, or choose a name under Whose Work."));
    else
        status_page_show(self->nothing, _("The Records Cannot Be Read"), job->error->message);
}

static gpointer read_people(Project *project, const Job *job, GError **error)
{
    return project_people_at_work(project, error);
}

static void on_people(gpointer owner, const Job *job)
{
    FaganWorkPage *self = owner;
    const GPtrArray *people = job->result;
    const char *user = fagan_session_overview(self->session)->user;

    if (gtk_widget_get_visible(GTK_WIDGET(gtk_menu_button_get_popover(self->whose))))
        return;
    g_menu_remove_all(self->people);
    menu_add_choice(self->people, _("Mine"), "work.show", "");
    for (guint i = 0; people && i < people->len; i++) {
        if (!user || !person_same(user, people->pdata[i]))
            menu_add_choice(self->people, people->pdata[i], "work.show", people->pdata[i]);
    }
}

static gboolean refresh(gpointer page)
{
    FaganWorkPage *self = page;
    Job job = {.work = read_work,
               .free_result = (GDestroyNotify)g_ptr_array_unref,
               .request = &(Request){.actor = self->person},
               .reply = on_work,
               .owner = self};

    if (gtk_widget_get_mapped(page)) {
        fagan_session_read(self->session, &job);
        job.work = read_people;
        job.reply = on_people;
        fagan_session_read(self->session, &job);
    }
    return G_SOURCE_CONTINUE;
}

static void show_person(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganWorkPage *self = FAGAN_WORK_PAGE(widget);
    const char *person = g_variant_get_string(parameter, NULL);

    g_free(self->person);
    self->person = *person ? g_strdup(person) : NULL;
    refresh(self);
}

static void open_duty(FaganWorkPage *self, const char *card)
{
    g_autofree char *inspection = g_strndup(card, strcspn(card, " "));

    fagan_session_show(self->session, inspection, self->person);
}

GtkWidget *fagan_work_page_new(FaganSession *session)
{
    FaganWorkPage *self = g_object_new(FAGAN_TYPE_WORK_PAGE, NULL);

    self->session = session;
    self->timer = g_timeout_add_seconds(REFRESH_SECONDS, refresh, self);
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void fagan_work_page_finalize(GObject *object)
{
    g_source_remove(FAGAN_WORK_PAGE(object)->timer);
    g_free(FAGAN_WORK_PAGE(object)->person);
    G_OBJECT_CLASS(fagan_work_page_parent_class)->finalize(object);
}

static void fagan_work_page_class_init(FaganWorkPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_work_page_finalize;
    g_type_ensure(FAGAN_TYPE_CARD_LIST);
    gtk_widget_class_install_action(widget, "work.show", "s", show_person);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "calendar/work-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganWorkPage, title);
    gtk_widget_class_bind_template_child(widget, FaganWorkPage, whose);
    gtk_widget_class_bind_template_child(widget, FaganWorkPage, people);
    gtk_widget_class_bind_template_child(widget, FaganWorkPage, list);
    gtk_widget_class_bind_template_child(widget, FaganWorkPage, nothing);
    gtk_widget_class_bind_template_callback(widget, open_duty);
}

static void fagan_work_page_init(FaganWorkPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name(GTK_WIDGET(self->whose), _("Whose Work"));
    fagan_card_list_describe(self->list, _("Work"), "");
    fagan_card_list_open_on_click(self->list);
}
