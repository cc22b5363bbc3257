/* What the records' inspections and waivers cover. Private to this folder. */
#pragma once

#include "project/survey.h"

typedef struct {
    GHashTable *texts;  /* a function's fingerprint -> the best Status of that text */
    GHashTable *days;   /* a function's fingerprint -> the day from which that text is inspected */
    GHashTable *waived; /* a function's fingerprint -> its waiver */
    GHashTable *wholes; /* the SHA-256 of each file that is inspected or waived whole */

    /* A Source -> the set of its Functions that were covered, if it is no later than the commit. */
    GHashTable *earlier;
    GHashTable *files; /* private: the RecordFiles that all this borrows from */
} Inspected;

/* `waivers` are those that stand, and must outlive it. With `until`, a day, an inspection that
 * counts only from a later one is left out. */
Inspected *inspected_load(Project *project, const Commit *commit, const GPtrArray *waivers,
                          const char *until, GError **error);
void inspected_free(Inspected *inspected);

/* status.c: sets each row's status and waiver. */
void survey_apply_inspected(Survey *survey, const Inspected *inspected);

static inline gboolean places_cover_function(const GArray *places, const Source *source,
                                             const Function *function)
{
    return places_cover(places, (Place){source->path, function->first_line, function->last_line});
}

static inline gboolean places_cover_file(const GArray *places, const Source *source)
{
    return places_cover(places, (Place){source->path, 1, source->n_lines});
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inspected, inspected_free)
