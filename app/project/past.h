/* What each commit of the last years did to functions. Private to this folder. */
#pragma once

#include "git/log.h"
#include "inspection/lineage.h"
#include "inspection/settings.h"
#include "project/progress.h"

typedef struct {
    ObjectId id;
    gint64 stamp; /* the time that it claims */
    gint64 time;  /* the same, unless that is plainly wrong */
    gboolean fix;
    GArray *parents; /* ObjectId */
    GArray *edits;   /* FunctionEdit; none for a merge; NULL if the repository lacks something */
    char *message;   /* until `fix` is known */
} PastCommit;

typedef struct {
    GPtrArray *commits; /* PastCommit, each before its parents */
    gboolean cut_short; /* a parent is missing, as in a shallow clone */
    int unreadable;     /* commits whose files are missing, as in a partial clone */
} Past;

/* The commits up to `commit`. Files that the settings leave out are ignored; NULL leaves none out.
 */
Past *past_read(Repo *repo, const Commit *commit, const Settings *settings,
                const Progress *progress, GError **error);
void past_free(Past *past);

/* edits.c: fills in the `edits` and `fix` of those PastCommits. */
gboolean edits_read(Repo *repo, PastCommit **commits, guint count, const Settings *settings,
                    const Progress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Past, past_free)
