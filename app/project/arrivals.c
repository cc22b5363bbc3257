/* Finding what changed in the remote. Folders that are as they were are not opened. */
#include "project/exchange.h"

#include "inspection/waivers.h"

#include <string.h>

typedef struct {
    Exchange *exchange;
    GPtrArray *deliveries;
    GHashTable *delivered; /* their journals */
    GHashTable *folders;   /* the ObjectIds of their folders */
    GError *error;
} Arrivals;

/* Deals with one name in the folder at `path`. FALSE if it has no place there. */
typedef gboolean Visitor(Arrivals *arrivals, const char *path, const Difference *difference);

static void visit_folder(Arrivals *arrivals, const char *path, const Difference *folder,
                         Visitor *visit)
{
    Store *store = arrivals->exchange->store;
    g_autoptr(GArray) differences =
        arrivals->error
            ? NULL
            : repo_compare_folders(mirror_repo(arrivals->exchange->mirror), &folder->folder_before,
                                   &folder->folder, &arrivals->error);

    for (guint i = 0; differences && i < differences->len && !arrivals->error; i++) {
        const Difference *difference = &g_array_index(differences, Difference, i);
        g_autofree char *inner = g_strconcat(path, *path ? "/" : "", difference->name, NULL);

        if (object_id_is_zero(&difference->folder) || object_id_is_zero(&difference->folder_before))
            store_unreject(store, inner);
        if (!visit(arrivals, inner, difference) && difference->present)
            store_reject(store, inner, NULL, "It is no part of Fagan's records.");
    }
}

static gboolean is_folder(const Difference *difference)
{
    return !object_id_is_zero(&difference->folder);
}

static gboolean is_file(const Difference *difference)
{
    return !object_id_is_zero(&difference->file);
}

/* Whether it is such a hash, in the folder of its first letters. */
static gboolean is_in_its_place(const char *path, const char *name, gsize length)
{
    return is_hex(name, length) &&
           strncmp(path + strlen(path) - length - 1 - LAYOUT_SPREAD, name, LAYOUT_SPREAD) == 0;
}

static void add_delivery(Arrivals *arrivals, Delivery *delivery)
{
    g_hash_table_insert(arrivals->delivered, delivery->journal, delivery);
    g_ptr_array_insert(arrivals->deliveries,
                       g_str_equal(delivery->journal, PROJECT_JOURNAL) ? 0 : -1, delivery);
}

static gboolean visit_journal(Arrivals *arrivals, const char *path, const Difference *journal)
{
    if (!g_str_equal(path, LAYOUT_JOURNALS "/" PROJECT_JOURNAL) &&
        !is_in_its_place(path, journal->name, HASH_LENGTH))
        return FALSE;
    /* Git stores a folder once, however many names it has, so a small remote could seem to hold
     * billions of files. A folder is read again only for a journal whose plan is in it. */
    const ObjectId plan =
        repo_file_at(mirror_repo(arrivals->exchange->mirror), &journal->folder, journal->name);
    const gboolean taken =
        is_folder(journal) &&
        (g_hash_table_add(arrivals->folders, g_memdup2(&journal->folder, sizeof(ObjectId))) ||
         !object_id_is_zero(&plan));

    add_delivery(arrivals, delivery_new(journal->name, journal->folder_before,
                                        taken ? journal->folder : (ObjectId){0}));
    return taken;
}

/* One that nothing here cites is left until something does. */
static gboolean visit_material(Arrivals *arrivals, const char *path, const Difference *file)
{
    Exchange *exchange = arrivals->exchange;
    const char *hash = file->name;

    if (!is_in_its_place(path, hash, HASH_LENGTH))
        return FALSE;
    if (!store_wants_material(exchange->store, hash)) {
        if (file->present && store_bans_material(exchange->store, hash))
            store_queue(exchange->store, ITEM_MATERIAL, hash);
        return is_file(file);
    }
    g_autoptr(GBytes) bytes = exchange_read_material(exchange, hash, &arrivals->error);
    if (bytes) {
        store_add_material(exchange->store, hash, bytes);
        store_unqueue(exchange->store, ITEM_MATERIAL, hash);
    } else {
        store_queue(exchange->store, ITEM_MATERIAL, hash);
    }
    return TRUE;
}

/* They only tell a newcomer whose records these are. Taken in, they could claim other clones. */
static gboolean visit_landmark(Arrivals *arrivals, const char *path, const Difference *file)
{
    if (!is_in_its_place(path, file->name, COMMIT_ID_LENGTH))
        return FALSE;
    (is_file(file) ? store_unqueue : store_queue)(arrivals->exchange->store, ITEM_LANDMARK,
                                                  file->name);
    return is_file(file);
}

static gboolean visit_spread(Arrivals *arrivals, const char *path, const Difference *folder)
{
    Visitor *visit = visit_journal;

    if (!is_hex(folder->name, LAYOUT_SPREAD))
        return g_str_equal(folder->name, PROJECT_JOURNAL) && visit_journal(arrivals, path, folder);
    if (!g_str_has_prefix(path, LAYOUT_JOURNALS))
        visit = g_str_has_prefix(path, LAYOUT_MATERIALS) ? visit_material : visit_landmark;
    visit_folder(arrivals, path, folder, visit);
    return is_folder(folder);
}

static gboolean visit_top(Arrivals *arrivals, const char *path, const Difference *difference)
{
    static const char *const folders[] = {LAYOUT_JOURNALS, LAYOUT_MATERIALS, LAYOUT_LANDMARKS,
                                          NULL};

    if (!g_strv_contains(folders, path))
        return g_str_equal(path, LAYOUT_MARKER) || g_str_equal(path, LAYOUT_README);
    visit_folder(arrivals, path, difference, visit_spread);
    return is_folder(difference);
}

/* What an entry lacked may have come since, in another folder. */
static void deliver_again(Arrivals *arrivals, const char *journal)
{
    Delivery *delivery = g_hash_table_lookup(arrivals->delivered, journal);

    if (!delivery) {
        g_autofree char *path = layout_journal(journal);
        const ObjectId folder =
            repo_folder_at(mirror_repo(arrivals->exchange->mirror), &arrivals->exchange->top, path);
        add_delivery(arrivals, delivery = delivery_new(journal, folder, folder));
    }
    delivery->again = TRUE;
}

GPtrArray *exchange_survey(Exchange *exchange, const ObjectId *before, GError **error)
{
    g_autoptr(GPtrArray) deliveries = g_ptr_array_new_with_free_func((GDestroyNotify)delivery_free);
    g_autoptr(GHashTable) delivered = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folders =
        g_hash_table_new_full(object_id_hash, object_id_equal, g_free, NULL);
    g_autoptr(GPtrArray) rejected = store_journals_with_rejects(exchange->store);
    Arrivals arrivals = {exchange, deliveries, delivered, folders, NULL};

    visit_folder(&arrivals, "", &(Difference){.folder_before = *before, .folder = exchange->top},
                 visit_top);
    for (guint i = 0; i < rejected->len; i++)
        deliver_again(&arrivals, rejected->pdata[i]);
    if (!arrivals.error)
        return g_steal_pointer(&deliveries);
    g_propagate_error(error, arrivals.error);
    return NULL;
}
