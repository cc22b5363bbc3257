/* The order in which a meeting takes the notes, and which of them are likely to be duplicates.
 * It only suggests: the scribe decides. */
#pragma once

#include "inspection/inspection.h"

typedef struct {
    const Note *note;
    guint group; /* likely duplicates share one, from 1; 0 for a note that has none */
    Place place; /* where it comes up: that of its group's first note */
} AgendaItem;

/* An array of AgendaItem that borrows the submitted notes, but for typos. They are in reading
 * order, each group together where its first note lies; then those with no place; then the parked.
 * Accepting or rejecting a note changes neither the order nor the groups. */
GArray *agenda_of(const Inspection *inspection);

/* Where the next meeting takes up the reading: where the last one stopped, if that was kept, or
 * else at its first open note. The first meeting starts at the top of the scope, and one that is
 * running has got at least as far as the note it last dealt with. */
Place agenda_resumes_at(const Inspection *inspection);

/* About how many of the scope's code lines come before the place. */
int agenda_lines_before(const Inspection *inspection, Place place);
