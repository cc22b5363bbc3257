#include "session/session.h"

#include "inspection/error.h"
#include "project/testing.h"

enum { POLL_MILLISECONDS = 700 };

struct _FaganSession {
    GObject parent;
    Worker *writer;
    Worker *reader;
    Worker *slow_reader;
    guint poll;
    int loading; /* how many readings of the records are under way */

    Overview *overview;
    Record *record;
    char *inspection; /* what `record` is to be, once it is read */
    char *actor;
    char *sought;

    UseCase *undo;
    Request *undo_request;
};

G_DEFINE_FINAL_TYPE(FaganSession, fagan_session, G_TYPE_OBJECT)

typedef enum { OPENED, LISTED, LEAVING, SHOWN, SOUGHT, MOVED, TOLD, N_SIGNALS } Signal;

static guint signals[N_SIGNALS];

static void overview_clear(gpointer data)
{
    Overview *overview = data;

    g_free(overview->problem);
    g_free(overview->name);
    g_free(overview->folder);
    g_free(overview->user);
    g_free(overview->basis);
    g_clear_pointer(&overview->list, g_ptr_array_unref);
    g_clear_pointer(&overview->sharing, sharing_free);
}

static void overview_unref(gpointer overview)
{
    g_atomic_rc_box_release_full(overview, overview_clear);
}

static char *describe_basis(Project *project, const Settings *settings)
{
    g_autofree char *head = project_head(project);
    g_autofree char *paths = settings ? settings_describe_paths(settings) : NULL;
    GString *basis = g_string_append(g_string_new(head), paths ? paths : "?");

    for (Setting setting = 0; settings && setting < N_SETTINGS; setting++)
        g_string_append_printf(basis, " %d", settings->policy.value[setting]);
    return g_string_free(basis, FALSE);
}

/* The job's data is the overview on show, if only a different one is wanted. */
static gpointer read_overview(Project *project, const Job *job, GError **error)
{
    const Overview *known = job->data;
    const int version = project_version(project);
    g_autoptr(Settings) settings =
        project_settings(project, NULL); /* the survey says what is wrong */
    g_autofree char *basis = describe_basis(project, settings);
    g_autoptr(GError) problem = NULL;

    if (known && known->name && known->version == version && g_strcmp0(known->basis, basis) == 0)
        return NULL;
    Overview *overview = g_atomic_rc_box_new0(Overview);
    overview->name = g_strdup(project_name(project));
    overview->folder = g_strdup(project_folder(project));
    overview->user = g_strdup(project_user(project));
    overview->basis = g_steal_pointer(&basis);
    overview->policy = settings ? settings->policy : policy_default();
    overview->version = version;
    overview->results = project_results_stamp(project);
    overview->list = project_list(project, &problem);
    overview->sharing = overview->list ? project_sharing(project, NULL) : NULL;
    overview->problem = problem ? g_strdup(problem->message) : NULL;
    g_autoptr(GPtrArray) waivers = project_waivers(project, NULL);
    overview->standing = waivers ? (int)waivers->len : 0;
    for (guint i = 0; overview->list && i < overview->list->len; i++)
        overview->standing += ((const Summary *)overview->list->pdata[i])->confers != STATUS_NEVER;
    return overview;
}

static gpointer read_record(Project *project, const Job *job, GError **error)
{
    return project_show(project, job->request, error);
}

static gpointer run_use_case(Project *project, const Job *job, GError **error)
{
    return project_perform(project, job->use_case, job->request, error);
}

static void tell(FaganSession *self, const char *text, gboolean can_undo)
{
    g_signal_emit(self, signals[TOLD], 0, text, can_undo);
}

static void set_overview(FaganSession *self, Overview *overview)
{
    Overview *former = self->overview;

    self->overview = overview;
    if (!former->name)
        g_signal_emit(self, signals[OPENED], 0);
    g_signal_emit(self, signals[LISTED], 0);
    if (overview->name &&
        (!former->name || g_strcmp0(former->basis, overview->basis) != 0 ||
         former->standing != overview->standing || former->results != overview->results))
        g_signal_emit(self, signals[MOVED], 0);
    overview_unref(former);
}

static void on_overview(gpointer owner, const Job *job)
{
    FaganSession *self = owner;
    Overview *overview =
        job->result ? g_atomic_rc_box_acquire(job->result) : g_atomic_rc_box_new0(Overview);

    self->loading--;
    if (job->error) {
        overview->problem = g_strdup(job->error->message);
        overview->absent = g_error_matches(job->error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND);
    }
    set_overview(self, overview);
}

static void set_record(FaganSession *self, Record *record)
{
    g_autoptr(Record) former = self->record;

    self->record = record ? record_ref(record) : NULL;
    if (former || record)
        g_signal_emit(self, signals[SHOWN], 0);
}

static void on_record(gpointer owner, const Job *job)
{
    FaganSession *self = owner;

    self->loading--;
    if (g_strcmp0(job->request->inspection, self->inspection) != 0 ||
        g_strcmp0(job->request->actor, self->actor) != 0)
        return;
    if (job->error) {
        g_clear_pointer(&self->inspection, g_free);
        tell(self, job->error->message, FALSE);
    }
    set_record(self, job->result);
    g_autofree char *sought = g_steal_pointer(&self->sought);
    if (sought && self->record)
        g_signal_emit(self, signals[SOUGHT], 0, sought);
}

static void load_record(FaganSession *self)
{
    if (!self->inspection)
        return;
    self->loading++;
    worker_run(self->writer,
               &(Job){.work = read_record,
                      .free_result = (GDestroyNotify)record_unref,
                      .request = &(Request){.inspection = self->inspection, .actor = self->actor},
                      .reply = on_record,
                      .owner = self});
}

static void load_overview(FaganSession *self)
{
    self->loading++;
    worker_run(self->writer, &(Job){.work = read_overview,
                                    .free_result = overview_unref,
                                    .reply = on_overview,
                                    .owner = self});
}

static void on_polled(gpointer owner, const Job *job)
{
    if (!job->result)
        return;
    set_overview(owner, g_atomic_rc_box_acquire(job->result));
    load_record(owner);
}

static gboolean poll_for_changes(gpointer data)
{
    FaganSession *self = data;

    if (self->loading == 0 && self->overview->name)
        worker_run(self->writer, &(Job){.work = read_overview,
                                        .free_result = overview_unref,
                                        .data = g_atomic_rc_box_acquire(self->overview),
                                        .free_data = overview_unref,
                                        .reply = on_polled,
                                        .owner = self});
    return G_SOURCE_CONTINUE;
}

void fagan_session_look_again(FaganSession *self)
{
    if (self->writer)
        poll_for_changes(self);
}

FaganSession *fagan_session_new(const char *directory)
{
    FaganSession *self = g_object_new(FAGAN_TYPE_SESSION, NULL);

    self->writer = worker_new(directory);
    self->reader = worker_new(directory);
    self->slow_reader = worker_new(directory);
    self->poll = g_timeout_add(POLL_MILLISECONDS, poll_for_changes, self);
    load_overview(self);
    return self;
}

void fagan_session_close(FaganSession *self)
{
    g_clear_handle_id(&self->poll, g_source_remove);
    g_clear_pointer(&self->slow_reader, worker_free);
    g_clear_pointer(&self->reader, worker_free);
    g_clear_pointer(&self->writer, worker_free);
}

const Overview *fagan_session_overview(FaganSession *self)
{
    return self->overview;
}

const Record *fagan_session_record(FaganSession *self)
{
    return self->record;
}

void fagan_session_settle(FaganSession *self)
{
    if (self->record)
        g_signal_emit(self, signals[LEAVING], 0);
}

void fagan_session_show(FaganSession *self, const char *inspection, const char *actor)
{
    g_autofree char *former_inspection = self->inspection;
    g_autofree char *former_actor = self->actor;

    self->inspection = g_strdup(inspection);
    self->actor = g_strdup(actor);
    fagan_session_settle(self);
    load_record(self);
    if (!inspection)
        set_record(self, NULL);
}

void fagan_session_show_finding(FaganSession *self, const char *inspection, const char *name)
{
    g_free(self->sought);
    self->sought = g_strdup(name);
    fagan_session_show(self, inspection, NULL);
}

typedef struct {
    FaganSession *session;
    GtkWidget *widget;
    void (*refresh)(gpointer widget, const Record *record);
} Watch;

static void refresh_watcher(Watch *watch)
{
    if (watch->session->record && gtk_widget_get_mapped(watch->widget))
        watch->refresh(watch->widget, watch->session->record);
}

void fagan_session_watch(FaganSession *self, gpointer widget,
                         void (*refresh)(gpointer widget, const Record *record))
{
    Watch *watch = g_memdup2(&(Watch){self, widget, refresh}, sizeof(Watch));
    GClosure *closure = g_cclosure_new_swap(G_CALLBACK(refresh_watcher), watch, NULL);

    g_object_set_data_full(widget, "watch", watch, g_free);
    g_object_watch_closure(widget, closure);
    g_signal_connect_closure(self, "shown", closure, FALSE);
    g_signal_connect_closure(widget, "map", closure, TRUE);
}

Request fagan_session_request(FaganSession *self)
{
    const Record *record = self->record;

    return (Request){.inspection = record->inspection->plan->id,
                     .actor = record->viewer ? record->viewer->person : NULL};
}

gboolean fagan_session_permits(FaganSession *self, ActKind kind, GtkLabel *label)
{
    const Record *record = self->record;
    g_autoptr(GError) error = NULL;

    act_permitted(record->inspection, kind,
                  record->viewer ? record->viewer->person : self->overview->user, &error);
    if (label) {
        gtk_label_set_text(label, error ? error->message : "");
        gtk_widget_set_visible(GTK_WIDGET(label), error != NULL);
    }
    return !error;
}

void fagan_session_perform(FaganSession *self, UseCase *use_case, const Request *request,
                           gpointer owner, void (*reply)(gpointer owner, const Job *job))
{
    worker_run(self->writer, &(Job){.work = run_use_case,
                                    .free_result = (GDestroyNotify)outcome_free,
                                    .request = request,
                                    .use_case = use_case,
                                    .reply = reply,
                                    .owner = owner});
    load_record(self);
    load_overview(self);
}

void fagan_session_write(FaganSession *self, const Job *job)
{
    if (self->writer) /* widgets save as they are unmapped, which may be after the close */
        worker_run(self->writer, job);
}

gboolean fagan_session_is_busy(FaganSession *self)
{
    return self->loading > 0;
}

void fagan_session_read(FaganSession *self, const Job *job)
{
    worker_run(self->reader, job);
}

void fagan_session_read_at_length(FaganSession *self, const Job *job)
{
    worker_run(self->slow_reader, job);
}

void fagan_session_tell(FaganSession *self, const char *text)
{
    tell(self, text, FALSE);
}

void fagan_session_offer_undo(FaganSession *self, const char *text, UseCase *use_case,
                              const Request *request)
{
    g_clear_pointer(&self->undo_request, request_free);
    self->undo = use_case;
    self->undo_request = request_copy(request);
    tell(self, text, TRUE);
}

static void on_undone(gpointer owner, const Job *job)
{
    if (job->error)
        tell(owner, job->error->message, FALSE);
}

void fagan_session_undo(FaganSession *self)
{
    g_autoptr(Request) request = g_steal_pointer(&self->undo_request);

    if (request)
        fagan_session_perform(self, self->undo, request, self, on_undone);
}

static void fagan_session_finalize(GObject *object)
{
    FaganSession *self = FAGAN_SESSION(object);

    fagan_session_close(self);
    overview_unref(self->overview);
    g_clear_pointer(&self->record, record_unref);
    g_clear_pointer(&self->undo_request, request_free);
    g_free(self->inspection);
    g_free(self->actor);
    g_free(self->sought);
    G_OBJECT_CLASS(fagan_session_parent_class)->finalize(object);
}

static void fagan_session_class_init(FaganSessionClass *class)
{
    static const char *const names[] = {"opened", "listed", "leaving", "shown",
                                        "sought", "moved",  "told"};

    G_OBJECT_CLASS(class)->finalize = fagan_session_finalize;
    for (Signal signal = 0; signal < N_SIGNALS; signal++)
        signals[signal] = g_signal_new(
            names[signal], FAGAN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
            signal == TOLD ? 2 : signal == SOUGHT, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void fagan_session_init(FaganSession *self)
{
    self->overview = g_atomic_rc_box_new0(Overview);
}
