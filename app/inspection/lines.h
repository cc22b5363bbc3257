/* The lines of a file that people edit, with any of the three line endings. */
#pragma once

#include <glib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"

/* Places in the text. */
typedef struct {
    const char *start;
    const char *end;  /* before the line ending */
    const char *next; /* after it */
} TextLine;

/* An array of TextLine. A byte-order mark is no part of the first. */
GArray *lines_split(const char *text, gsize length);

/* That of the first line; "\n" if it has none. */
const char *lines_ending(const char *text, gsize length);

/* Ends the last line, unless it is ended or there is none. */
void lines_finish(GString *text);

/* As an editor holds it: UTF-8, with "\n" for each line ending and no byte-order mark. */
char *lines_for_editing(GBytes *text);

/* The way back, to the line ending and byte-order mark of `former`. */
GBytes *lines_as_before(const char *edited, GBytes *former);

/* On one line, with single spaces between its words and none around them. */
char *lines_join(const char *text);
