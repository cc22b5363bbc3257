/* A checklist is Markdown: its first heading is the title, each list item is a question, and
 * later headings group the questions. Other text is for the reader. */
#pragma once

#include <glib.h>

#define CHECKLIST_MAX_BYTES 200000

typedef struct {
    char *name;
    char *title;
    GBytes *text;
    GPtrArray *questions; /* char * */
    GPtrArray *sections;  /* char *: the heading over each question */
} Checklist;

/* Fails if there is no question. */
Checklist *checklist_parse(const char *name, GBytes *text, GError **error);
void checklist_free(Checklist *checklist);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checklist, checklist_free)
