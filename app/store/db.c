#include "store/db.h"

#include "inspection/error.h"

enum { BUSY_MILLISECONDS = 15000 };

void db_damaged(Db *db, const char *cause)
{
    if (!db->error)
        g_set_error(
            &db->error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED,
            "The records in “%s” are damaged: %s. Run “fagan restore” with a backup; or move "
            "that file elsewhere, and sync or start afresh.",
            db->path, cause);
}

void db_note(Db *db, int status)
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE || db->error)
        return;
    /* The statements are fixed, and are given only what the rules passed. */
    if (status == SQLITE_CORRUPT || status == SQLITE_CONSTRAINT || status == SQLITE_NOTADB ||
        status == SQLITE_ERROR)
        db_damaged(db, sqlite3_errmsg(db->handle));
    else
        g_set_error(&db->error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "The records in “%s” cannot be used: %s. Nothing was changed. %s", db->path,
                    sqlite3_errmsg(db->handle),
                    status == SQLITE_BUSY ? "Close the program that holds them, and try again."
                                          : "Check the folder's permissions and free space.");
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

Db *db_open(const char *path)
{
    Db *db = g_new0(Db, 1);

    db->path = g_filename_display_name(path);
    db->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    db_note(db, sqlite3_open_v2(path, &db->handle, SQLITE_OPEN_READWRITE, NULL));
    if (!db->error)
        sqlite3_busy_timeout(db->handle, BUSY_MILLISECONDS);
    /* The default rollback journal stays: WAL is unsafe on network home folders. */
    db_script(db, "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                  " PRAGMA cache_size = -32000");
    return db;
}

void db_close(Db *db)
{
    g_hash_table_unref(db->statements);
    sqlite3_close(db->handle);
    g_clear_error(&db->error);
    g_free(db->path);
    g_free(db);
}

static int bind_bytes(sqlite3_stmt *query, int index, GBytes *bytes)
{
    gsize length = 0;
    const void *data = g_bytes_get_data(bytes, &length);

    return sqlite3_bind_blob64(query, index, length ? data : "", length, SQLITE_STATIC);
}

static int bind_integer(sqlite3_stmt *query, int index, int value, gboolean positive)
{
    return positive && value <= 0 ? sqlite3_bind_null(query, index)
                                  : sqlite3_bind_int(query, index, value);
}

sqlite3_stmt *db_query(Db *db, const char *sql, const char *types, ...)
{
    sqlite3_stmt *query = g_hash_table_lookup(db->statements, sql);
    va_list arguments;

    if (!query && !db->error) {
        db_note(db, sqlite3_prepare_v2(db->handle, sql, -1, &query, NULL));
        g_hash_table_insert(db->statements, (char *)sql, query);
    }
    if (db->error)
        return NULL;
    sqlite3_reset(query);
    va_start(arguments, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't')
            db_note(db, sqlite3_bind_text(query, i + 1, va_arg(arguments, const char *), -1,
                                          SQLITE_STATIC));
        else if (types[i] == 'b')
            db_note(db, bind_bytes(query, i + 1, va_arg(arguments, GBytes *)));
        else
            db_note(db, bind_integer(query, i + 1, va_arg(arguments, int), types[i] == 'n'));
    }
    va_end(arguments);
    return query;
}

gboolean db_row(Db *db, sqlite3_stmt *query)
{
    if (db->error)
        return FALSE;
    const int status = sqlite3_step(query);
    db_note(db, status);
    return status == SQLITE_ROW;
}

void db_script(Db *db, const char *sql)
{
    if (!db->error)
        db_note(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

int db_integer(Db *db, const char *sql)
{
    sqlite3_stmt *query = db_query(db, sql, "");
    const int value = db_row(db, query) ? sqlite3_column_int(query, 0) : 0;

    sqlite3_reset(query);
    return value;
}

char *db_string(Db *db, sqlite3_stmt *query)
{
    char *text = db_row(db, query) ? g_strdup((const char *)sqlite3_column_text(query, 0)) : NULL;

    sqlite3_reset(query);
    return text;
}

GPtrArray *db_strings(Db *db, sqlite3_stmt *query)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);

    while (db_row(db, query))
        g_ptr_array_add(texts, g_utf8_make_valid(db_text(query, 0), -1));
    return texts;
}

gboolean db_any(Db *db, sqlite3_stmt *query)
{
    const gboolean any = db_row(db, query);

    sqlite3_reset(query);
    return any;
}

const char *db_text(sqlite3_stmt *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);

    return text ? text : "";
}

GBytes *db_bytes(sqlite3_stmt *query, int column)
{
    const void *data = sqlite3_column_blob(query, column);

    return g_bytes_new(data, sqlite3_column_bytes(query, column));
}

gboolean db_check(Db *db, GError **error)
{
    GHashTableIter statements;
    gpointer statement = NULL;

    g_hash_table_iter_init(&statements, db->statements);
    while (g_hash_table_iter_next(&statements, NULL, &statement))
        sqlite3_reset(statement);
    if (!db->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&db->error));
    return FALSE;
}
