/* Turns what someone chose to inspect into lines of frozen files. Private to this folder. */
#pragma once

#include "project/change.h"

/* Sets "scope" and "materials" in a plan's data, and freezes those files and the project's headers
 * that they include. */
gboolean scope_freeze(Change *change, const Commit *commit, json_t *plan, Outcome *outcome,
                      GError **error);

/* Splits SCOPE into a path of the tree and, in `*part`, what follows its colon or NULL. */
char *scope_split(const Project *project, const Request *request, const GArray *tree,
                  const char *typed, const char **part);

/* Reads a file of the tree, refusing one that is not text. */
GBytes *scope_read(Project *project, const TreeFile *file, GError **error);
