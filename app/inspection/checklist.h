/* A checklist is Markdown: its first heading is the title, its list items, table rows and lines
 * that end in a question mark are the questions, and later headings group them. Other text is for
 * the reader. docs/checklists.md has the rules. */
#pragma once

#include <glib.h>

#define CHECKLIST_MAX_BYTES 200000
#define CHECKLIST_MAX_QUESTIONS 1000
#define QUESTION_MAX_CHARACTERS 2000

typedef struct {
    char *name;
    char *title;
    char *about; /* the first paragraph, if it comes before the questions; or NULL */
    GBytes *text;
    GPtrArray *questions; /* char * */
    GPtrArray *sections;  /* char *: the heading over each question */
    GPtrArray *sources;   /* char *: the comment beside each question, or "" */
    GArray *lines;        /* int: where each question starts */
} Checklist;

/* Fails if there is no question. An error names the line. */
Checklist *checklist_parse(const char *name, GBytes *text, GError **error);

/* The same, and sets `line` to that of the mistake, or to 0 if it has none. */
Checklist *checklist_read(const char *name, GBytes *text, int *line, GError **error);
void checklist_free(Checklist *checklist);

/* The heading to show over a question, which counts from 0; NULL if it needs none. */
const char *checklist_heading_before(const Checklist *checklist, guint question);

/* The text with one more question at its end. `source` says where it came from, or is NULL. */
GBytes *checklist_add(const Checklist *checklist, const char *question, const char *source,
                      GError **error);

/* The text of a checklist that has one question. */
GBytes *checklist_begin(const char *title, const char *question, GError **error);

/* The text under another title. */
GBytes *checklist_retitle(const Checklist *checklist, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checklist, checklist_free)
