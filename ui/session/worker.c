#include "session/worker.h"

struct Worker {
    char *directory;
    Project *project;
    GThreadPool *thread;
    GCancellable *cancellable;
};

typedef struct {
    Job job;
    Request *request;
    GWeakRef owner;
} Queued;

static gboolean finish(gpointer data)
{
    g_autofree Queued *queued = data;
    g_autoptr(GObject) owner = g_weak_ref_get(&queued->owner);
    Job *job = &queued->job;

    if (owner && !g_cancellable_is_cancelled(job->cancellable))
        job->reply(owner, job);
    if (job->result && job->free_result)
        job->free_result(job->result);
    if (job->free_data)
        job->free_data(job->data);
    g_clear_error(&job->error);
    g_object_unref(job->cancellable);
    g_weak_ref_clear(&queued->owner);
    request_free(queued->request);
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, gpointer user_data)
{
    Worker *worker = user_data;
    Job *job = &((Queued *)data)->job;

    if (!worker->project)
        worker->project = project_open(worker->directory, &job->error);
    if (worker->project)
        job->result = job->work(worker->project, job, &job->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, finish, data, NULL);
}

Worker *worker_new(const char *directory)
{
    Worker *worker = g_new0(Worker, 1);

    worker->directory = g_strdup(directory);
    worker->thread = g_thread_pool_new(work, worker, 1, TRUE, NULL);
    worker->cancellable = g_cancellable_new();
    return worker;
}

void worker_free(Worker *worker)
{
    g_cancellable_cancel(worker->cancellable);
    g_thread_pool_free(worker->thread, FALSE, TRUE);
    g_clear_pointer(&worker->project, project_free);
    g_object_unref(worker->cancellable);
    g_free(worker->directory);
    g_free(worker);
}

static gpointer free_in_time(gpointer worker)
{
    worker_free(worker);
    return NULL;
}

void worker_abandon(Worker *worker)
{
    g_cancellable_cancel(worker->cancellable);
    g_thread_unref(g_thread_new("fagan", free_in_time, worker));
}

void worker_run(Worker *worker, const Job *job)
{
    Queued *queued = g_new(Queued, 1);

    queued->job = *job;
    queued->job.request = queued->request =
        request_copy(job->request ? job->request : &(Request){0});
    queued->job.cancellable = g_object_ref(worker->cancellable);
    g_weak_ref_init(&queued->owner, job->owner);
    g_thread_pool_push(worker->thread, queued, NULL);
}
