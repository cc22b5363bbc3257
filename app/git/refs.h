#pragma once

#include "git/repo.h"

typedef struct {
    char *name;       /* as a revision is typed */
    const char *kind; /* static: "Branch", "Remote branch" or "Tag" */
    gint64 time;      /* of its commit */
} Ref;

/* An array that owns its Refs: the local branches, and then the rest, each newest first. */
GPtrArray *repo_refs(Repo *repo);

/* The latest of a commit and its first parents that is dated no later than `time`, or NULL. */
Commit *repo_commit_by(Repo *repo, const char *commit, gint64 time);
