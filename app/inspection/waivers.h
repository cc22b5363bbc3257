/* The project's own journal, which says which functions need no inspection although policy asks
 * for one. A waiver holds for the text that it froze, and for no other. */
#pragma once

#include "inspection/entry.h"
#include "inspection/place.h"

/* What the entries of that journal give as their inspection. */
#define PROJECT_JOURNAL "project"

#define ENTRY_WAIVER "waiver"
#define ENTRY_REVOCATION "revoke-waiver"

/* The waivers among the journal's entries that are not revoked, as Entry, in their order. */
GPtrArray *waivers_standing(const GPtrArray *journal);

/* A waiver and its revocation both need one. */
gboolean waiver_check_reason(const Entry *entry, GError **error);

typedef struct {
    Place place;
    const char *hash;     /* of its file */
    const char *function; /* NULL for a file or a range of lines */
} WaiverPart;

/* Reads a part of the waiver's scope, which it borrows from. FALSE past the last. */
gboolean waiver_part(const Entry *waiver, guint index, WaiverPart *part);

/* All of its scope, for places_cover(). */
GArray *waiver_places(const Entry *waiver);
