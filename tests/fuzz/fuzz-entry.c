/* One file of a remote's journal: its first line, its texts and its signature. */
#include "target.h"

#include "inspection/entry.h"

static GHashTable *hashes_of_texts(const Entry *entry)
{
    GHashTable *hashes = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < entry->texts->len; i++)
        g_hash_table_add(hashes, g_array_index(entry->texts, CitedText, i).hash);
    return hashes;
}

static void check_texts(const Entry *entry)
{
    for (guint i = 0; i < entry->texts->len; i++) {
        const CitedText *cited = &g_array_index(entry->texts, CitedText, i);
        g_autofree char *hash =
            cited->text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, cited->text, -1) : NULL;

        g_assert_true(!hash || g_str_equal(hash, cited->hash));
    }
}

/* Redacting every text keeps the id, and another copy of the entry gives them back. */
static void check_redaction(const Entry *entry)
{
    g_autoptr(GHashTable) hashes = hashes_of_texts(entry);
    g_autoptr(Entry) bare = entry_revise(entry, NULL, NULL, hashes, NULL);
    g_autoptr(GBytes) line = entry_first_line(entry);

    g_assert_nonnull(bare);
    g_assert_cmpstr(bare->id, ==, entry->id);
    g_assert_true(g_bytes_equal(bare->bytes, line));
    g_autoptr(Entry) whole = entry_revise(bare, entry->signature, entry, NULL, NULL);
    g_assert_nonnull(whole);
    g_assert_true(json_equal(whole->root, entry->root));
    g_assert_cmpstr(whole->signature, ==, entry->signature);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Entry) entry = entry_parse(bytes, &error);

    g_assert_true((entry != NULL) != (error != NULL));
    assert_utf8(entry ? entry->says.actor : error->message);
    if (entry) {
        check_texts(entry);
        check_redaction(entry);
    }
    return 0;
}
