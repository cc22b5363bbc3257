#include "testing/run-window.h"

#include "inspection/row.h"
#include "project/testing.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static constexpr guint TICK_MILLISECONDS = 100;
static constexpr int WHOLE = 1000;

struct _FaganRunWindow {
    AdwWindow parent;
    GtkWidget *run;
    GtkLabel *refusal;
    GtkWidget *scroller;
    GtkLabel *output;
    GtkWidget *fields;
    GtkEditable *scope;
    GtkEditable *build;
    GtkEditable *test;
    GtkCheckButton *wanted[2]; /* coverage, and mutants */
    GtkEditable *jobs;
    GtkEditable *seconds;
    GtkEditable *megabytes;
    GtkWidget *meter;
    GtkLabel *stage;
    GtkProgressBar *bar;

    FaganSession *session;
    Request *request;
    Worker *worker;
    Progress progress; /* it has a cancellable while a run is under way */
    guint ticking;
    int step; /* in `wanted` */
    gboolean closing;

    /* Written on the worker's thread. */
    const char *_Atomic doing;
    _Atomic int done; /* of WHOLE; or UNSET */
};

G_DEFINE_FINAL_TYPE(FaganRunWindow, fagan_run_window, ADW_TYPE_WINDOW)

static void note_fraction(double fraction, gpointer self)
{
    ((FaganRunWindow *)self)->done = (int)(fraction * WHOLE);
}

static void note_stage(const char *doing, gpointer self)
{
    ((FaganRunWindow *)self)->doing = doing;
    ((FaganRunWindow *)self)->done = UNSET;
}

static gboolean tick(gpointer data)
{
    FaganRunWindow *self = data;
    const int done = self->done;

    gtk_label_set_text(self->stage, self->closing ? _("Stopping…") : self->doing);
    gtk_progress_bar_set_show_text(self->bar, done != UNSET);
    if (done == UNSET)
        gtk_progress_bar_pulse(self->bar);
    else
        gtk_progress_bar_set_fraction(self->bar, (double)done / WHOLE);
    return G_SOURCE_CONTINUE;
}

static void show_running(FaganRunWindow *self, gboolean running)
{
    g_clear_handle_id(&self->ticking, g_source_remove);
    g_clear_object(&self->progress.cancellable);
    if (running) {
        self->progress.cancellable = g_cancellable_new();
        self->ticking = g_timeout_add(TICK_MILLISECONDS, tick, self);
    }
    gtk_widget_set_sensitive(self->fields, !running);
    gtk_widget_set_sensitive(self->run, !running);
    gtk_widget_set_visible(self->meter, running);
}

/* After its first line, it is what a command printed. */
static void show_refusal(FaganRunWindow *self, const char *message)
{
    g_auto(GStrv) parts = g_strsplit(message, "\n", 2);
    const char *output = parts[0] && parts[1] && *parts[1] ? parts[1] : NULL;

    label_show(self->refusal, parts[0]);
    label_show(self->output, output);
    gtk_widget_set_visible(self->scroller, output != NULL);
}

static gpointer perform(Project *project, const Job *job, GError **error)
{
    return project_perform(project, job->use_case, job->request, error);
}

static void take_next_step(FaganRunWindow *self);

static void on_step_done(gpointer owner, const Job *job)
{
    FaganRunWindow *self = owner;
    const Outcome *outcome = job->result;

    for (guint i = 0; outcome && i < outcome->remarks->len; i++)
        fagan_session_tell(self->session, outcome->remarks->pdata[i]);
    fagan_session_look_again(self->session);
    if (job->error && !self->closing) {
        show_running(self, FALSE);
        show_refusal(self, job->error->message);
    } else {
        take_next_step(self);
    }
}

static const char *typed_in(GtkEditable *entry)
{
    return *gtk_editable_get_text(entry) ? gtk_editable_get_text(entry) : NULL;
}

static void take_next_step(FaganRunWindow *self)
{
    static UseCase *const steps[] = {project_export_coverage, project_export_mutants};
    const char *const scope[] = {typed_in(self->scope), NULL};
    Request request = *self->request;

    do
        self->step++;
    while (self->step < (int)G_N_ELEMENTS(steps) &&
           !gtk_check_button_get_active(self->wanted[self->step]));
    if (self->closing || self->step == G_N_ELEMENTS(steps)) {
        if (!self->closing && !request.inspection)
            fagan_session_tell(self->session,
                               _("The tests have run. Their results are kept on this desktop."));
        gtk_window_destroy(GTK_WINDOW(self));
        return;
    }
    request.scope = request.inspection ? NULL : scope;
    request.build = typed_in(self->build);
    request.test = typed_in(self->test);
    request.jobs = typed_in(self->jobs);
    request.seconds = typed_in(self->seconds);
    request.megabytes = typed_in(self->megabytes);
    request.progress = &self->progress;
    note_stage("", self);
    worker_run(self->worker, &(Job){.work = perform,
                                    .free_result = (GDestroyNotify)outcome_free,
                                    .request = &request,
                                    .use_case = steps[self->step],
                                    .reply = on_step_done,
                                    .owner = self});
}

static void start(FaganRunWindow *self)
{
    if (!gtk_check_button_get_active(self->wanted[0]) &&
        !gtk_check_button_get_active(self->wanted[1])) {
        show_refusal(self, _("Tick coverage, mutants, or both."));
        return;
    }
    show_refusal(self, "");
    show_running(self, TRUE);
    self->step = UNSET;
    take_next_step(self);
}

/* It stays until the run has cleared up. */
static gboolean close_request(GtkWindow *window)
{
    FaganRunWindow *self = FAGAN_RUN_WINDOW(window);

    self->closing = self->progress.cancellable != NULL;
    g_cancellable_cancel(self->progress.cancellable);
    return self->closing;
}

static gboolean hold_parent(FaganRunWindow *self)
{
    if (!self->progress.cancellable)
        return FALSE;
    show_refusal(
        self, _("The tests are still running. Wait for them, or cancel, before you close Fagan."));
    gtk_window_present(GTK_WINDOW(self));
    return TRUE;
}

static gpointer read_commands(Project *project, const Job *job, GError **error)
{
    return project_latest_commands(project);
}

static void free_commands(gpointer commands)
{
    json_decref(commands);
}

static void on_commands(gpointer owner, const Job *job)
{
    FaganRunWindow *self = owner;

    if (typed_in(self->build) || typed_in(self->test))
        return;
    gtk_editable_set_text(self->build, row_text(job->result, "build"));
    gtk_editable_set_text(self->test, row_text(job->result, "test"));
}

void run_window_present(gpointer parent, FaganSession *session, const Request *request,
                        const char *scope)
{
    GtkWindow *top = GTK_WINDOW(gtk_widget_get_root(parent));
    FaganRunWindow *self = g_object_new(FAGAN_TYPE_RUN_WINDOW, "transient-for", top, NULL);

    self->session = g_object_ref(session);
    self->request = request_copy(request);
    self->worker = worker_new(fagan_session_overview(session)->folder);
    self->progress = (Progress){NULL, note_fraction, self, note_stage};
    gtk_editable_set_text(self->scope,
                          scope ? scope : _("The inspection’s scope; results go into its record"));
    gtk_widget_set_sensitive(GTK_WIDGET(self->scope), scope != NULL);
    worker_run(self->worker, &(Job){.work = read_commands,
                                    .free_result = free_commands,
                                    .reply = on_commands,
                                    .owner = self});
    g_signal_connect_object(top, "close-request", G_CALLBACK(hold_parent), self, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->build));
}

static void fagan_run_window_dispose(GObject *object)
{
    FaganRunWindow *self = FAGAN_RUN_WINDOW(object);

    g_cancellable_cancel(self->progress.cancellable);
    g_clear_pointer(&self->worker, worker_free);
    g_clear_handle_id(&self->ticking, g_source_remove);
    g_clear_object(&self->progress.cancellable);
    g_clear_pointer(&self->request, request_free);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(fagan_run_window_parent_class)->dispose(object);
}

static void fagan_run_window_class_init(FaganRunWindowClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = fagan_run_window_dispose;
    GTK_WINDOW_CLASS(class)->close_request = close_request;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "testing/run-window.ui");
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, run);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, refusal);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, scroller);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, output);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, fields);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, scope);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, build);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, test);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, jobs);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, seconds);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, megabytes);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, meter);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, stage);
    gtk_widget_class_bind_template_child(widget, FaganRunWindow, bar);
    gtk_widget_class_bind_template_child_full(widget, "coverage", FALSE,
                                              offsetof(FaganRunWindow, wanted[0]));
    gtk_widget_class_bind_template_child_full(widget, "mutants", FALSE,
                                              offsetof(FaganRunWindow, wanted[1]));
    gtk_widget_class_bind_template_callback(widget, start);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void fagan_run_window_init(FaganRunWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
