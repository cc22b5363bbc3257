/* What the records' inspections and waivers cover. Private to this folder. */
#pragma once

#include "project/conferral.h"

/* A text that an inspection covered some of. Its Functions have only their names, prints and sizes.
 */
typedef struct {
    const char *path;
    GArray *functions;
    gboolean *covered;
} EarlierFile;

typedef struct {
    GHashTable *texts;  /* a function's fingerprint -> the best Status of that text */
    GHashTable *days;   /* a function's fingerprint -> the day from which that text is inspected */
    GHashTable *waived; /* a function's fingerprint -> its waiver */
    GHashTable *wholes; /* the SHA-256 of each file that is inspected or waived whole */

    GPtrArray *earlier; /* EarlierFile, of each inspection that is no later than the commit */

    /* Private: what all this borrows from. */
    GPtrArray *covered_files;
    GPtrArray *conferrals;
    GHashTable *files;
} Inspected;

/* `waivers` are those that stand, and must outlive it. With `until`, a day, an inspection that
 * counts only from a later one is left out. */
Inspected *inspected_load(Project *project, const Commit *commit, const GPtrArray *waivers,
                          const char *until, GError **error);
void inspected_free(Inspected *inspected);

/* status.c: sets each row's status and waiver. */
void survey_apply_inspected(Survey *survey, const Inspected *inspected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inspected, inspected_free)
