/* What becomes of each defect. docs/rework.md says what each use case reads. */
#pragma once

#include "project/project.h"

/* The inspection as if `revision`, by default HEAD, were its reworked text. It has no viewer. */
Record *project_follow(Project *project, const Request *request, GError **error);

/* A commit since the inspected one that may hold a fix. The labels are in the defects' order. */
typedef struct {
    Commit *commit;
    GPtrArray *mentions; /* char *: the labels that its message has */
    GPtrArray *touches;  /* those whose lines it changed */
    GPtrArray *nears;    /* those in whose function it changed other lines */

    char *patch; /* by which it is known after a rebase, if it has to do with a defect */

    /* For the defect that was asked about, or for all. */
    int weight;   /* how strongly it suggests itself; 0 for not at all */
    char *reason; /* "mentions D1; changes the lines of D1 and D2", or "" */
} Candidate;

/* The Candidates up to `revision`: those for the defect `label` first, best first; or without one,
 * the newest first. */
GPtrArray *project_commits(Project *project, const Request *request, GError **error);

gboolean candidate_mentions(const Candidate *candidate, const char *label);

/* Of Candidates in the order newest first: the newest that mentions an open defect and changes code
 * near it, or else that just mentions it. None is as old as a fix that was sent back. */
const Candidate *candidates_mentioning(const GPtrArray *candidates, const Defect *defect);

/* Marks the defect `label`, and those in `words`, fixed by `revision`. */
UseCase project_fix;

/* Marks fixed each open defect that a commit mentions, by the best such commit. */
UseCase project_fix_mentioned;

UseCase project_verify; /* or with `undo`, takes that back */
UseCase project_reopen, project_defer, project_waive;
UseCase project_withdraw_defect, project_addendum;

/* Reads `text`, `severity`, `ticket`, and a `place` or PATH:FUNCTION in `revision`. */
UseCase project_escape;

/* A closed inspection that had some code in its scope. */
typedef struct {
    Inspection *inspection;
    Place frozen; /* where the code was then */
    Fate fate;    /* same, or changed since the text that was inspected */
} Precedent;

/* The Precedents of `place` in `revision`, newest first. */
GPtrArray *project_inspected(Project *project, const Request *request, GError **error);
