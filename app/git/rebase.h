/* Knows a commit again after a rebase, an amendment or a cherry-pick gave it another id. */
#pragma once

#include "git/repo.h"

/* What is kept of a commit for that. All but the id may be NULL. */
typedef struct {
    const char *id;
    const char *summary;
    const char *stamp;
    const char *patch;
} CommitMark;

/* Its author's time and address, which git keeps when it rewrites a commit. */
char *repo_commit_stamp(Repo *repo, const char *commit);

/* As `git patch-id` has it. NULL for a commit that changes nothing, or has no single parent. */
char *repo_commit_patch(Repo *repo, const char *commit);

/* The id of the one commit that took the marked one's place: in the history of `tip` (or NULL) or,
 * if no branch or tag has the marked one any more, of any of them. NULL if the marked one is still
 * good, or there is no such commit, or several. `others` ends in NULL, and none of them is taken.
 */
char *repo_find_rebased(Repo *repo, const CommitMark *mark, const char *tip,
                        const char *const *others);
