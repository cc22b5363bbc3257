/* How far things have got between the desktops, in words, for a view of an inspection. */
#pragma once

#include "inspection/inspection.h"

Reach note_reach(const Inspection *inspection, const Note *note);

/* That of the latest entry about it. */
Reach defect_reach(const Inspection *inspection, const Defect *defect);

/* A sentence about these Participants; NULL if there are none. */
char *words_for_unheard(const Inspection *inspection, const GPtrArray *unheard);

/* What the entry says, in a line: "Note at a.c:7, major: Off by one". */
char *words_for_act(const Inspection *inspection, const Entry *entry);

/* The same for one that is set aside, which the viewer may not be allowed to read yet. */
char *words_for_aside(const Inspection *inspection, const Aside *aside);

/* Why it is set aside, and what stands instead. */
char *words_for_aside_reason(const Inspection *inspection, const Aside *aside);
