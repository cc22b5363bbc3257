/* Documents and tables as text for a terminal. */
#pragma once

#include "report/document.h"

/* Appends text with its control characters replaced, so that it cannot steer a terminal or
 * turn the reading order. Tabs and line breaks stay. */
void text_append_safely(GString *out, const char *text);

void text_write_table(const Table *table, GString *out);
void text_write(const Document *document, GString *out);
