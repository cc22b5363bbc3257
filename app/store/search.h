/* Searching the notes and defects of every inspection. */
#pragma once

#include "store/store.h"

typedef struct {
    char *inspection;
    char *title;
    char *name;  /* a note's id, or a label */
    char *kind;  /* "note", "defect" or "escape" */
    char *grade; /* "major", "minor", "question" or "typo" */
    char *state;
    char *path; /* or NULL */
    int line;   /* or 0 */
    char *text;
} Hit;

/* Brings the index up to date with the inspection. */
void store_write_findings(Store *store, const Inspection *inspection);

/* The index keeps pieces of the words that were removed from it, until this. */
void store_purge_findings(Store *store);

/* What holds every one of the terms, in any letter case, and the person with that address may see:
 * their own drafts, and then the newest first. An array that owns at most `most` Hits. */
GPtrArray *store_search(Store *store, const char *const *terms, const char *email, guint most,
                        GError **error);
