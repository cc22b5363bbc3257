/* What a defect would be without one of its notes. */
#pragma once

#include "inspection/inspection.h"

/* Whether the accepted note is all that its defect was made of. */
gboolean unmerge_leaves_nothing(const Inspection *inspection, const Note *note);

/* The finding of the note's defect, less what only that note brought to it: its words and place,
 * its severity, its checklist question. What the scribe chose stays. */
Finding unmerge_finding(const Inspection *inspection, const Note *note);
