/* What this folder's files share. Private to it. */
#pragma once

#include "store/db.h"
#include "store/store.h"

struct Store {
    Db *db;
    gboolean held;
};

/* open.c */

char *records_folder(void);

/* Refuses a file that is not Fagan's, or is a later release's. */
Db *records_open(const char *path, GError **error);

/* Makes the tables in a database that has none. */
void records_write_schema(Db *db, const char *id);

/* How surely they are the clone's; 0 if they are not. */
int records_match(Db *db, const Clone *clone, GError **error);
