/* What the user's own tests leave untried. docs/coverage.md gives the results' fields. */
#pragma once

#include "project/progress.h"
#include "project/project.h"

/* Each builds and tests the request's revision, or its inspection's, by its `build` and `test`
 * commands, in scratch copies. The results are kept on this desktop, and are attached to the
 * inspection if they are of its whole scope. */
json_t *project_cover(Project *project, const Request *request, Outcome *outcome, GError **error);

/* Also reads `jobs`, `seconds` and `megabytes`. */
json_t *project_mutate(Project *project, const Request *request, Outcome *outcome, GError **error);

/* Each writes one of those, or project_results(), in any of TABLE_FORMATS. */
UseCase project_export_coverage, project_export_mutants, project_export_results;

/* results.c */

/* What is known of each function of the request's scope, or of its inspection's. */
json_t *project_results(Project *project, const Request *request, Outcome *outcome, GError **error);

/* The same as a list, for each function of a text. Of the request it
 * reads only the inspection, whose attached results then count too. */
json_t *project_results_of(Project *project, const Request *request, const Source *source,
                           GError **error);

/* In such a list, that of the function that is named on that line; or NULL. */
json_t *results_at(const json_t *list, int line);

/* The "build" and "test" of this desktop's latest run, or NULL. */
json_t *project_latest_commands(Project *project);

/* It changes when this desktop's results do. */
gint64 project_results_stamp(Project *project);

/* attaching.c: what this desktop has about an inspection's scope. */
UseCase project_attach_results;

/* Reads `item`, the start of a survivor's id; and `reason` or `undo`. */
UseCase project_mark_equivalent;
