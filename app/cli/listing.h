/* Writing a table in the format that was asked for. */
#pragma once

#include "cli/command.h"

gboolean is_format(const Request *request, const char *format);

/* Both give TRUE. */
gboolean write_table(const Table *table, const Request *request, GString *out);
gboolean write_top(const Table *table, guint rows, const Request *request, GString *out);

/* How many of a long listing's rows the format shows, and so what write_top() is to be given. */
guint rows_shown(const Request *request, guint rows);
