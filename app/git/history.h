/* Questions about a repository's past. In a shallow clone each stops quietly at the boundary. */
#pragma once

#include "git/repo.h"

typedef struct {
    char *person;
    int commits;
    int touches; /* commits that changed one of the paths that were asked about */
} Contributor;

/* The authors of the latest commits up to `commit`, as .mailmap names them: first those who
 * changed `paths` (char *) most, then by commits. An array that owns its Contributors. */
GPtrArray *repo_contributors(Repo *repo, const char *commit, const GPtrArray *paths);

/* At most `most` Commits that `commit` has and `base` has not, newest first. If `base` is gone,
 * those that were committed at the time `else_since` or later. */
GPtrArray *repo_commits_since(Repo *repo, const char *commit, const char *base, gint64 else_since,
                              guint most);

/* Whether `ancestor` is `commit` or in its history. */
gboolean repo_contains(Repo *repo, const char *commit, const char *ancestor);

/* Those of `commits` (char *) that are in the history of none of the others, each once, in order.
 * One that is gone counts as such. The array borrows them. */
GPtrArray *repo_tips(Repo *repo, const GPtrArray *commits);

/* `commit`, and ancestors ever further back: what another clone is likely to have one of. */
GPtrArray *repo_landmarks(Repo *repo, const char *commit);

/* The latest of `commit` and its first parents that was committed by that time; or NULL. */
char *repo_commit_at(Repo *repo, const char *commit, gint64 time);
