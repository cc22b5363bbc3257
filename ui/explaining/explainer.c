#include "explaining/explainer.h"

#include "inspection/row.h"

static constexpr int N_ASKINGS = ASK_EVERY_GRAPH + 1;

struct _FaganExplainer {
    GObject parent;
    FaganSession *session;
    Source *source;
    char *origin;     /* the inspection or the revision */
    Subject *subject; /* NULL while it is awaited, or if there is a problem */
    char *problem;
    GHashTable *replies; /* by line and Asking */
    GHashTable *awaited; /* likewise, what is being worked on */
    GCancellable *cancellable;
    int line;       /* that the work is for */
    int generation; /* of the subject */
};

G_DEFINE_FINAL_TYPE(FaganExplainer, fagan_explainer, G_TYPE_OBJECT)

typedef struct {
    Subject *subject;
    int line;
    Asking asking;
    json_t *answers;
    Layout *layout;
} Errand;

static gpointer key_of(int line, Asking asking)
{
    return GINT_TO_POINTER(line * N_ASKINGS + (int)asking);
}

static void reply_free(gpointer data)
{
    Reply *reply = data;

    json_decref(reply->answer);
    g_clear_pointer(&reply->layout, layout_unref);
    g_free(reply->problem);
    g_free(reply);
}

static Reply *reply_for(FaganExplainer *self, int line, Asking asking)
{
    if (!g_hash_table_contains(self->replies, key_of(line, asking)))
        g_hash_table_insert(self->replies, key_of(line, asking), g_new0(Reply, 1));
    return g_hash_table_lookup(self->replies, key_of(line, asking));
}

static void errand_free(gpointer data)
{
    Errand *errand = data;

    subject_unref(errand->subject);
    json_decref(errand->answers);
    g_clear_pointer(&errand->layout, layout_unref);
    g_free(errand);
}

static void run_errand(GTask *task, gpointer owner, gpointer data, GCancellable *cancellable)
{
    Errand *errand = data;
    GError *error = NULL;

    if (!errand->answers)
        errand->answers =
            subject_ask(errand->subject, errand->line, errand->asking, cancellable, &error);
    if (errand->answers && errand->asking == ASK_GRAPH)
        errand->layout = graph_lay_out(json_array_get(errand->answers, 0), cancellable, &error);
    if (error)
        g_task_return_error(task, error);
    else
        g_task_return_boolean(task, TRUE);
}

static void start_errand(FaganExplainer *self, int line, Asking asking, json_t *known);

/* Once one graph is on show, those of its neighbours are fetched ahead. */
static void on_errand_done(GObject *owner, GAsyncResult *result, gpointer unused)
{
    FaganExplainer *self = FAGAN_EXPLAINER(owner);
    Errand *errand = g_task_get_task_data(G_TASK(result));
    g_autoptr(GError) error = NULL;

    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return;
    Reply *reply = reply_for(self, errand->line, errand->asking);
    if (!g_task_propagate_boolean(G_TASK(result), &error))
        reply->problem = g_strdup(error->message);
    reply->layout = g_steal_pointer(&errand->layout);
    if (errand->asking == ASK_GRAPH && errand->answers && !reply->answer)
        start_errand(self, errand->line, ASK_EVERY_GRAPH, NULL);
    for (size_t i = 0; i < json_array_size(errand->answers); i++) {
        json_t *answer = json_array_get(errand->answers, i);
        Reply *own = reply_for(self, row_number(answer, "line"),
                               errand->asking == ASK_EVERY_GRAPH ? ASK_GRAPH : errand->asking);

        if (!own->answer)
            own->answer = json_incref(answer);
    }
    g_signal_emit_by_name(self, "answered");
}

static void start_errand(FaganExplainer *self, int line, Asking asking, json_t *known)
{
    const Errand errand = {subject_ref(self->subject), line, asking,
                           known ? json_pack("[O]", known) : NULL, NULL};
    g_autoptr(GTask) task = g_task_new(self, self->cancellable, on_errand_done, NULL);

    g_task_set_task_data(task, g_memdup2(&errand, sizeof errand), errand_free);
    g_task_run_in_thread(task, run_errand);
}

static void give_up(FaganExplainer *self)
{
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    self->cancellable = g_cancellable_new();
    g_hash_table_remove_all(self->awaited);
}

void fagan_explainer_forget(FaganExplainer *self)
{
    give_up(self);
    g_hash_table_remove_all(self->replies);
    g_clear_pointer(&self->source, source_unref);
    g_clear_pointer(&self->subject, subject_unref);
    g_clear_pointer(&self->origin, g_free);
    g_clear_pointer(&self->problem, g_free);
    self->generation++;
}

static gpointer read_subject(Project *project, const Job *job, GError **error)
{
    return project_subject(project, job->request, error);
}

static void on_subject(gpointer owner, const Job *job)
{
    FaganExplainer *self = owner;

    if (GPOINTER_TO_INT(job->data) != self->generation)
        return;
    if (job->result)
        self->subject = subject_ref(job->result);
    else
        self->problem = g_strdup(job->error->message);
    g_signal_emit_by_name(self, "answered");
}

static void turn_to(FaganExplainer *self, const Request *about, const Source *source, int line)
{
    const char *origin = about->inspection ? about->inspection : about->revision;
    g_autofree char *place = g_strdup_printf("%s:%d", source->path, line);

    if (self->source == source && g_strcmp0(self->origin, origin) == 0)
        return;
    fagan_explainer_forget(self);
    self->source = source_ref((Source *)source);
    self->origin = g_strdup(origin);
    fagan_session_read(self->session, &(Job){.work = read_subject,
                                             .free_result = (GDestroyNotify)subject_unref,
                                             .request = &(Request){.inspection = about->inspection,
                                                                   .revision = about->revision,
                                                                   .place = place},
                                             .data = GINT_TO_POINTER(self->generation),
                                             .reply = on_subject,
                                             .owner = self});
}

const Reply *fagan_explainer_get(FaganExplainer *self, const Request *about, const Source *source,
                                 int line, Asking asking)
{
    turn_to(self, about, source, line);
    if (line != self->line)
        give_up(self);
    self->line = line;
    Reply *reply = reply_for(self, line, asking);
    if (self->problem && !reply->problem)
        reply->problem = g_strdup(self->problem);
    if (self->subject && !reply->problem &&
        !(asking == ASK_GRAPH ? reply->layout != NULL : reply->answer != NULL) &&
        g_hash_table_add(self->awaited, key_of(line, asking)))
        start_errand(self, line, asking, reply->answer);
    return reply;
}

FaganExplainer *fagan_explainer_new(FaganSession *session)
{
    FaganExplainer *self = g_object_new(FAGAN_TYPE_EXPLAINER, NULL);

    self->session = session;
    return self;
}

static void fagan_explainer_finalize(GObject *object)
{
    FaganExplainer *self = FAGAN_EXPLAINER(object);

    fagan_explainer_forget(self);
    g_object_unref(self->cancellable);
    g_hash_table_unref(self->replies);
    g_hash_table_unref(self->awaited);
    G_OBJECT_CLASS(fagan_explainer_parent_class)->finalize(object);
}

static void fagan_explainer_class_init(FaganExplainerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = fagan_explainer_finalize;
    g_signal_new("answered", FAGAN_TYPE_EXPLAINER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void fagan_explainer_init(FaganExplainer *self)
{
    self->replies = g_hash_table_new_full(NULL, NULL, NULL, reply_free);
    self->awaited = g_hash_table_new(NULL, NULL);
}
