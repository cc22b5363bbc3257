#include "project/parallel.h"

enum { MAX_THREADS = 16, LEAST_ITEMS_A_THREAD = 16 };

typedef struct {
    const Parallel *job;
    GCancellable *cancellable;
    int next;
} Shared;

static void take_items(Shared *shared, Repo *repo, const Progress *progress)
{
    const Parallel *job = shared->job;

    for (guint first; (first = g_atomic_int_add(&shared->next, job->run)) < job->count &&
                      !g_cancellable_is_cancelled(shared->cancellable);) {
        if (progress && progress->report)
            progress->report(job->from + (job->to - job->from) * first / job->count,
                             progress->data);
        for (guint item = first; item < MIN(first + job->run, job->count); item++)
            job->work(job->data, item, repo);
    }
}

/* A thread that cannot open the repository leaves its share to the others. */
static gpointer help(gpointer data)
{
    Shared *shared = data;
    g_autoptr(Repo) repo = shared->job->repo ? repo_reopen(shared->job->repo, NULL) : NULL;

    if (repo || !shared->job->repo)
        take_items(shared, repo, NULL);
    return NULL;
}

gboolean parallel_run(const Parallel *job, GError **error)
{
    Shared shared = {job, job->progress ? job->progress->cancellable : NULL, 0};
    GThread *threads[MAX_THREADS];
    const guint most = MIN(g_get_num_processors() - 1, MAX_THREADS);
    const guint others =
        MIN(most, job->slow ? MAX(job->count, 1) - 1 : job->count / LEAST_ITEMS_A_THREAD);

    for (guint i = 0; i < others; i++)
        threads[i] = g_thread_new("fagan", help, &shared);
    take_items(&shared, job->repo, job->progress);
    for (guint i = 0; i < others; i++)
        g_thread_join(threads[i]);
    return !g_cancellable_set_error_if_cancelled(shared.cancellable, error);
}
