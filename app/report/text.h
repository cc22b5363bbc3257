/* Documents as text for a terminal. */
#pragma once

#include "report/document.h"
#include "report/screen.h"

/* Appends text with its control characters replaced, so that it cannot steer a terminal or
 * turn the reading order. Tabs and line breaks stay. */
void text_append_safely(GString *out, const char *text);

/* The same, with spaces for those. */
void text_append_on_one_line(GString *out, const char *text);

/* The same, cut to at most so many characters. */
char *text_shorten(const char *text, int most);

void text_write(const Document *document, Screen screen, GString *out);
