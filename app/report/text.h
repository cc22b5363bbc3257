/* Documents and tables as text for a terminal. */
#pragma once

#include "report/document.h"

/* Appends text with its control characters replaced, so that it cannot steer a terminal or
 * turn the reading order. Tabs and line breaks stay. */
void text_append_safely(GString *out, const char *text);

/* The same on one line, cut to at most so many characters. */
char *text_shorten(const char *text, int most);

void text_write_table(const Table *table, GString *out);
void text_write(const Document *document, GString *out);
