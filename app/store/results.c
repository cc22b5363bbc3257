#include "store/results.h"

#include "inspection/row.h"
#include "store/handle.h"

static constexpr int RESULTS_KEPT =
    20; /* of one file, for its other functions and earlier commits */

void store_add_result(Store *store, const Result *result)
{
    const json_t *row = result->row;
    g_autoptr(GBytes) lines = g_bytes_new_static(result->lines->len ? result->lines->data : "",
                                                 result->lines->len * sizeof(LineCount));
    g_autofree char *tests = *row_text(row, "test")
                                 ? g_strjoin("\n", row_text(row, "commit"), row_text(row, "build"),
                                             row_text(row, "test"), NULL)
                                 : g_strdup("");
    g_autofree char *data = json_dumps(row, JSON_COMPACT);

    db_run(store->db,
           "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?7 ->> 'made', ?6, ?7)",
           "tttttbt", row_text(row, "path"), row_text(row, "text_hash"), row_text(row, "kind"),
           row_text(row, "tool"), tests, lines, data);
    db_run(store->db,
           "DELETE FROM results WHERE rowid IN (SELECT rowid FROM results WHERE path = ? AND kind "
           "= ? AND tool = ? ORDER BY made DESC LIMIT -1 OFFSET ?)",
           "ttti", row_text(row, "path"), row_text(row, "kind"), row_text(row, "tool"),
           RESULTS_KEPT);
}

void store_forget_all_results(Store *store)
{
    db_run(store->db, "DELETE FROM results", "");
}

static void read_lines(sqlite3_stmt *query, int column, GArray *lines)
{
    const void *bytes = sqlite3_column_blob(query, column);

    g_array_append_vals(g_array_set_size(lines, 0), bytes,
                        sqlite3_column_bytes(query, column) / sizeof(LineCount));
}

GPtrArray *store_results(Store *store, const char *path, const char *hash, GError **error)
{
    g_autoptr(GPtrArray) results = result_array_new();
    sqlite3_stmt *query = db_query(
        store->db, "SELECT data, lines FROM results WHERE path = ? AND hash = ? ORDER BY made DESC",
        "tt", path, hash);

    while (db_row(store->db, query)) {
        g_autoptr(json_t) row = json_loads(db_text(query, 0), 0, NULL);
        Result *result = result_from_json(row);

        read_lines(query, 1, result->lines);
        g_ptr_array_add(results, result);
    }
    return db_check(store->db, error) ? g_steal_pointer(&results) : NULL;
}

void store_each_coverage(Store *store, CountsVisitor *visit, gpointer data)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(LineCount));
    sqlite3_stmt *query = db_query(
        store->db,
        "SELECT path, hash, lines FROM results WHERE kind = 'coverage' ORDER BY made DESC", "");

    while (db_row(store->db, query)) {
        read_lines(query, 2, lines);
        visit(data, db_text(query, 0), db_text(query, 1), lines);
    }
}

json_t *store_latest_commands(Store *store)
{
    g_autofree char *commands = db_string(
        store->db,
        db_query(store->db,
                 "SELECT json_object('build', data ->> 'build', 'test', data ->> 'test') FROM "
                 "results WHERE tool = ? AND data ->> 'test' NOT NULL ORDER BY made DESC",
                 "t", OWN_TOOL));

    return commands ? json_loads(commands, 0, NULL) : NULL;
}

gint64 store_results_stamp(Store *store)
{
    g_autofree char *made =
        db_string(store->db, db_query(store->db, "SELECT ifnull(max(made), 0) FROM results", ""));

    return made ? g_ascii_strtoll(made, NULL, 10) : 0;
}
