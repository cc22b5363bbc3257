/* What the moderator does about entries that were late, in conflict or not understood. */
#pragma once

#include "inspection/inspection.h"

/* Whether it waits for the moderator. */
gboolean aside_awaits(const Aside *aside);
int inspection_count_awaiting(const Inspection *inspection);

/* Whether it is a phase change that lost to another. */
gboolean aside_is_seal(const Aside *aside);

/* The one whose entry's id starts with `id`. */
Aside *inspection_find_aside(const Inspection *inspection, const char *id, GError **error);

/* If the entry, which was just applied, chooses between phase changes: the one that it chose. The
 * state must then be folded again. */
const Entry *settling_prefers(const Inspection *inspection, const Entry *entry);

/* Whether there is any way to apply it now; its content may still be refused. */
gboolean aside_may_be_applied(const Inspection *inspection, const Aside *aside);

/* Whether it was kept beside a record that was final by then. */
gboolean aside_is_addendum(const Inspection *inspection, const Aside *aside);

/* What applying it comes to, for a button: "Keep Both", "Use This One"... */
const char *words_for_applying(const Inspection *inspection, const Aside *aside);

/* "Applied", "Dismissed", "Kept as an addendum"...; NULL if the moderator has not dealt with it. */
const char *aside_outcome(const Inspection *inspection, const Aside *aside);
