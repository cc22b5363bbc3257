/* The defects that are still in the code, for editors and code scanning. */
#pragma once

#include "report/table.h"

/* `defects` is a sheet with defect_columns. Those that are open become results, and those that are
 * deferred become suppressed ones. */
void sarif_write(const Table *defects, GString *out);
