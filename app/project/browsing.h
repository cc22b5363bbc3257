/* Reading around an inspection: any file of the revision that it froze, and what is defined there.
 * The record's own files come first. Only the others need the commit. */
#pragma once

#include "metrics/definitions.h"
#include "project/project.h"

typedef struct {
    Source *source;
    Definition definition;
    gboolean frozen; /* the record holds its file */
    gboolean hidden; /* it is private to a file other than the one that uses the name */
} Target;

typedef struct {
    GArray *targets; /* Target, the likeliest first; never empty */
    char *caveat;    /* a sentence on what could not be searched, or NULL */
} Lookup;

/* Finds the request's `name`; ".name" or "->name" is a member. The request's place, if it has one,
 * is where the name is used. */
Lookup *project_look_up(Project *project, const Request *request, GError **error);
void lookup_free(Lookup *lookup);

/* Like project_listing(), for a place in any file of the revision. */
Document *project_browse(Project *project, const Request *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookup, lookup_free)
