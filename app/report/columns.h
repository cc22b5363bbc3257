/* Text in columns: tables and paragraphs that fit a screen, with nothing cut off. */
#pragma once

#include "report/screen.h"
#include "report/table.h"

/* Cells wrap. Columns that still do not fit beside each other go on further lines of their row. */
void columns_write(const Table *table, Screen screen, GString *out);

/* The same, without the columns' names. */
void columns_write_bare(const Table *table, Screen screen, GString *out);

/* One line of text, wrapped, with `prefix` before each part. */
void columns_write_wrapped(const char *prefix, const char *text, Screen screen, GString *out);

void columns_write_bold(const char *text, Screen screen, GString *out);

/* Like text_append_safely(), but keeps the styles that these functions write. */
void columns_append_safely(GString *out, const char *text);
