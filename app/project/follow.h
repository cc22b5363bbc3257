/* Finds an inspection's frozen text again at a later commit. Private to this folder. */
#pragma once

#include "project/internal.h"

typedef struct Follower Follower;

/* The inspection and the commit's id must outlive it. */
Follower *follower_new(Project *project, const Inspection *inspection, const char *commit,
                       GError **error);
void follower_free(Follower *follower);

/* Looks for moved functions in these paths (char *) alone, which is much quicker. They must outlive
 * the follower. NULL is everywhere. */
void follower_search_only(Follower *follower, const GPtrArray *paths);

/* The frozen file, with what it became as its `reworked`. The follower owns it. */
const RecordFile *follower_file(Follower *follower, const char *path, GError **error);

/* The commit's files, as TreeFile. */
const GArray *follower_tree(const Follower *follower);

/* The inspection with each file that it cites, as if the commit were its reworked text. The
 * follower owns it: it must not be given a reference. */
const Record *follower_record(Follower *follower, GError **error);

/* Where frozen lines are now, perhaps in another file. There is no path if they cannot be placed;
 * the follower owns any. */
gboolean follower_place(Follower *follower, Place frozen, Place *now, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Follower, follower_free)
