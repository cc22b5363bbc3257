/* An inspection against the calendar: how it stood on a day, and what was owed by then.
 * A day is YYYY-MM-DD, by the clock of whoever wrote the entry. */
#pragma once

#include "inspection/inspection.h"

/* NULL for no entry. */
char *entry_day(const Entry *entry);

/* The entries that are dated up to that day, and all that they follow. */
GPtrArray *entries_until(const GPtrArray *entries, const char *day);

/* That of the last entry that counts. */
char *inspection_last_day(const Inspection *inspection);

/* That on which its defects were agreed; NULL until they are. */
char *inspection_day_held(const Inspection *inspection);

/* Who is to fix a defect, or to verify its fix, and by when. */
typedef struct {
    const Participant *with; /* NULL once it is settled, or its inspection is cancelled */
    char *due;               /* or NULL */
    gboolean overdue;
} Debt;

Debt defect_debt(const Inspection *inspection, const Defect *defect, const char *today);
void debt_clear(Debt *debt);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Debt, debt_clear)
