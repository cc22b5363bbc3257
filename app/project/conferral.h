/* What one closed inspection confers on which functions. Private to this folder. */
#pragma once

#include "project/internal.h"

/* The inspected commit; the day from which it counts; the SHA-256 of each file that it covers
 * whole; and for each text of its scope, as frozen and as reworked, the path and the functions. A
 * function is its name, fingerprint, body print and code lines, and its Status or else UNSET. */
#define CONFERRAL_FUNCTION "(&sttii)"
#define CONFERRAL_TYPE "(ssasa(sa(sttii)))"

/* `last_round` is the id of the round that makes it count, which may be its own. `files` is as
 * frozen_files_new() gives it. */
GVariant *conferral_new(Project *project, GHashTable *files, const char *id, const char *last_round,
                        GError **error);

/* Many records freeze the same file, which is read once. */
GHashTable *frozen_files_new(void);
const RecordFile *frozen_files_read(GHashTable *files, Project *project, const Material *material,
                                    GError **error);

static inline gboolean places_cover_function(const GArray *places, const Source *source,
                                             const Function *function)
{
    return places_cover(places, (Place){source->path, function->first_line, function->last_line});
}

static inline gboolean places_cover_file(const GArray *places, const Source *source)
{
    return places_cover(places, (Place){source->path, 1, source->n_lines});
}
