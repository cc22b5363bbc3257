#include "testing/results.h"

#include "project/testing.h"
#include "widgets/parts.h"

struct _FaganResults {
    GObject parent;
    FaganSession *session;
    FaganSourceView *view;
    gboolean apart; /* from any inspection */
    Source *source;
    char *key; /* of all else that they were read for */
    json_t *rows;
};

G_DEFINE_FINAL_TYPE(FaganResults, fagan_results, G_TYPE_OBJECT)

static gpointer read_results(Project *project, const Job *job, GError **error)
{
    return project_results_of(project, job->request, job->data, error);
}

static void set_rows(FaganResults *self, json_t *rows)
{
    if (rows == self->rows || json_equal(rows, self->rows))
        return;
    json_decref(self->rows);
    self->rows = json_incref(rows);
    fagan_source_view_show_results(self->view, rows);
    g_signal_emit_by_name(self, "changed");
}

static void on_read(gpointer owner, const Job *job)
{
    if (job->data == FAGAN_RESULTS(owner)->source)
        set_rows(owner, job->result);
}

static void free_rows(gpointer rows)
{
    json_decref(rows);
}

static void follow(FaganResults *self)
{
    const Record *record = self->apart ? NULL : fagan_session_record(self->session);
    const Inspection *inspection = record ? record->inspection : NULL;
    Source *source = fagan_source_view_source(self->view);
    g_autofree char *key = g_strdup_printf(
        "%" G_GINT64_FORMAT " %s %s", fagan_session_overview(self->session)->results,
        inspection ? inspection->plan->id : "",
        inspection && inspection->tested ? inspection->tested->id : "");
    const gboolean other_key = text_renew(&self->key, key);

    if (source == self->source && !other_key)
        return;
    if (source != self->source) {
        g_clear_pointer(&self->source, source_unref);
        self->source = source ? source_ref(source) : NULL;
        set_rows(self, NULL);
    }
    if (source && source->scan)
        fagan_session_read(
            self->session,
            &(Job){.work = read_results,
                   .free_result = free_rows,
                   .request = &(Request){.inspection = inspection ? inspection->plan->id : NULL},
                   .data = source_ref(source),
                   .free_data = (GDestroyNotify)source_unref,
                   .reply = on_read,
                   .owner = self});
}

FaganResults *fagan_results_follow(FaganSession *session, FaganSourceView *view)
{
    FaganResults *self = g_object_new(FAGAN_TYPE_RESULTS, NULL);

    self->session = session;
    self->view = view;
    g_object_set_data_full(G_OBJECT(view), "results", self, g_object_unref);
    g_signal_connect_object(view, "moved", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "shown", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "moved", G_CALLBACK(follow), self, G_CONNECT_SWAPPED);
    return self;
}

void fagan_results_leave_inspection(FaganResults *self)
{
    self->apart = TRUE;
}

json_t *fagan_results_of(FaganResults *self, const Function *function)
{
    return function ? results_at(self->rows, function->line) : NULL;
}

static void fagan_results_finalize(GObject *object)
{
    FaganResults *self = FAGAN_RESULTS(object);

    g_clear_pointer(&self->source, source_unref);
    g_free(self->key);
    json_decref(self->rows);
    G_OBJECT_CLASS(fagan_results_parent_class)->finalize(object);
}

static void fagan_results_class_init(FaganResultsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_results_finalize;
    g_signal_new("changed", FAGAN_TYPE_RESULTS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void fagan_results_init(FaganResults *self)
{
}
