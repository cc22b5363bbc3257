/* One SQLite connection. Private to this folder.
 *
 * The first failure sticks, and later calls do nothing, until db_check() reports it. So a run of
 * statements needs one check, at its end. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

typedef struct {
    sqlite3 *handle;
    char *path;
    GHashTable *statements; /* by the address of their SQL, which must be static */
    GError *error;
} Db;

/* The file must exist. A failure is reported by db_check(). */
Db *db_open(const char *path);
void db_close(Db *db);

/* `types` has a letter for each parameter: `t` const char *, `b` GBytes *, `i` int, `n` an int
 * that is NULL unless it is positive. The arguments must outlive the query. */
sqlite3_stmt *db_query(Db *db, const char *sql, const char *types, ...);
gboolean db_row(Db *db, sqlite3_stmt *query);

#define db_run(db, ...) db_row(db, db_query(db, __VA_ARGS__))

void db_script(Db *db, const char *sql);

/* The first column of the first row, or 0. */
int db_integer(Db *db, const char *sql);

/* Each of these ends the query. The first column of the first row, or NULL; of every row; and
 * whether there is a row. */
char *db_string(Db *db, sqlite3_stmt *query);
GPtrArray *db_strings(Db *db, sqlite3_stmt *query);
gboolean db_any(Db *db, sqlite3_stmt *query);

const char *db_text(sqlite3_stmt *query, int column);
GBytes *db_bytes(sqlite3_stmt *query, int column);

/* Takes in what a call that is made on the handle itself returned. */
void db_note(Db *db, int status);
void db_damaged(Db *db, const char *cause);

/* Ends every query. */
gboolean db_check(Db *db, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Db, db_close)
