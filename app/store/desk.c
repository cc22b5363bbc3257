#include "store/desk.h"

#include "store/handle.h"

#include <stdlib.h>

/* The lines are an array of [path, first, last], in reading order. */
static gboolean read_lines(Desk *desk, const char *text)
{
    g_autoptr(json_t) runs = json_loads(text, 0, NULL);

    for (size_t i = 0; i < json_array_size(runs); i++) {
        Place run = {0};
        if (json_unpack(json_array_get(runs, i), "[sii]", &run.path, &run.first, &run.last) != 0 ||
            run.first < 1 || run.last < run.first || run.last == G_MAXINT)
            return FALSE;
        run.path = g_intern_string(run.path);
        places_add(desk->read, run);
    }
    return json_is_array(runs);
}

Desk *store_desk(Store *store, const char *inspection, const char *email, GError **error)
{
    g_autoptr(Desk) desk = desk_new();
    sqlite3_stmt *query =
        db_query(store->db, "SELECT seconds, data FROM desks WHERE inspection = ? AND email = ?",
                 "tt", inspection, email);

    if (db_row(store->db, query)) {
        desk->seconds = CLAMP(sqlite3_column_int(query, 0), 0, G_MAXINT / 2);
        if (!read_lines(desk, db_text(query, 1)))
            db_damaged(store->db, "the lines that are marked as read cannot be understood");
    }
    return db_check(store->db, error) ? g_steal_pointer(&desk) : NULL;
}

void store_put_desk(Store *store, const char *inspection, const char *email, const Desk *desk)
{
    g_autoptr(json_t) runs = json_array();

    for (guint i = 0; i < desk->read->len; i++) {
        const Place run = g_array_index(desk->read, Place, i);
        json_array_append_new(runs, json_pack("[sii]", run.path, run.first, run.last));
    }
    char *text = json_dumps(runs, JSON_COMPACT);
    db_run(store->db, "INSERT OR REPLACE INTO desks VALUES (?, ?, ?, ?)", "ttit", inspection, email,
           desk->seconds, text);
    free(text);
}
