/* What analysers found, as rows of "tool", "line", "rule", "level" and "message". */
#pragma once

#include "store/store.h"

/* `hash` is the source_hash() of the text that the tool read. */
void store_forget_findings(Store *store, const char *path, const char *hash, const char *tool);
void store_forget_all_findings(Store *store);
void store_add_finding(Store *store, const char *path, const char *hash, const json_t *row);
json_t *store_findings(Store *store, const char *path, const char *hash, int first, int last,
                       GError **error);
