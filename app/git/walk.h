/* Visits commits newest first. libgit2's own walk fails at a shallow clone's boundary.
 * Private to this folder. */
#pragma once

#include "git/handles.h"

/* How far a commit may be dated before its parent, in seconds. */
enum { CLOCK_SLACK = 7 * 24 * 3600 };

typedef struct {
    GSequence *queue;
    GHashTable *seen; /* the ids of all that were ever queued */
} Walk;

Walk walk_new(void);
Walk walk_from(Repo *repo, const char *commit);
void walk_clear(Walk *walk);

/* Takes the commit, which may be NULL. */
void walk_add(Walk *walk, git_commit *commit);
void walk_add_parents(Walk *walk, const git_commit *commit);

/* Whether the other has seen all that is still to come. */
gboolean walk_is_within(const Walk *walk, const Walk *other);

/* The caller frees what these give. NULL if there is none. */
git_commit *walk_next(Walk *walk);
git_commit *commit_parent(const git_commit *commit, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)
