/* Reading one journal's new files, and checking what can be checked without the records. */
#include "project/exchange.h"

#include "git/signing.h"
#include "inspection/journal.h"

#include <string.h>

enum { MAX_RECEIPT_BYTES = 1000, MAX_FILES = 2 * JOURNAL_MAX_ENTRIES, MAX_BYTES = 200000000 };

Delivery *delivery_new(const char *journal, ObjectId before, ObjectId folder)
{
    const Delivery delivery = {
        .journal = g_strdup(journal),
        .before = before,
        .folder = folder,
        .entries = entry_array_new(),
        .proven = g_hash_table_new(NULL, NULL),
        .receipts =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .rejects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .lost = g_ptr_array_new_with_free_func(g_free),
    };

    return g_memdup2(&delivery, sizeof delivery);
}

void delivery_free(Delivery *delivery)
{
    if (!delivery)
        return;
    g_free(delivery->journal);
    g_ptr_array_unref(delivery->entries);
    g_hash_table_unref(delivery->proven);
    g_hash_table_unref(delivery->receipts);
    g_hash_table_unref(delivery->rejects);
    g_ptr_array_unref(delivery->lost);
    g_clear_error(&delivery->error);
    g_free(delivery);
}

void delivery_reject(Delivery *delivery, const char *name, const char *reason)
{
    g_hash_table_insert(delivery->rejects, g_strdup(name), g_strdup(reason));
}

gboolean entry_is_signed(const Entry *entry, GError **error)
{
    g_autoptr(GBytes) line = entry_first_line(entry);

    return entry->says.key && entry->signature &&
           signing_check(entry->says.key, entry->signature, line, error);
}

static gboolean read_entry(Delivery *delivery, const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(Entry) entry = entry_parse(bytes, error);

    if (!entry)
        return FALSE;
    if (!g_str_equal(entry->id, name))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "It does not match the hash that it is named by.");
    if (!g_str_equal(entry->says.inspection, delivery->journal))
        return refuse(error, FAGAN_ERROR_INVALID, "It belongs to another inspection.");
    g_ptr_array_add(delivery->entries, g_steal_pointer(&entry));
    return TRUE;
}

static gboolean read_file(Delivery *delivery, Repo *mirror, const Difference *file, gsize *left,
                          GError **error)
{
    const gboolean receipt = g_str_has_suffix(file->name, LAYOUT_RECEIPT);
    g_autofree char *name =
        g_strndup(file->name, strlen(file->name) - (receipt ? strlen(LAYOUT_RECEIPT) : 0));

    if (!is_hex(name, HASH_LENGTH) || object_id_is_zero(&file->file))
        return refuse(error, FAGAN_ERROR_INVALID, "It is no part of Fagan's records.");
    g_autoptr(GBytes) bytes = repo_read_within(
        mirror, &file->file, MIN(*left, receipt ? MAX_RECEIPT_BYTES : ENTRY_MAX_BYTES), error);
    if (!bytes)
        return FALSE;
    *left -= g_bytes_get_size(bytes);
    if (receipt)
        g_hash_table_insert(delivery->receipts, g_steal_pointer(&name), g_steal_pointer(&bytes));
    return receipt || read_entry(delivery, name, bytes, error);
}

/* An entry's id covers all that it follows, and no desktop follows an entry that falsely names a
 * key. So one signature answers for each earlier entry that names the same key, and the newest are
 * tried first. */
static void check_signatures(Delivery *delivery)
{
    gboolean any = FALSE;

    for (guint i = 0; i < delivery->entries->len; i++)
        any |= ((const Entry *)delivery->entries->pdata[i])->says.key != NULL;
    g_autoptr(Graph) graph = any ? graph_of_part(delivery->entries) : NULL;

    for (guint i = any ? graph->placed : 0; i-- > 0 && !delivery->error;) {
        const Node *node = graph_node(graph, i);

        if (g_hash_table_contains(delivery->proven, node->entry) ||
            !entry_is_signed(node->entry, &delivery->error))
            continue;
        g_autofree NodeSet *earlier = graph_ancestors(graph, node);
        for (guint k = 0; k <= i; k++) {
            Entry *entry = graph_node(graph, k)->entry;
            if ((k == i || earlier[k]) && g_strcmp0(entry->says.key, node->entry->says.key) == 0)
                g_hash_table_add(delivery->proven, entry);
        }
    }
}

static void read_files(Delivery *delivery, Repo *mirror, const GArray *files)
{
    gsize left = MAX_BYTES;

    for (guint i = 0; i < files->len && !delivery->error; i++) {
        const Difference *file = &g_array_index(files, Difference, i);
        g_autoptr(GError) refusal = NULL;

        if (!file->present || read_file(delivery, mirror, file, &left, &refusal))
            continue;
        if (refusal->code == FAGAN_ERROR_MIRROR)
            delivery->error = g_steal_pointer(&refusal);
        else
            delivery_reject(delivery, file->name, refusal->message);
    }
}

void delivery_unpack(Delivery *delivery, Repo *mirror)
{
    g_autoptr(GArray) changes =
        repo_compare_folders(mirror, &delivery->before, &delivery->folder, &delivery->error);
    g_autoptr(GArray) all =
        changes && delivery->again
            ? repo_compare_folders(mirror, &(ObjectId){0}, &delivery->folder, &delivery->error)
            : NULL;

    if (!changes || delivery->error)
        return;
    for (guint i = 0; i < changes->len; i++) {
        const Difference *change = &g_array_index(changes, Difference, i);
        if (!object_id_is_zero(&change->file_before))
            g_ptr_array_add(delivery->lost, g_strdup(change->name));
    }
    if ((all ? all : changes)->len > MAX_FILES)
        delivery_reject(delivery, "*", "The folder has more files than any inspection has.");
    else
        read_files(delivery, mirror, all ? all : changes);
    check_signatures(delivery);
}
