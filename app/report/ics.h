/* Invitations, as iCalendar files. */
#pragma once

#include "inspection/inspection.h"

/* For the booking of that number, or with 0 for them all. One booking makes a request or a
 * cancellation. A request may hold only one event, so several make a plain calendar to import.
 * A `recipient` who has left the team gets a cancellation that is theirs alone; NULL is everyone.
 *
 * The same record gives the same bytes. Fails only if libical is not installed. */
GString *ics_write(const Inspection *inspection, int number, const Participant *recipient,
                   GError **error);
