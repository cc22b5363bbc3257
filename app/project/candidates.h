/* What commits did to an inspection's code. Private to this folder. */
#pragma once

#include "project/internal.h"
#include "project/rework.h"

/* The runs of frozen lines that differ between a commit and its parent, wherever they are by then.
 * NULL if that cannot be told. `only` is as for follower_search_only(). */
json_t *commit_changes(Project *project, const Inspection *inspection, const char *commit,
                       const GPtrArray *only);

/* The Candidates up to `revision`, newest first. */
GPtrArray *find_candidates(Project *project, const Inspection *inspection, const char *revision,
                           GError **error);
