#include "priorities/history-bar.h"

#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { UPDATE_MILLISECONDS = 200, STEPS = 1000 };

/* Shared with the thread that reads. */
typedef struct {
    Survey *survey;
    GCancellable *cancellable;
    int done; /* out of STEPS */
} Reading;

struct _FaganHistoryBar {
    AdwBin parent;
    GtkLabel *text;
    GtkProgressBar *progress;
    GtkButton *button;

    FaganSession *session;
    FaganFunctionList *list;
    Reading *reading; /* the latest, while it is under way; its job owns it */
    guint updates;
};

G_DEFINE_FINAL_TYPE(FaganHistoryBar, fagan_history_bar, ADW_TYPE_BIN)

static void reading_free(gpointer data)
{
    Reading *reading = data;

    survey_unref(reading->survey);
    g_object_unref(reading->cancellable);
    g_free(reading);
}

static void note_progress(double fraction, gpointer reading)
{
    g_atomic_int_set(&((Reading *)reading)->done, (int)(fraction * STEPS));
}

static void cancel_too(GCancellable *closing, gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
}

static gpointer read_history(Project *project, const Job *job, GError **error)
{
    Reading *reading = job->data;
    const gulong link =
        g_cancellable_connect(job->cancellable, G_CALLBACK(cancel_too), reading->cancellable, NULL);
    Survey *survey = project_add_history(
        project, reading->survey, &(Progress){reading->cancellable, note_progress, .data = reading},
        error);

    g_cancellable_disconnect(job->cancellable, link);
    return survey;
}

/* With no text, the bar goes. */
static void say(FaganHistoryBar *self, const char *text, const char *button)
{
    gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), self->reading != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->button), button != NULL);
    gtk_button_set_label(self->button, button ? button : "");
    label_show(self->text, text);
}

/* History that is cached is there before the first update, and so shows no bar. */
static gboolean update(gpointer data)
{
    FaganHistoryBar *self = data;
    const int done = g_atomic_int_get(&self->reading->done);

    gtk_progress_bar_set_fraction(self->progress, (double)done / STEPS);
    say(self, _("Reading the history. The order will change."), _("Stop"));
    return G_SOURCE_CONTINUE;
}

static void stop(FaganHistoryBar *self)
{
    if (self->reading)
        g_cancellable_cancel(self->reading->cancellable);
    self->reading = NULL;
    g_clear_handle_id(&self->updates, g_source_remove);
}

static void on_read(gpointer owner, const Job *job)
{
    FaganHistoryBar *self = owner;

    if (job->data != self->reading)
        return;
    stop(self);
    if (job->result)
        fagan_function_list_set_survey(self->list, job->result);
    else
        say(self, job->error->message, _("Try Again"));
}

static void on_surveyed(FaganHistoryBar *self)
{
    Survey *survey = fagan_function_list_survey(self->list);

    stop(self);
    say(self, survey ? survey->history_problem : NULL, NULL);
    if (!survey || survey->traces)
        return;
    self->reading =
        g_memdup2(&(Reading){survey_ref(survey), g_cancellable_new(), 0}, sizeof(Reading));
    self->updates = g_timeout_add(UPDATE_MILLISECONDS, update, self);
    fagan_session_read_at_length(self->session, &(Job){.work = read_history,
                                                       .free_result = (GDestroyNotify)survey_unref,
                                                       .data = self->reading,
                                                       .free_data = reading_free,
                                                       .reply = on_read,
                                                       .owner = self});
}

static void on_button(FaganHistoryBar *self)
{
    if (!self->reading) {
        on_surveyed(self);
        return;
    }
    stop(self);
    say(self, _("Without the history, risk is only complexity for each line."),
        _("Read the History"));
}

GtkWidget *fagan_history_bar_new(FaganSession *session, FaganFunctionList *list)
{
    FaganHistoryBar *self = g_object_new(FAGAN_TYPE_HISTORY_BAR, NULL);

    self->session = session;
    self->list = list;
    g_signal_connect_object(list, "surveyed", G_CALLBACK(on_surveyed), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void fagan_history_bar_finalize(GObject *object)
{
    g_clear_handle_id(&FAGAN_HISTORY_BAR(object)->updates, g_source_remove);
    G_OBJECT_CLASS(fagan_history_bar_parent_class)->finalize(object);
}

static void fagan_history_bar_class_init(FaganHistoryBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_history_bar_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "priorities/history-bar.ui");
    gtk_widget_class_bind_template_child(widget, FaganHistoryBar, text);
    gtk_widget_class_bind_template_child(widget, FaganHistoryBar, progress);
    gtk_widget_class_bind_template_child(widget, FaganHistoryBar, button);
    gtk_widget_class_bind_template_callback(widget, on_button);
}

static void fagan_history_bar_init(FaganHistoryBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
