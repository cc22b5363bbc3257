/* Finds the places that add to cyclomatic complexity. */
#pragma once

#include "metrics/outline.h"

/* Adds the token at `index` to the scan's decisions if it is one, and says whether it was. */
gboolean decisions_note(Scan *scan, const Tokens *tokens, int index);

/* Does so for each token of a function's body. */
void decisions_find(Scan *scan, const Tokens *tokens, const Extent *extent);
