/* What the user's own tests leave untried. Each builds and tests the request's revision, or its
 * inspection's, by its `build` and `test` commands, in scratch copies. docs/coverage.md gives the
 * results' fields. */
#pragma once

#include "project/progress.h"
#include "project/project.h"

json_t *project_cover(Project *project, const Request *request, const Progress *progress,
                      GError **error);

/* Also reads `jobs`, `seconds` and `megabytes`. */
json_t *project_mutate(Project *project, const Request *request, const Progress *progress,
                       GError **error);

/* Each writes one of those in any of TABLE_FORMATS. */
UseCase project_export_coverage, project_export_mutants;
