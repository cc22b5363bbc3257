/* Which of a revision's functions or files an earlier one had. Private to this folder. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 print; /* of its text */
    const char *path;
} Specimen;

/* For each Specimen of `now`, whether it is one of `then`. One that has moved is, but a copy is
 * not: each of `then` answers for one, and first for the one in its own file. */
gboolean *specimens_find_old(const GArray *now, const GArray *then);
