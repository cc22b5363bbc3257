#include "preparation/timer.h"

#include "inspection/error.h"
#include "inspection/stopwatch.h"
#include "inspection/wording.h"
#include "preparation/forms.h"
#include "project/preparation.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { TICK_SECONDS = 5 };

struct _FaganTimer {
    AdwBin parent;
    GtkButton *pause;
    GtkButton *time;
    GtkLabel *state;

    FaganSession *session;
    Request *about; /* whose time it is, in which inspection; NULL while nobody prepares */
    gboolean submitted;
    gboolean paused;
    Desk stored; /* only its seconds, with those that are being saved */
    Stopwatch watch;
    graphene_point_t pointer;
    guint tick;
};

G_DEFINE_FINAL_TYPE(FaganTimer, fagan_timer, ADW_TYPE_BIN)

/* It shows minutes, since seconds that tick would hurry the reader. */
static void show(FaganTimer *self)
{
    const gboolean runs = stopwatch_runs(&self->watch, g_get_monotonic_time());
    const char *state = runs ? _("Timing") : _("Idle");
    const char *deed = self->paused ? _("Resume the timer") : _("Pause the timer");
    g_autofree char *time = words_for_minutes(desk_minutes(&self->stored));

    if (self->paused)
        state = _("Paused");
    if (g_strcmp0(time, gtk_button_get_label(self->time)) != 0)
        gtk_button_set_label(self->time, time);
    if (g_str_equal(state, gtk_label_get_text(self->state)))
        return;
    gtk_label_set_text(self->state, state);
    gtk_button_set_icon_name(self->pause, self->paused ? "media-playback-start-symbolic"
                                                       : "media-playback-pause-symbolic");
    widget_name(GTK_WIDGET(self->pause), deed);
}

static gpointer count_time(Project *project, const Job *job, GError **error)
{
    return project_count_time(project, job->request, GPOINTER_TO_INT(job->data), error);
}

/* Someone else may have ended the time for notes, which the page shows anyway. */
static void on_counted(gpointer owner, const Job *job)
{
    FaganTimer *self = owner;

    if (!job->error || g_error_matches(job->error, FAGAN_ERROR, FAGAN_ERROR_PHASE))
        return;
    g_autofree char *text = g_strdup_printf(_("The timer is paused. %s"), job->error->message);
    self->paused = TRUE;
    self->watch = (Stopwatch){0};
    fagan_session_tell(self->session, text);
    show(self);
}

static gboolean save(gpointer data)
{
    FaganTimer *self = data;
    const int seconds = stopwatch_take(&self->watch);

    self->stored.seconds += seconds;
    if (seconds > 0 && self->about)
        fagan_session_write(self->session, &(Job){.work = count_time,
                                                  .free_result = (GDestroyNotify)desk_free,
                                                  .request = self->about,
                                                  .data = GINT_TO_POINTER(seconds),
                                                  .reply = on_counted,
                                                  .owner = self});
    show(self);
    return G_SOURCE_CONTINUE;
}

static void stop(FaganTimer *self)
{
    stopwatch_stop(&self->watch, g_get_monotonic_time());
    save(self);
}

static void wake(FaganTimer *self)
{
    const gint64 now = g_get_monotonic_time();
    const gboolean ran = stopwatch_runs(&self->watch, now);

    if (!self->about || self->paused || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    stopwatch_touch(&self->watch, now);
    if (!ran)
        show(self);
}

static gboolean on_event(FaganTimer *self, GdkEvent *event)
{
    const GdkEventType type = gdk_event_get_event_type(event);
    double x = 0;
    double y = 0;

    /* GTK makes up a motion whenever something is laid out under a pointer that rests. */
    if (type == GDK_MOTION_NOTIFY && gdk_event_get_position(event, &x, &y)) {
        if (graphene_point_equal(&self->pointer, &GRAPHENE_POINT_INIT(x, y)))
            return FALSE;
        self->pointer = GRAPHENE_POINT_INIT(x, y);
    }
    if (type == GDK_MOTION_NOTIFY || type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS ||
        type == GDK_SCROLL || type == GDK_TOUCH_BEGIN)
        wake(self);
    return FALSE;
}

void fagan_timer_toggle(FaganTimer *self)
{
    self->paused = !self->paused;
    stop(self);
    wake(self);
}

static void correct(FaganTimer *self)
{
    stop(self);
    g_autofree char *minutes = g_strdup_printf("%d", desk_minutes(&self->stored));
    FaganForm *form = step_form_new(self, self->session,
                                    (Purpose){_("Correct the Timer"), _("Set"), project_set_timer});
    g_autofree char *why =
        g_strdup_printf(_("The timer leaves out any gap of over %d minutes "
                          "without a key or the pointer, such as time on paper."),
                        IDLE_MINUTES);

    fagan_form_add_text(form, why, NULL);
    fagan_form_add_entry(
        form, &(Field){.label = _("Minutes"), .slot = SLOT(minutes), .initial = minutes});
    fagan_form_present(form);
}

void fagan_timer_show(FaganTimer *self, const Record *record, const Desk *desk)
{
    const Request now = fagan_session_request(self->session);
    const gboolean prepares =
        desk_is_open(record->inspection) && fagan_session_permits(self->session, ACT_NOTE, NULL);
    const gboolean submitted = record->viewer && record->viewer->submitted;
    const gboolean same = self->about && prepares && submitted == self->submitted &&
                          g_str_equal(self->about->inspection, now.inspection) &&
                          g_str_equal(self->about->actor, now.actor);

    gtk_widget_set_visible(GTK_WIDGET(self), prepares);
    self->stored.seconds = desk->seconds;
    if (!same) {
        g_clear_pointer(&self->about, request_free);
        self->about = prepares ? request_copy(&now) : NULL;
        self->paused = self->submitted = submitted; /* looking back is not preparing */
        self->watch = (Stopwatch){0};
        wake(self);
    }
    show(self);
}

void fagan_timer_watch(FaganTimer *self, FaganSession *session, GtkWidget *workplace)
{
    GtkEventController *events = gtk_event_controller_legacy_new();

    self->session = session;
    gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
    g_signal_connect_object(events, "event", G_CALLBACK(on_event), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(workplace, events);
    g_signal_connect_object(session, "leaving", G_CALLBACK(stop), self, G_CONNECT_SWAPPED);
}

static void on_map(FaganTimer *self)
{
    self->tick = g_timeout_add_seconds(TICK_SECONDS, save, self);
    wake(self);
}

static void on_unmap(FaganTimer *self)
{
    g_clear_handle_id(&self->tick, g_source_remove);
    stop(self);
}

static void fagan_timer_finalize(GObject *object)
{
    g_clear_pointer(&FAGAN_TIMER(object)->about, request_free);
    G_OBJECT_CLASS(fagan_timer_parent_class)->finalize(object);
}

static void fagan_timer_class_init(FaganTimerClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_timer_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "preparation/timer.ui");
    gtk_widget_class_bind_template_child(widget, FaganTimer, pause);
    gtk_widget_class_bind_template_child(widget, FaganTimer, time);
    gtk_widget_class_bind_template_child(widget, FaganTimer, state);
    gtk_widget_class_bind_template_callback(widget, correct);
    gtk_widget_class_bind_template_callback(widget, fagan_timer_toggle);
    gtk_widget_class_bind_template_callback(widget, on_map);
    gtk_widget_class_bind_template_callback(widget, on_unmap);
}

static void fagan_timer_init(FaganTimer *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
