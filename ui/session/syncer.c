#include "session/syncer.h"

#include "inspection/error.h"

#include <glib/gi18n.h>

enum {
    TICK_MILLISECONDS = 500,
    IN_A_MEETING = 3, /* seconds between syncs */
    BEFORE_A_MEETING = 10,
    AFTER_A_FAILURE = 15, /* while there is something to send */
    OTHERWISE = 60,
    LAST_SECONDS = 5,
    MOST_NEEDS = 3,
};

struct _FaganSyncer {
    GObject parent;
    FaganSession *session; /* which owns this */
    char *directory;
    Worker *worker;
    guint timer;
    gboolean running;
    gint64 ended; /* when the last one did, by the monotonic clock; or 0 */
    SyncState state;
    GApplication *held;
};

G_DEFINE_FINAL_TYPE(FaganSyncer, fagan_syncer, G_TYPE_OBJECT)

static const Sharing *sharing_of(const FaganSyncer *self)
{
    const Sharing *sharing = fagan_session_overview(self->session)->sharing;

    return sharing && sharing->url ? sharing : NULL;
}

static gpointer run_sync(Project *project, const Job *job, GError **error)
{
    project_set_prompting(project, GPOINTER_TO_INT(job->data));
    return project_sync(project, job->request, &(Progress){.cancellable = job->cancellable}, error);
}

static void pass_on(FaganSyncer *self, const Synced *synced)
{
    g_autoptr(GString) warnings = g_string_new(NULL);

    for (guint i = 0; i < synced->warnings->len; i++)
        g_string_append_printf(warnings, "%s%s", i ? " " : "", (char *)synced->warnings->pdata[i]);
    for (guint i = 0; i < MIN(synced->needs->len, MOST_NEEDS); i++)
        g_signal_emit_by_name(self, "needed", synced->needs->pdata[i]);
    if (warnings->len > 0)
        fagan_session_tell(self->session, warnings->str);
}

static void on_synced(gpointer owner, const Job *job)
{
    FaganSyncer *self = owner;

    self->running = self->state.asked = FALSE;
    self->ended = g_get_monotonic_time();
    g_clear_error(&self->state.error);
    if (job->error) {
        self->state.error = g_error_copy(job->error);
    } else {
        g_clear_pointer(&self->state.at, g_date_time_unref);
        self->state.at = g_date_time_new_now_local();
        pass_on(self, job->result);
    }
    fagan_session_look_again(self->session);
    g_signal_emit_by_name(self, "changed");
}

static void start(FaganSyncer *self, const char *url, Prompting prompting)
{
    if (!self->worker)
        self->worker = worker_new(self->directory);
    self->running = TRUE;
    worker_run(self->worker, &(Job){.work = run_sync,
                                    .free_result = (GDestroyNotify)synced_free,
                                    .request = &(Request){.url = url},
                                    .data = GINT_TO_POINTER(prompting),
                                    .reply = on_synced,
                                    .owner = self});
}

static int seconds_between(const FaganSyncer *self, const Sharing *sharing)
{
    const Record *record = fagan_session_record(self->session);
    const Inspection *open = record && record->inspection->unshared ? record->inspection : NULL;

    if (sharing->pending && !self->state.error)
        return 1;
    if (open && open->phase == PHASE_MEETING)
        return inspection_running_meeting(open) && !self->state.error ? IN_A_MEETING
                                                                      : BEFORE_A_MEETING;
    return sharing->pending ? AFTER_A_FAILURE : OTHERWISE;
}

static gboolean tick(gpointer data)
{
    FaganSyncer *self = data;
    const Sharing *sharing = sharing_of(self);

    if (sharing && !self->running &&
        (!self->ended ||
         (g_get_monotonic_time() - self->ended) / G_USEC_PER_SEC >= seconds_between(self, sharing)))
        start(self, NULL, ASK_NOBODY);
    return G_SOURCE_CONTINUE;
}

void fagan_syncer_interrupt(FaganSyncer *self)
{
    g_clear_pointer(&self->worker, worker_abandon);
    g_clear_error(&self->state.error);
    self->running = self->state.asked = FALSE;
    self->ended = g_get_monotonic_time();
}

void fagan_syncer_sync(FaganSyncer *self, const char *url)
{
    if (self->running)
        fagan_syncer_interrupt(self);
    self->state.asked = TRUE;
    start(self, url, ASK_ON_THE_DESKTOP);
    g_signal_emit_by_name(self, "changed");
}

const SyncState *fagan_syncer_state(FaganSyncer *self)
{
    return &self->state;
}

static gboolean is_offline(const FaganSyncer *self)
{
    return g_error_matches(self->state.error, FAGAN_ERROR, FAGAN_ERROR_OFFLINE);
}

char *fagan_syncer_headline(FaganSyncer *self)
{
    const Sharing *sharing = sharing_of(self);

    if (self->state.asked)
        return g_strdup(_("Syncing…"));
    if (!sharing)
        return NULL;
    if (self->state.error)
        return g_strdup(is_offline(self) ? _("Offline") : _("Cannot sync"));
    if (sharing->unshared > 0)
        return g_strdup_printf(_("%d to share"), sharing->unshared);
    return g_strdup(self->state.at ? _("Shared") : _("Syncing…"));
}

char *fagan_syncer_details(FaganSyncer *self)
{
    const Sharing *sharing = sharing_of(self);
    g_autofree char *time = self->state.at ? g_date_time_format(self->state.at, "%R") : NULL;
    GString *text = g_string_new(NULL);

    if (sharing && sharing->unshared > 0)
        g_string_append_printf(
            text,
            ngettext("%d entry is safe on this desktop, and will go with the next sync. ",
                     "%d entries are safe on this desktop, and will go with the next sync. ",
                     sharing->unshared),
            sharing->unshared);
    else if (sharing)
        g_string_append(text, _("All that you have submitted is shared. "));
    if (sharing && time)
        g_string_append_printf(text, _("The last sync was at %s."), time);
    if (self->state.error) {
        g_autofree char *cause = g_utf8_make_valid(self->state.error->message, -1);
        g_string_append_printf(text, "\n%s", cause);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static gpointer send_the_rest(Project *project, const Job *job, GError **error)
{
    g_autoptr(Sharing) sharing = project_sharing(project, error);

    return sharing && sharing->pending ? run_sync(project, job, error) : NULL;
}

static gboolean let_go(gpointer data)
{
    FaganSyncer *self = data;

    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->worker, worker_free);
    g_application_release(self->held);
    g_object_unref(self);
    return G_SOURCE_REMOVE;
}

static void on_rest_sent(gpointer owner, const Job *job)
{
    let_go(owner);
}

void fagan_syncer_finish(FaganSyncer *self, GApplication *application)
{
    const gboolean shared = sharing_of(self) != NULL;

    g_clear_handle_id(&self->timer, g_source_remove);
    fagan_syncer_interrupt(self);
    if (!shared)
        return;
    self->held = application;
    g_application_hold(application);
    self->timer = g_timeout_add(LAST_SECONDS * 1000, let_go, g_object_ref(self));
    self->worker = worker_new(self->directory);
    worker_run(self->worker, &(Job){.work = send_the_rest,
                                    .free_result = (GDestroyNotify)synced_free,
                                    .data = GINT_TO_POINTER(ASK_NOBODY),
                                    .reply = on_rest_sent,
                                    .owner = self});
}

FaganSyncer *fagan_syncer_attach(FaganSession *session, const char *directory)
{
    FaganSyncer *self = g_object_new(FAGAN_TYPE_SYNCER, NULL);

    self->session = session;
    self->directory = g_strdup(directory);
    self->timer = g_timeout_add(TICK_MILLISECONDS, tick, self);
    g_object_set_data_full(G_OBJECT(session), "syncer", self, g_object_unref);
    return self;
}

FaganSyncer *fagan_syncer_of(FaganSession *session)
{
    return g_object_get_data(G_OBJECT(session), "syncer");
}

static void fagan_syncer_finalize(GObject *object)
{
    FaganSyncer *self = FAGAN_SYNCER(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    fagan_syncer_interrupt(self);
    g_clear_pointer(&self->state.at, g_date_time_unref);
    g_free(self->directory);
    G_OBJECT_CLASS(fagan_syncer_parent_class)->finalize(object);
}

static void fagan_syncer_class_init(FaganSyncerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_syncer_finalize;
    g_signal_new("changed", FAGAN_TYPE_SYNCER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("needed", FAGAN_TYPE_SYNCER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_POINTER);
}

static void fagan_syncer_init(FaganSyncer *self)
{
}
