#include "store/sharing.h"

#include "store/handle.h"

#include <string.h>

Remote *store_remote(Store *store)
{
    sqlite3_stmt *query = db_query(store->db, "SELECT url, project, tip FROM remote", "");

    if (!db_row(store->db, query))
        return NULL;
    const Remote remote = {g_strdup(db_text(query, 0)), g_strdup(db_text(query, 1)),
                           g_strdup((const char *)sqlite3_column_text(query, 2))};
    sqlite3_reset(query);
    return g_memdup2(&remote, sizeof remote);
}

void remote_free(Remote *remote)
{
    g_free(remote->url);
    g_free(remote->project);
    g_free(remote->tip);
    g_free(remote);
}

void store_set_remote(Store *store, const Remote *remote)
{
    db_run(store->db, "DELETE FROM remote", "");
    if (remote)
        db_run(store->db, "INSERT INTO remote VALUES (?, ?, ?)", "ttt", remote->url,
               remote->project, remote->tip);
    else
        db_script(store->db, "DELETE FROM outbox; DELETE FROM rejects");
}

void store_queue(Store *store, ItemKind kind, const char *name)
{
    db_run(store->db, "REPLACE INTO outbox SELECT NULL, ?, ? FROM remote", "it", kind, name);
}

void store_unqueue(Store *store, ItemKind kind, const char *name)
{
    db_run(store->db, "DELETE FROM outbox WHERE kind = ? AND name = ?", "it", kind, name);
}

void store_queue_everything(Store *store)
{
    db_run(store->db,
           "INSERT OR IGNORE INTO outbox (kind, name) SELECT ?, id FROM shared_entries"
           " UNION ALL SELECT DISTINCT ?, hash FROM shared_citations"
           " UNION ALL SELECT ?, name FROM receipts UNION ALL SELECT ?, commit_id FROM landmarks",
           "iiii", ITEM_ENTRY, ITEM_MATERIAL, ITEM_RECEIPT, ITEM_LANDMARK);
}

static void queued_free(gpointer queued)
{
    g_free(((Queued *)queued)->name);
    g_free(queued);
}

GPtrArray *store_queued(Store *store)
{
    GPtrArray *items = g_ptr_array_new_with_free_func(queued_free);
    sqlite3_stmt *query =
        db_query(store->db, "SELECT kind, name, turn FROM outbox ORDER BY turn", "");

    while (db_row(store->db, query)) {
        const Queued item = {CLAMP(sqlite3_column_int(query, 0), ITEM_ENTRY, ITEM_LANDMARK),
                             g_strdup(db_text(query, 1)), sqlite3_column_int(query, 2)};
        g_ptr_array_add(items, g_memdup2(&item, sizeof item));
    }
    return items;
}

void store_strike_off(Store *store, int turn)
{
    db_run(store->db, "DELETE FROM outbox WHERE turn <= ?", "i", turn);
}

gboolean store_has_queued(Store *store)
{
    return db_any(store->db, db_query(store->db, "SELECT 1 FROM outbox", ""));
}

GBytes *store_item(Store *store, ItemKind kind, const char *name, char **journal)
{
    static const char *const queries[] = {
        [ITEM_ENTRY] = "SELECT bytes, inspection FROM shared_entries WHERE id = ?",
        [ITEM_MATERIAL] = ("SELECT bytes, NULL FROM materials WHERE hash = ?1 AND EXISTS"
                           " (SELECT 1 FROM shared_citations WHERE hash = ?1 AND NOT redacted)"),
        [ITEM_RECEIPT] =
            "SELECT seal || ' ' || email || char(10), inspection FROM receipts WHERE name = ?",
        [ITEM_LANDMARK] = "SELECT '', NULL FROM landmarks WHERE commit_id = ?",
    };
    sqlite3_stmt *query = db_query(store->db, queries[kind], "t", name);

    if (!db_row(store->db, query))
        return NULL;
    GBytes *bytes = db_bytes(query, 0);
    *journal = g_strdup((const char *)sqlite3_column_text(query, 1));
    sqlite3_reset(query);
    return bytes;
}

gboolean store_wants_material(Store *store, const char *hash)
{
    return db_any(store->db,
                  db_query(store->db,
                           "SELECT 1 FROM shared_citations WHERE hash = ? AND NOT redacted", "t",
                           hash));
}

gboolean store_bans_material(Store *store, const char *hash)
{
    return db_any(store->db, db_query(store->db,
                                      "SELECT 1 FROM shared_citations WHERE hash = ? GROUP BY hash"
                                      " HAVING min(redacted)",
                                      "t", hash));
}

#define UNSHARED " FROM outbox CROSS JOIN shared_entries ON id = name WHERE kind = 0"

GHashTable *store_unshared(Store *store, const char *inspection)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sqlite3_stmt *query =
        db_query(store->db, "SELECT id" UNSHARED " AND inspection = ?", "t", inspection);

    while (db_row(store->db, query))
        g_hash_table_add(ids, g_strdup(db_text(query, 0)));
    return ids;
}

int store_count_unshared(Store *store)
{
    return db_integer(store->db, "SELECT count(*)" UNSHARED);
}

Holdings store_holdings(Store *store)
{
    sqlite3_stmt *query =
        db_query(store->db,
                 "SELECT (SELECT count(*) FROM inspections WHERE NOT practice),"
                 " e.count, m.count, e.size + m.size"
                 " FROM (SELECT count(*) count, total(length(bytes)) size FROM shared_entries) e,"
                 " (SELECT count(*) count, total(length(bytes)) size FROM materials"
                 "  WHERE hash IN (SELECT hash FROM shared_citations WHERE NOT redacted)) m",
                 "");
    Holdings holdings = {0};

    if (db_row(store->db, query))
        holdings = (Holdings){sqlite3_column_int(query, 0), sqlite3_column_int(query, 1),
                              sqlite3_column_int(query, 2), sqlite3_column_int64(query, 3)};
    sqlite3_reset(query);
    return holdings;
}

gboolean store_add_receipt(Store *store, const char *inspection, const char *name, GBytes *text)
{
    gsize length = 0;
    const char *data = g_bytes_get_data(text, &length);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text);

    if (!g_str_equal(hash, name) || length < HASH_LENGTH + 3 || data[HASH_LENGTH] != ' ' ||
        data[length - 1] != '\n' || !g_utf8_validate_len(data, length, NULL))
        return FALSE;
    g_autofree char *seal = g_strndup(data, HASH_LENGTH);
    g_autofree char *email = g_strndup(data + HASH_LENGTH + 1, length - HASH_LENGTH - 2);
    db_run(store->db, "INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?)", "tttt", name,
           inspection, seal, email);
    return TRUE;
}

void store_issue_receipts(Store *store, const char *email)
{
    g_autoptr(GPtrArray) due = db_strings(
        store->db,
        db_query(
            store->db,
            "SELECT id || seal FROM inspections i JOIN participants p ON p.inspection = id"
            " WHERE email = ?1 AND NOT practice AND phase IN ('meeting', 'rework', 'follow-up')"
            " AND NOT EXISTS (SELECT 1 FROM receipts r WHERE r.seal = i.seal AND r.email = ?1)",
            "t", email));

    for (guint i = 0; i < due->len; i++) {
        g_autofree char *inspection = g_strndup(due->pdata[i], HASH_LENGTH);
        char *line = g_strdup_printf("%s %s\n", (char *)due->pdata[i] + strlen(inspection), email);
        g_autoptr(GBytes) text = g_bytes_new_take(line, strlen(line));
        g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, text);

        store_add_receipt(store, inspection, name, text);
        store_queue(store, ITEM_RECEIPT, name);
    }
}

gboolean store_has_receipt(Store *store, const char *seal, const char *email)
{
    return db_any(store->db,
                  db_query(store->db, "SELECT 1 FROM receipts WHERE seal = ? AND email = ?", "tt",
                           seal, email));
}

void store_reject(Store *store, const char *path, const char *journal, const char *reason)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);

    db_run(store->db, "REPLACE INTO rejects VALUES (?, ?, ?)", "ttt", valid, journal, reason);
}

void store_unreject(Store *store, const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);

    db_run(store->db,
           "DELETE FROM rejects WHERE path = ?1 OR (path >= ?1 || '/' AND path < ?1 || '0')", "t",
           valid);
}

void store_forget_strays(Store *store)
{
    db_run(store->db, "DELETE FROM rejects WHERE journal IS NULL", "");
}

static void reject_free(gpointer data)
{
    Reject *reject = data;

    g_free(reject->path);
    g_free(reject->reason);
    g_free(reject);
}

GPtrArray *store_rejects(Store *store)
{
    GPtrArray *rejects = g_ptr_array_new_with_free_func(reject_free);
    sqlite3_stmt *query = db_query(store->db, "SELECT path, reason FROM rejects ORDER BY path", "");

    while (db_row(store->db, query)) {
        const Reject reject = {g_utf8_make_valid(db_text(query, 0), -1),
                               g_utf8_make_valid(db_text(query, 1), -1)};
        g_ptr_array_add(rejects, g_memdup2(&reject, sizeof reject));
    }
    return rejects;
}

GPtrArray *store_journals_with_rejects(Store *store)
{
    return db_strings(
        store->db,
        db_query(store->db, "SELECT DISTINCT journal FROM rejects WHERE journal NOT NULL", ""));
}
