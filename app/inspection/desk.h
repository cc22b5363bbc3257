/* How far one person has got in preparation: the lines that they have read, and their time. It is
 * as private as their drafts, and never enters the journal. */
#pragma once

#include "inspection/record.h"

typedef struct {
    int seconds;  /* on the timer, since the last submission */
    GArray *read; /* Place, in reading order, with neighbours joined. The paths are interned */
} Desk;

Desk *desk_new(void);
void desk_free(Desk *desk);

/* Marks lines as read, or as not read. */
void desk_mark(Desk *desk, Place lines, gboolean read);

/* How many code lines of that part of the scope are not read. */
int desk_left(const Desk *desk, const Record *record, const ScopeItem *item);

/* "120 of 340 code lines left", or that all is read. */
char *desk_describe(const Desk *desk, const Record *record);
int desk_left_in_all(const Desk *desk, const Record *record);

/* The part's first unread code line. No path if there is none. */
Place desk_first_unread(const Desk *desk, const Record *record, const ScopeItem *item);

/* The first unread code line of the scope that starts a run and comes after `from`, or failing that
 * the very first. No path if all is read. */
Place desk_next_unread(const Desk *desk, const Record *record, Place from);

/* The timer, to the nearest minute. */
int desk_minutes(const Desk *desk);

/* Whether time that is spent on the code now is preparation: in that phase or, for a kind without
 * one, until the first meeting starts. */
gboolean desk_is_open(const Inspection *inspection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)
