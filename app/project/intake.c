/* Taking in many journals: one batch is unpacked while the one before it is written. */
#include "project/exchange.h"

#include "project/parallel.h"

enum {
    BATCH = 32,                        /* journals that are unpacked at once */
    LONGEST_LOCK = 2 * G_USEC_PER_SEC, /* for which other writers are kept waiting */
};

static void unpack_one(gpointer deliveries, guint item, Repo *mirror)
{
    delivery_unpack(((Delivery **)deliveries)[item], mirror);
}

static Parallel batch_at(GPtrArray *deliveries, guint first, Repo *mirror)
{
    return (Parallel){.work = unpack_one,
                      .data = deliveries->pdata + first,
                      .count = MIN(BATCH, deliveries->len - first),
                      .run = 1,
                      .repo = mirror};
}

static gpointer unpack(gpointer batch)
{
    parallel_run(batch, NULL);
    return NULL;
}

static gboolean admit_batch(Exchange *exchange, GPtrArray *deliveries, guint first, GError **error)
{
    const Progress *progress = exchange->progress;

    for (guint i = first; i < MIN(first + BATCH, deliveries->len); i++) {
        if (progress && progress->report)
            progress->report((double)i / deliveries->len, progress->data);
        if (g_cancellable_set_error_if_cancelled(progress ? progress->cancellable : NULL, error) ||
            !exchange_admit(exchange, deliveries->pdata[i], error))
            return FALSE;
        delivery_free(g_steal_pointer(&deliveries->pdata[i]));
    }
    return TRUE;
}

static gboolean let_others_write(Store *store, gint64 *locked, GError **error)
{
    if (g_get_monotonic_time() - *locked < LONGEST_LOCK)
        return TRUE;
    const gboolean resumed = store_pause(store, error);
    *locked = g_get_monotonic_time();
    return resumed;
}

gboolean exchange_admit_all(Exchange *exchange, GPtrArray *deliveries, GError **error)
{
    Repo *mirror = mirror_repo(exchange->mirror);
    g_autoptr(Repo) ahead = deliveries->len > BATCH ? repo_reopen(mirror, error) : NULL;
    gint64 locked = g_get_monotonic_time();
    gboolean going = ahead || deliveries->len <= BATCH;

    for (guint first = 0; going && first < deliveries->len; first += BATCH) {
        const gboolean more = first + BATCH < deliveries->len;
        Parallel batch = batch_at(deliveries, first, mirror);

        if (first == 0)
            unpack(&batch);
        if (more)
            batch = batch_at(deliveries, first + BATCH, ahead);
        GThread *unpacking = more ? g_thread_new("fagan", unpack, &batch) : NULL;
        going = admit_batch(exchange, deliveries, first, error) &&
                let_others_write(exchange->store, &locked, error);
        if (unpacking)
            g_thread_join(unpacking);
    }
    return going;
}
