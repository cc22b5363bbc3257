/* Whether the file is sound, and its tables are what its journals make them. Each function adds a
 * sentence to `faults` for what is wrong. */
#pragma once

#include "store/store.h"

/* SQLite's own checks, and rows that belong to no journal. */
void store_check_file(Store *store, GPtrArray *faults);

/* Returns how many there are. */
int store_check_materials(Store *store, GPtrArray *faults);

/* Has all reading until store_rollback() see the records at one moment. */
void store_begin_reading(Store *store);

/* Empty records in memory, to compare with. */
Store *store_open_scratch(void);

/* The name of the first table whose rows for the journal are not what `inspection` gives, or NULL.
 * With no `inspection`, there should be none. */
const char *store_differing_table(Store *store, Store *scratch, const char *journal,
                                  const Inspection *inspection);

/* Empties the tables that follow from the journals, for all to be written again. */
void store_clear_tables(Store *store);
