/* The test results of this desktop. */
#pragma once

#include "inspection/results.h"
#include "store/store.h"

/* It replaces the one of the same text that it goes together with. All but the file's latest go. */
void store_add_result(Store *store, const Result *result);
void store_forget_all_results(Store *store);

/* The Results of that text, newest first. */
GPtrArray *store_results(Store *store, const char *path, const char *hash, GError **error);

/* Calls `visit` for each text's coverage, newest first. The lines are LineCount. */
typedef void CountsVisitor(gpointer data, const char *path, const char *hash, const GArray *lines);
void store_each_coverage(Store *store, CountsVisitor *visit, gpointer data);

/* The latest run's "build" and "test", or NULL. */
json_t *store_latest_commands(Store *store);

/* It changes when the results do. */
gint64 store_results_stamp(Store *store);
