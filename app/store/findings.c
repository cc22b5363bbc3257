#include "store/findings.h"

#include "inspection/row.h"
#include "store/handle.h"

void store_forget_findings(Store *store, const char *path, const char *hash, const char *tool)
{
    db_run(store->db, "DELETE FROM imported WHERE path = ? AND hash = ? AND tool = ?", "ttt", path,
           hash, tool);
}

void store_forget_all_findings(Store *store)
{
    db_run(store->db, "DELETE FROM imported", "");
}

void store_add_finding(Store *store, const char *path, const char *hash, const json_t *row)
{
    db_run(store->db, "INSERT OR IGNORE INTO imported VALUES (?, ?, ?, ?, ?, ?, ?)", "tttittt",
           path, hash, row_text(row, "tool"), row_number(row, "line"), row_text(row, "rule"),
           row_text(row, "level"), row_text(row, "message"));
}

json_t *store_findings(Store *store, const char *path, const char *hash, int first, int last,
                       GError **error)
{
    g_autoptr(json_t) rows = json_array();
    sqlite3_stmt *query = db_query(store->db,
                                   "SELECT tool, line, rule, level, message FROM imported WHERE "
                                   "path = ? AND hash = ? AND line BETWEEN ? AND ? ORDER BY line",
                                   "ttii", path, hash, first, last);

    while (db_row(store->db, query))
        json_array_append_new(rows,
                              json_pack("{ss si ss ss ss}", "tool", db_text(query, 0), "line",
                                        sqlite3_column_int(query, 1), "rule", db_text(query, 2),
                                        "level", db_text(query, 3), "message", db_text(query, 4)));
    return db_check(store->db, error) ? g_steal_pointer(&rows) : NULL;
}
