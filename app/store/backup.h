/* Copies of the records, made and put back through SQLite's backup API, so that other programs may
 * use the records meanwhile. */
#pragma once

#include "store/store.h"

/* The file gets its name only when it is whole, and only its owner can read it. It replaces an
 * earlier backup, and nothing else. */
gboolean store_back_up(Store *store, const char *path, GError **error);

/* Makes a backup the clone's records. `present` are those that it has, or NULL if it has none that
 * can be opened. What they were is kept, in the file that `kept` then names. */
gboolean store_restore(Store *present, const Clone *clone, const char *path, char **kept,
                       GError **error);
