/* Markdown as programmers write it, parsed with its tables. Private to this folder. */
#pragma once

#include "inspection/lines.h"

#include <cmark-gfm.h>

typedef struct {
    GString *text;
    GArray *lines; /* TextLine */
    cmark_node *document;
} Markdown;

/* Refuses what is not text, and a slip that would hide questions, such as a fence that is never
 * closed. `line` is then where it is. */
Markdown *markdown_parse(const char *text, gsize length, int *line, GError **error);
void markdown_free(Markdown *markdown);

/* The text from the start of that line, which counts from 1; "" past the last. */
const char *markdown_line(const Markdown *markdown, int line);

/* A paragraph, heading or cell without its markup, and with "\n" between its lines. What its
 * comments say is added to `comments`, if given. */
char *markdown_text(cmark_node *block, GString *comments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Markdown, markdown_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_iter, cmark_iter_free)
