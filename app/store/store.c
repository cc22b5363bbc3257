/* Transactions, the journal, its materials, and drafts. */
#include "store/handle.h"

#include "inspection/error.h"

#include <stdlib.h>
#include <string.h>

gboolean store_begin(Store *store, GError **error)
{
    if (!store->held)
        db_script(store->db, "BEGIN IMMEDIATE");
    return db_check(store->db, error);
}

gboolean store_commit(Store *store, GError **error)
{
    if (!store->held)
        db_script(store->db, "COMMIT");
    if (db_check(store->db, error))
        return TRUE;
    store_rollback(store);
    return FALSE;
}

gboolean store_pause(Store *store, GError **error)
{
    enum { LONGEST_BUSY_SLEEP = 110000 }; /* in microseconds, between a waiting writer's tries */

    if (!store_commit(store, error))
        return FALSE;
    g_usleep(LONGEST_BUSY_SLEEP);
    return store_begin(store, error);
}

void store_rollback(Store *store)
{
    db_check(store->db, NULL);
    if (!store->held && !sqlite3_get_autocommit(store->db->handle))
        db_script(store->db, "ROLLBACK");
    db_check(store->db, NULL);
}

gboolean store_hold(Store *store, GError **error)
{
    store->held = store_begin(store, error);
    return store->held;
}

gboolean store_release(Store *store, gboolean commit, GError **error)
{
    store->held = FALSE;
    if (!commit)
        store_rollback(store);
    return commit && store_commit(store, error);
}

gboolean store_check(Store *store, GError **error)
{
    return db_check(store->db, error);
}

char *store_id(Store *store)
{
    return db_string(store->db, db_query(store->db, "SELECT id FROM project", ""));
}

int store_version(Store *store)
{
    const int version = db_integer(store->db, "PRAGMA data_version");

    db_check(store->db, NULL);
    return version;
}

void store_add_entry(Store *store, const Entry *entry)
{
    db_run(store->db, "INSERT INTO entries VALUES (?, ?, ?)", "ttb", entry->id,
           entry->says.inspection, entry->bytes);
    for (guint i = 0; i < entry->files->len; i++)
        db_run(store->db,
               "INSERT INTO citations VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET redacted = 0",
               "tt", g_array_index(entry->files, CitedFile, i).hash, entry->says.inspection);
}

void store_revise_entry(Store *store, const Entry *entry)
{
    db_run(store->db, "UPDATE entries SET bytes = ? WHERE id = ?", "bt", entry->bytes, entry->id);
}

gboolean store_has_material(Store *store, const char *hash)
{
    return db_any(store->db,
                  db_query(store->db, "SELECT 1 FROM materials WHERE hash = ?", "t", hash));
}

void store_redact_material(Store *store, const char *inspection, const char *hash)
{
    db_run(store->db, "UPDATE citations SET redacted = 1 WHERE hash = ? AND inspection = ?", "tt",
           hash, inspection);
    db_run(store->db,
           "DELETE FROM materials WHERE hash = ?1"
           " AND NOT EXISTS (SELECT 1 FROM citations WHERE hash = ?1 AND NOT redacted)",
           "t", hash);
}

GPtrArray *store_journals(Store *store, const char *prefix, const char *holding, GError **error)
{
    g_autoptr(GPtrArray) ids = db_strings(
        store->db, db_query(store->db,
                            "SELECT DISTINCT inspection FROM entries WHERE inspection != 'project'"
                            " AND inspection BETWEEN lower(?1) AND lower(?1) || 'g'"
                            " AND substr(inspection, 1, length(?1)) = lower(?1)"
                            " AND (?2 IS NULL OR instr(bytes, CAST(?2 AS BLOB))) ORDER BY 1",
                            "tt", prefix, holding));

    return db_check(store->db, error) ? g_steal_pointer(&ids) : NULL;
}

char *store_trusted(Store *store)
{
    return db_string(store->db, db_query(store->db, "SELECT trusted FROM project", ""));
}

void store_set_trusted(Store *store, const char *start)
{
    db_run(store->db, "UPDATE project SET trusted = ?", "t", start);
}

char *store_trust_stamp(Store *store)
{
    return db_string(
        store->db, db_query(store->db,
                            "SELECT ifnull(trusted, '') || ifnull((SELECT id FROM entries"
                            " WHERE inspection = 'project' ORDER BY rowid DESC), '') FROM project",
                            ""));
}

void store_add_material(Store *store, const char *hash, GBytes *bytes)
{
    db_run(store->db, "INSERT OR IGNORE INTO materials VALUES (?, ?)", "tb", hash, bytes);
}

char *store_find_inspection(Store *store, const char *prefix, GError **error)
{
    sqlite3_stmt *query = db_query(store->db,
                                   "SELECT min(id), count(*) FROM inspections"
                                   " WHERE ?1 != '' AND id BETWEEN lower(?1) AND lower(?1) || 'g'"
                                   " AND substr(id, 1, length(?1)) = lower(?1)",
                                   "t", prefix);
    const int count = db_row(store->db, query) ? sqlite3_column_int(query, 1) : 0;
    g_autofree char *id = count == 1 ? g_strdup(db_text(query, 0)) : NULL;

    if (db_check(store->db, error) && !id)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NOT_FOUND,
                    count ? "Several inspections start with “%s”. Give more of the id."
                          : "There is no inspection “%s”. “fagan list” shows their ids.",
                    prefix);
    return g_steal_pointer(&id);
}

/* An entry is stored only after those it follows, so a gap is damage. Acting on what is left would
 * fork the journal. */
static gboolean has_gap(const GPtrArray *entries)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < entries->len; i++)
        g_hash_table_add(ids, ((Entry *)entries->pdata[i])->id);
    for (guint i = 0; i < entries->len; i++) {
        const json_t *parents = ((const Entry *)entries->pdata[i])->says.parents;
        for (size_t k = 0; k < json_array_size(parents); k++) {
            if (!g_hash_table_contains(ids, json_string_value(json_array_get(parents, k))))
                return TRUE;
        }
    }
    return FALSE;
}

GPtrArray *store_entries(Store *store, const char *inspection, GError **error)
{
    g_autoptr(GPtrArray) entries = entry_array_new();
    sqlite3_stmt *query =
        db_query(store->db, "SELECT id, bytes FROM entries WHERE inspection = ? ORDER BY rowid",
                 "t", inspection);

    while (db_row(store->db, query)) {
        g_autoptr(GBytes) bytes = db_bytes(query, 1);
        g_autoptr(Entry) entry = entry_parse(bytes, NULL);

        if (entry && strcmp(entry->id, db_text(query, 0)) == 0)
            g_ptr_array_add(entries, g_steal_pointer(&entry));
        else
            db_damaged(store->db, "an entry does not match its hash");
    }
    if (has_gap(entries) ||
        (entries->len == 0 &&
         db_run(store->db, "SELECT 1 FROM inspections WHERE id = ?", "t", inspection)))
        db_damaged(store->db, "an entry is missing");
    return db_check(store->db, error) ? g_steal_pointer(&entries) : NULL;
}

GBytes *store_material(Store *store, const char *hash, GError **error)
{
    sqlite3_stmt *query =
        db_query(store->db, "SELECT bytes FROM materials WHERE hash = ?", "t", hash);
    g_autoptr(GBytes) bytes = db_row(store->db, query) ? db_bytes(query, 0) : NULL;
    g_autofree char *actual = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;

    if (g_strcmp0(actual, hash) != 0)
        db_damaged(store->db, "a frozen file is missing or does not match its hash");
    return db_check(store->db, error) ? g_steal_pointer(&bytes) : NULL;
}

void store_put_draft(Store *store, const char *inspection, const char *email, const char *id,
                     const char *kind, const json_t *data)
{
    char *text = json_dumps(data, JSON_COMPACT);

    db_run(
        store->db,
        "INSERT INTO drafts VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
        "ttttt", inspection, email, id, kind, text);
    free(text);
}

void store_drop_drafts(Store *store, const char *inspection, const char *email, const char *id)
{
    db_run(store->db,
           "DELETE FROM drafts WHERE inspection = ? AND email = ? AND id = ifnull(?, id)", "ttt",
           inspection, email, id);
}

gboolean store_has_drafts(Store *store, const char *inspection)
{
    return db_any(store->db, db_query(store->db, "SELECT 1 FROM drafts WHERE inspection = ?", "t",
                                      inspection));
}

void store_retire_draft(Store *store, const char *inspection, const char *id, const char *text)
{
    g_autofree char *fresh = g_strdup_printf("%08x%08x", g_random_int(), g_random_int());

    db_run(store->db,
           "DELETE FROM drafts WHERE inspection = ? AND id = ? AND (?3 IS NULL OR data ->> 'text' "
           "= ?3)",
           "ttt", inspection, id, text);
    db_run(store->db,
           "UPDATE drafts SET id = ?3, data = json_set(data, '$.id', ?3) WHERE inspection = ?1 AND "
           "id = ?2",
           "ttt", inspection, id, fresh);
}

static void draft_free(gpointer data)
{
    Draft *draft = data;

    g_free(draft->kind);
    json_decref(draft->data);
    g_free(draft);
}

GPtrArray *store_drafts(Store *store, const char *inspection, const char *email, GError **error)
{
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(draft_free);
    sqlite3_stmt *query =
        db_query(store->db,
                 "SELECT kind, data FROM drafts WHERE inspection = ? AND email = ? ORDER BY rowid",
                 "tt", inspection, email);

    while (db_row(store->db, query)) {
        const Draft draft = {g_strdup(db_text(query, 0)), json_loads(db_text(query, 1), 0, NULL)};

        g_ptr_array_add(drafts, g_memdup2(&draft, sizeof draft));
        if (!json_is_object(draft.data))
            db_damaged(store->db, "a draft cannot be read");
    }
    return db_check(store->db, error) ? g_steal_pointer(&drafts) : NULL;
}
