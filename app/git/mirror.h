/* This desktop's copy of the branch that the records are shared through: a bare repository in the
 * cache, which anyone may delete. It is the only repository that Fagan writes to, besides the
 * remote.
 *
 * The git command fetches and pushes, since libgit2 ignores ssh's settings and credential helpers.
 */
#pragma once

#include "git/program.h"
#include "git/repo.h"

#define RECORDS_BRANCH "fagan-records"

typedef struct Mirror Mirror;

/* Waits until no other program has it. `name` is that of the records. */
Mirror *mirror_open(const char *name, Prompting prompting, GCancellable *cancellable,
                    GError **error);
void mirror_close(Mirror *mirror);

/* Starts again from nothing. */
gboolean mirror_empty(Mirror *mirror, GError **error);

/* To read it. It lasts until the mirror is next changed. */
Repo *mirror_repo(Mirror *mirror);

/* The branch's commit, or NULL if it has none. */
char *mirror_tip(Mirror *mirror);

/* Whether the branch has that commit, as it has unless its history was rewritten. */
gboolean mirror_holds(Mirror *mirror, const char *commit);

/* Makes the branch what the remote has. Fails as FAGAN_ERROR_OFFLINE. */
gboolean mirror_fetch(Mirror *mirror, const char *url, GError **error);

/* Notes a file for the next commit; with no `bytes`, its removal. The path is plain ASCII. */
void mirror_put(Mirror *mirror, const char *path, GBytes *bytes);

/* Commits what was put, on top of the branch. `person` may be NULL. */
gboolean mirror_commit(Mirror *mirror, const char *person, const char *message, GError **error);

/* Never by force. Fails as FAGAN_ERROR_PUSH, unless the remote falls silent. */
gboolean mirror_push(Mirror *mirror, const char *url, GError **error);

/* Packs it, if that is due; with `purge`, at once, and drops all that the branch no longer has. */
void mirror_tidy(Mirror *mirror, gboolean purge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mirror, mirror_close)
