/* A sync is a union of two sets: fetch, take in what is new, add what the remote lacks, and push.
 *
 * The records keep the last commit that they took in, and a queue of what that commit lacks. The
 * two change together, so a sync may be killed anywhere, and costs what has changed. */
#include "project/exchange.h"

#include "git/url.h"
#include "inspection/person.h"
#include "project/calendar.h"

#include <string.h>

enum {
    MOST_ROUNDS = 30,    /* of a race with other desktops */
    MOST_STALLED = 3,    /* pushes that fail although the remote has not moved */
    MOST_PAUSE = 300000, /* microseconds */
    MOST_WARNINGS = 10,
};

typedef struct {
    Exchange exchange;
    const Request *request;
    char *url;
    char *project;     /* its id, once the remote is known to be this project's */
    char *tip;         /* as it was last fetched */
    char *cached;      /* the tip that the mirror had before this sync */
    GPtrArray *duties; /* the actor's, before anything was taken in */
    gboolean rewritten;
    gboolean moved; /* anything was taken in or sent */
} Sync;

void synced_warn(Synced *synced, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (synced->warnings->len < MOST_WARNINGS &&
        !g_ptr_array_find_with_equal_func(synced->warnings, text, g_str_equal, NULL))
        g_ptr_array_add(synced->warnings, g_steal_pointer(&text));
}

void synced_free(Synced *synced)
{
    g_ptr_array_unref(synced->warnings);
    g_ptr_array_unref(synced->needs);
    g_free(synced);
}

char *synced_describe(const Synced *synced)
{
    if (synced->received + synced->sent == 0)
        return g_strdup("Up to date.");
    return g_strdup_printf("Received %d entr%s, and sent %d.", synced->received,
                           synced->received == 1 ? "y" : "ies", synced->sent);
}

/* By these, other clones on this desktop find the records, and newcomers know the remote. */
static void remember_clone(Project *project)
{
    g_autofree char *head = project_head(project);
    g_autoptr(GPtrArray) landmarks = head ? repo_landmarks(project->repo, head) : NULL;

    store_remember(project->store, repo_git_directory(project->repo), landmarks);
}

static gboolean take_in(Sync *sync, const Remote *known, GError **error)
{
    Exchange *exchange = &sync->exchange;
    Store *store = exchange->store;
    const ObjectId before =
        repo_top_folder(mirror_repo(exchange->mirror), known ? known->tip : NULL);

    if (!sync->duties)
        sync->duties = project_work(exchange->project, sync->request, NULL);
    if (!store_begin(store, error))
        return FALSE;
    store_set_remote(store, &(Remote){sync->url, sync->project, NULL});
    if (object_id_is_zero(&before)) {
        remember_clone(exchange->project);
        store_queue_everything(store);
        store_forget_strays(store);
    }
    g_autoptr(GPtrArray) deliveries = exchange_survey(exchange, &before, error);
    if (!deliveries || !exchange_admit_all(exchange, deliveries, error)) {
        store_rollback(store);
        return FALSE;
    }
    store_set_remote(store, &(Remote){sync->url, sync->project, sync->tip});
    const char *former = known && known->tip ? known->tip : sync->cached;
    sync->rewritten |= former && !mirror_holds(exchange->mirror, former);
    sync->moved = TRUE;
    return store_commit(store, error);
}

static gboolean receive(Sync *sync, GError **error)
{
    Exchange *exchange = &sync->exchange;

    if (!mirror_fetch(exchange->mirror, sync->url, error))
        return FALSE;
    g_autoptr(Remote) known = store_remote(exchange->store);
    g_free(sync->tip);
    g_free(sync->project);
    sync->tip = mirror_tip(exchange->mirror);
    exchange->top = repo_top_folder(mirror_repo(exchange->mirror), sync->tip);
    sync->project = exchange_identify(exchange, known, sync->url, error);
    if (!sync->project)
        return FALSE;
    return (known && known->tip && g_strcmp0(known->tip, sync->tip) == 0 &&
            g_str_equal(known->url, sync->url)) ||
           take_in(sync, known, error);
}

/* What was rejected at a path that is now written anew is no longer there. */
static gboolean note_as_sent(Sync *sync, const GPtrArray *queue, const GPtrArray *paths,
                             GError **error)
{
    Store *store = sync->exchange.store;
    g_autofree char *tip = mirror_tip(sync->exchange.mirror);

    if (!store_begin(store, error))
        return FALSE;
    if (queue->len > 0)
        store_strike_off(store, ((const Queued *)queue->pdata[queue->len - 1])->turn);
    for (guint i = 0; i < paths->len; i++)
        store_unreject(store, paths->pdata[i]);
    store_set_remote(store, &(Remote){sync->url, sync->project, tip});
    return store_commit(store, error);
}

static gboolean issue_receipts(Sync *sync, GError **error)
{
    Store *store = sync->exchange.store;
    g_autofree char *person = project_actor(sync->exchange.project, sync->request, NULL, NULL);
    g_autofree char *email = person ? person_email(person) : NULL;

    if (!email || !(sync->moved || store_has_queued(store)))
        return TRUE;
    if (!store_begin(store, error))
        return FALSE;
    store_issue_receipts(store, email);
    return store_commit(store, error);
}

static gboolean send_queue(Sync *sync, GError **error)
{
    Exchange *exchange = &sync->exchange;

    if (!issue_receipts(sync, error))
        return FALSE;
    g_autoptr(GPtrArray) queue = store_queued(exchange->store);
    g_autoptr(GPtrArray) mended = g_ptr_array_new_with_free_func(g_free);
    int entries = 0;
    const int files = exchange_put_marker(exchange, sync->project) +
                      exchange_put_queue(exchange, queue, mended, &entries);
    g_autofree char *message =
        g_strdup_printf("Share %d entr%s", entries, entries == 1 ? "y" : "ies");
    if (!store_check(exchange->store, error) ||
        (files > 0 && !(mirror_commit(exchange->mirror, exchange->project->user, message, error) &&
                        mirror_push(exchange->mirror, sync->url, error))))
        return FALSE;
    exchange->synced->sent += entries;
    sync->moved |= files > 0;
    return (files == 0 && queue->len == 0) || note_as_sent(sync, queue, mended, error);
}

static gboolean exchange_all(Sync *sync, GError **error)
{
    gboolean emptied = FALSE;
    int stalled = 0;

    for (int round = 1;; round++) {
        g_autoptr(GError) failure = NULL;
        g_autofree char *former = g_strdup(sync->tip);
        const gboolean received = receive(sync, &failure);

        if (received && send_queue(sync, &failure))
            return TRUE;
        stalled = round > 1 && g_strcmp0(former, sync->tip) == 0 ? stalled + 1 : 0;
        if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_MIRROR) && !emptied) {
            if (!(emptied = mirror_empty(sync->exchange.mirror, error)))
                return FALSE;
        } else if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_PUSH) && round < MOST_ROUNDS &&
                   stalled + 1 < MOST_STALLED) {
            g_usleep(g_random_int_range(0, MIN(round * MOST_PAUSE / 10, MOST_PAUSE)));
        } else {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
}

static gboolean is_same_duty(gconstpointer one, gconstpointer other)
{
    const Duty *a = one;
    const Duty *b = other;

    return g_str_equal(a->inspection, b->inspection) && g_str_equal(a->task, b->task) &&
           g_strcmp0(a->due, b->due) == 0;
}

static void find_needs(Sync *sync)
{
    Synced *synced = sync->exchange.synced;
    GPtrArray *now = sync->duties && synced->received > 0
                         ? project_work(sync->exchange.project, sync->request, NULL)
                         : NULL;

    if (!now)
        return;
    for (guint i = now->len; i-- > 0;) {
        if (g_ptr_array_find_with_equal_func(sync->duties, now->pdata[i], is_same_duty, NULL))
            g_ptr_array_remove_index(now, i);
    }
    g_ptr_array_unref(synced->needs);
    synced->needs = now;
}

static gboolean run(Sync *sync, GError **error)
{
    Exchange *exchange = &sync->exchange;
    g_autofree char *name = store_id(exchange->store);
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Mirror) mirror =
        store_check(exchange->store, error)
            ? mirror_open(name, exchange->project->prompting,
                          exchange->progress ? exchange->progress->cancellable : NULL, error)
            : NULL;

    if (!mirror)
        return FALSE;
    exchange->mirror = mirror;
    exchange->lines = lines;
    sync->cached = mirror_tip(mirror);
    const gboolean done = exchange_all(sync, error);
    if (sync->tip && !sync->project)
        mirror_empty(mirror, NULL); /* of another project's records */
    else if (done && sync->moved)
        mirror_tidy(mirror, sync->rewritten);
    find_needs(sync);
    return done;
}

Synced *project_sync(Project *project, const Request *request, const Progress *progress,
                     GError **error)
{
    const Synced empty = {.warnings = g_ptr_array_new_with_free_func(g_free),
                          .needs = g_ptr_array_new()};
    g_autoptr(Synced) synced = g_memdup2(&empty, sizeof empty);
    g_autofree char *url = project_choose_url(project, request, error);

    if (!url || !project_open_store(project, TRUE, error))
        return NULL;
    Sync sync = {.exchange = {.project = project,
                              .store = project->store,
                              .progress = progress,
                              .synced = synced},
                 .request = request,
                 .url = url};
    const gboolean done = run(&sync, error);

    g_free(sync.project);
    g_free(sync.tip);
    g_free(sync.cached);
    g_clear_pointer(&sync.duties, g_ptr_array_unref);
    return done ? g_steal_pointer(&synced) : NULL;
}
