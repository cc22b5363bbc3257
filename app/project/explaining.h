/* What white-box analysis says of a C function. docs/explaining.md gives the answers' fields. */
#pragma once

#include "project/project.h"
#include "report/dot.h"
#include "whitebox/question.h"

/* A file with all that is needed to explain its functions. Any thread may use one. */
typedef struct {
    Source *source;
    int line; /* of the name of the one that was asked for */
    char *commit;
    char *root;
    GVariant *folders;
    GVariant *files;
    json_t *imported; /* the findings of its whole file */
} Subject;

/* The request's place is PATH:FUNCTION or PATH:LINE, in its inspection's frozen text or else in its
 * revision. */
Subject *project_subject(Project *project, const Request *request, GError **error);
Subject *subject_ref(Subject *subject);
void subject_unref(Subject *subject);

/* A list of answers, of which the first is about the function that is named on that line. It takes
 * a stated time at most. */
json_t *subject_ask(const Subject *subject, int line, Asking asking, GCancellable *cancellable,
                    GError **error);

/* Rows of "path", "line", "tool", "rule", "level" and "message" for the request's scope, or for its
 * inspection's. `unread` counts the functions that the compiler could not follow. */
json_t *project_findings(Project *project, const Request *request, int *unread, GError **error);

/* Reads the request's `files`, which describe the files on disk or else its `revision`. Test
 * results are attached to its inspection, if it has one. */
UseCase project_import;

/* graphing.c */

/* An answer's graph as SVG, or else in Graphviz's language. */
char *graph_draw(const json_t *answer, gboolean svg, GError **error);
Layout *graph_lay_out(const json_t *answer, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_unref)
