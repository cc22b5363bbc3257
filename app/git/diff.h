/* Differences between two texts, and between two commits. */
#pragma once

#include "git/repo.h"

/* The runs of changed lines, as Hunk, in order. Changes to white space alone are left out. */
GArray *diff_lines(const char *old_text, const char *new_text);

/* Maps each renamed file's old path to its new one. NULL if the commits cannot be compared. Only
 * the paths in the set `sought` are looked for. */
GHashTable *repo_renames(Repo *repo, const char *old_commit, const char *new_commit,
                         GHashTable *sought);

/* The one of `candidates` (TreeFile *) that is most like `text`, or NULL if none is half like it.
 */
const TreeFile *repo_find_similar(Repo *repo, const GPtrArray *candidates, GBytes *text);
