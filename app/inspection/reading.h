/* Where a meeting has got to: the reader's place in the code, and the note in hand. The reader goes
 * through the scope passage by passage, and stops at each open note. Nothing here is recorded. */
#pragma once

#include "inspection/agenda.h"
#include "inspection/record.h"

typedef struct {
    Record *record;
    GArray *agenda;   /* AgendaItem */
    GArray *passages; /* Place: the scope, cut into what is read out at a time */

    /* The paths of both outlive the record. */
    Place at;    /* the reader's place; a note that was put off to the end does not move it */
    Place shown; /* the lines to look at: that place, or those of the note in hand */

    int turn;         /* the index of the note in hand, or UNSET */
    gboolean reached; /* else that note is the one to come next */
} Reading;

/* Starts where the meeting resumes. Keeps a reference to the record. */
Reading *reading_new(Record *record);
void reading_free(Reading *reading);

/* Takes a later record of the same inspection. If the note in hand has been dealt with, the next
 * open one follows; but the reader is not carried past code that has yet to be read. */
void reading_update(Reading *reading, Record *record);

/* The note in hand, or NULL. */
const Note *reading_note(const Reading *reading);

/* Its likely duplicates, whatever has become of them, in an array that borrows them. */
GPtrArray *reading_duplicates(const Reading *reading);

/* To the next passage, or the open note that comes before it. After the last, to what is left. */
void reading_go_on(Reading *reading);
void reading_go_back(Reading *reading);

/* To these lines, and to an open note on them. */
void reading_go_to_place(Reading *reading, Place place);

void reading_go_to_note(Reading *reading, const char *id);

/* To the next note of the agenda or the one before, by a `step` of 1 or -1, open or not. */
void reading_step(Reading *reading, int step);

/* To the next open note, however far; from the last, round to the first. */
void reading_skip(Reading *reading);

gboolean reading_is_finished(const Reading *reading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)
