#include "store/checking.h"

#include "store/handle.h"

static void add_rows(Db *db, const char *sql, GPtrArray *faults)
{
    g_autoptr(GError) error = NULL;

    g_ptr_array_extend_and_steal(faults, db_strings(db, db_query(db, sql, "")));
    if (!db_check(db, &error))
        g_ptr_array_add(faults, g_strdup(error->message));
}

void store_check_file(Store *store, GPtrArray *faults)
{
    Db *db = store->db;
    g_autoptr(GError) error = NULL;

    add_rows(db,
             "SELECT 'SQLite finds damage: ' || integrity_check || '.'"
             " FROM pragma_integrity_check WHERE integrity_check != 'ok' LIMIT 10",
             faults);
    add_rows(db,
             "SELECT DISTINCT 'The table ' || \"table\" || ' has rows that belong to nothing.'"
             " FROM pragma_foreign_key_check UNION SELECT"
             " 'The table findings has rows that belong to nothing.'"
             " FROM findings WHERE inspection NOT IN (SELECT id FROM inspections) UNION SELECT"
             " 'The table inspections has rows that belong to nothing.'"
             " FROM inspections WHERE id NOT IN (SELECT inspection FROM entries)",
             faults);
    /* This one counts as a write, so it cannot be made of a file that is read-only. */
    db_script(db,
              "INSERT INTO findings_index (findings_index, rank) VALUES ('integrity-check', 1)");
    if (!db_check(db, &error) && sqlite3_errcode(db->handle) == SQLITE_CORRUPT)
        g_ptr_array_add(faults, g_strdup("The search index does not match the table findings."));
}

int store_check_materials(Store *store, GPtrArray *faults)
{
    g_autoptr(GPtrArray) hashes =
        db_strings(store->db, db_query(store->db, "SELECT hash FROM materials", ""));

    for (guint i = 0; i < hashes->len; i++) {
        g_autoptr(GBytes) bytes = store_material(store, hashes->pdata[i], NULL);
        if (!bytes && store_has_material(store, hashes->pdata[i]))
            g_ptr_array_add(faults, g_strdup_printf("The frozen file %s does not match its hash.",
                                                    (const char *)hashes->pdata[i]));
    }
    return (int)hashes->len;
}

void store_begin_reading(Store *store)
{
    db_script(store->db, "BEGIN");
}

Store *store_open_scratch(void)
{
    const Store store = {.db = db_open(":memory:")};

    db_script(store.db, "PRAGMA foreign_keys = OFF");
    records_write_schema(store.db, "scratch");
    return g_memdup2(&store, sizeof store);
}

static gboolean have_same_rows(Db *one, Db *other, const char *sql, const char *journal)
{
    sqlite3_stmt *ours = db_query(one, sql, "t", journal);
    sqlite3_stmt *theirs = db_query(other, sql, "t", journal);

    while (db_row(one, ours)) {
        if (!db_row(other, theirs))
            return FALSE;
        for (int i = 0; i < sqlite3_column_count(ours); i++) {
            if (g_strcmp0((const char *)sqlite3_column_text(ours, i),
                          (const char *)sqlite3_column_text(theirs, i)) != 0)
                return FALSE;
        }
    }
    return !db_row(other, theirs);
}

#define ROWS_OF(table) {table, "SELECT * FROM " table " WHERE inspection = ? ORDER BY 2, 3"}

const char *store_differing_table(Store *store, Store *scratch, const char *journal,
                                  const Inspection *inspection)
{
    static const struct {
        const char *name;
        const char *sql;
    } tables[] = {
        {"inspections", "SELECT * FROM inspections WHERE id = ?"},
        ROWS_OF("participants"),
        ROWS_OF("events"),
        ROWS_OF("duties"),
        ROWS_OF("meetings"),
        ROWS_OF("notes"),
        ROWS_OF("defects"),
        {"findings", "SELECT name, kind, grade, state, path, first_line, text, words FROM findings"
                     " WHERE inspection = ? ORDER BY name"},
    };
    const char *differing = NULL;

    store_begin(scratch, NULL);
    if (inspection)
        store_write_tables(scratch, inspection);
    for (gsize i = 0; i < G_N_ELEMENTS(tables) && !differing; i++) {
        if (!have_same_rows(store->db, scratch->db, tables[i].sql, journal))
            differing = tables[i].name;
    }
    store_rollback(scratch);
    return differing;
}

void store_clear_tables(Store *store)
{
    db_script(store->db,
              "INSERT INTO findings_index (findings_index) VALUES ('rebuild');"
              "DELETE FROM findings; DELETE FROM participants; DELETE FROM events;"
              "DELETE FROM duties; DELETE FROM meetings; DELETE FROM notes; DELETE FROM defects;"
              "DELETE FROM inspections");
}
