/* What someone probably meant to type. */
#pragma once

#include <glib.h>

/* “ Did you mean “x”?”, naming those of `words` that are nearest to `typed`; or “” if none is near.
 */
char *suggest_nearest(const char *typed, const GPtrArray *words);
