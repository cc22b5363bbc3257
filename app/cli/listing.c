#include "cli/listing.h"

#include "report/columns.h"

#include <string.h>

enum { TOP_ROWS = 25 };

gboolean is_format(const Request *request, const char *format)
{
    return strcmp(request->format ? request->format : "table", format) == 0;
}

gboolean write_table(const Table *table, const Request *request, GString *out)
{
    if (is_format(request, "csv"))
        table_write_csv(table, out);
    else if (is_format(request, "json"))
        table_write_json(table, out);
    else
        columns_write(table, request->screen, out);
    return TRUE;
}

guint rows_shown(const Request *request, guint rows)
{
    return is_format(request, "table") ? MIN(rows, TOP_ROWS) : rows;
}

gboolean write_top(const Table *table, guint rows, const Request *request, GString *out)
{
    write_table(table, request, out);
    if (table_rows(table) < rows)
        g_string_append_printf(out, "… and %u more, which --format csv lists.\n",
                               rows - table_rows(table));
    return TRUE;
}
