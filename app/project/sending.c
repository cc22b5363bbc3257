/* Choosing what goes into the next commit. */
#include "project/exchange.h"

#include "inspection/redaction.h"

static void withhold(GHashTable *withheld, const GPtrArray *entries)
{
    g_autoptr(GHashTable) named = entries_name_as_redacted(entries);

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        const char *document = entry_attaches(entry) ? entry_text(entry, "hash") : NULL;
        g_autoptr(Entry) bare = entry_revise(entry, entry->signature, NULL, named, NULL);

        if (document && g_hash_table_contains(named, document))
            g_hash_table_insert(withheld, g_strdup(document), NULL);
        if (bare && !g_bytes_equal(bare->bytes, entry->bytes))
            g_hash_table_insert(withheld, g_strdup(entry->id), entry_ref(bare));
    }
}

static void entry_release(gpointer entry)
{
    g_clear_pointer(&entry, entry_unref);
}

/* Where there are several lists of signers, a redaction may count on other desktops and not on this
 * one, which must not send the secret back. Maps an item's name to the Entry that goes in its
 * place, or to NULL. */
static GHashTable *find_withheld(Exchange *exchange)
{
    GHashTable *withheld = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_release);
    const Trust *trust = project_trust(exchange->project, NULL);
    g_autoptr(GPtrArray) journals = trust && trust->starts->len > 1
                                        ? store_journals(exchange->store, "", "\"hashes\"", NULL)
                                        : NULL;

    for (guint i = 0; journals && i < journals->len; i++) {
        g_autoptr(GPtrArray) entries = store_entries(exchange->store, journals->pdata[i], NULL);
        if (entries)
            withhold(withheld, entries);
    }
    return withheld;
}

/* FALSE if the remote has it as it should be. */
static gboolean put_item(Exchange *exchange, const Queued *item, GHashTable *withheld,
                         GPtrArray *mended)
{
    g_autofree char *journal = NULL;
    g_autoptr(GBytes) bytes = store_item(exchange->store, item->kind, item->name, &journal);
    g_autofree char *path = layout_path(item->kind, journal, item->name);
    gpointer bare = NULL;

    if (g_hash_table_lookup_extended(withheld, item->name, NULL, &bare) && bytes) {
        g_bytes_unref(bytes);
        bytes = bare ? g_bytes_ref(((const Entry *)bare)->bytes) : NULL;
    }
    if (!path || !(bytes || (item->kind == ITEM_MATERIAL &&
                             store_bans_material(exchange->store, item->name))))
        return FALSE;
    const ObjectId theirs = repo_file_at(mirror_repo(exchange->mirror), &exchange->top, path);
    const gboolean there = !object_id_is_zero(&theirs);
    const ObjectId ours = bytes && there ? object_id_of_bytes(bytes) : (ObjectId){0};

    if (there ? object_id_equal(&ours, &theirs) : !bytes)
        return FALSE;
    mirror_put(exchange->mirror, path, bytes);
    if (there)
        g_ptr_array_add(mended, g_steal_pointer(&path));
    return TRUE;
}

int exchange_put_queue(Exchange *exchange, const GPtrArray *queue, GPtrArray *mended, int *entries)
{
    g_autoptr(GHashTable) withheld = queue->len > 0 ? find_withheld(exchange) : NULL;
    int files = 0;

    for (guint i = 0; i < queue->len; i++) {
        const Queued *item = queue->pdata[i];
        const gboolean put = put_item(exchange, item, withheld, mended);

        files += put;
        *entries += put && item->kind == ITEM_ENTRY;
    }
    return files;
}
