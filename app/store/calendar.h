/* The tables of events and duties. */
#pragma once

#include "inspection/calendar.h"
#include "store/store.h"

/* What an inspection waits for from one person. It owns its texts. */
typedef struct {
    char *inspection;
    char *title;
    gboolean practice;
    char *task;
    char *due;     /* a time with its offset, a day, or NULL */
    int booking;   /* if it is to attend one; else 0 */
    char *venue;   /* of that booking, or NULL */
    char *clashes; /* likewise */
    gboolean overdue;
    gint64 deadline; /* in seconds since 1970; G_MAXINT64 if there is none */
} Duty;

/* Adds the inspection's rows, whose former ones are gone. */
void store_write_calendar(Store *store, const Inspection *inspection);

/* The Events that start between two times, in seconds since 1970, earliest first. A NULL store has
 * none. */
GPtrArray *store_events(Store *store, gint64 from, gint64 until, GError **error);

/* An array that owns its Duties, which are filled in as far as `due`. A NULL store has none. */
GPtrArray *store_duties(Store *store, const char *email, GError **error);

/* Everyone who takes part in an unfinished inspection that is not practice, by name. */
GPtrArray *store_people_at_work(Store *store, GError **error);
