/* Reads days and times as people type them, and says them back. What could mean two things is
 * refused, with both. `now` gives today, and the zone of a time that names none. */
#pragma once

#include <glib.h>

enum { FIRST_YEAR = 1980, LAST_YEAR = 2999 };

/* To the minute, in the zone that was named. */
GDateTime *when_read_time(const char *typed, GDateTime *now, GError **error);

/* YYYY-MM-DD. */
char *when_read_day(const char *typed, GDateTime *now, GError **error);

/* "Monday 1 March 2027, 10:00 +01:00", in the time's own zone. If the clocks of `now` differ, it
 * goes on "(04:00 here)", with the day if that differs too. */
char *when_say_time(GDateTime *time, GDateTime *now);

/* "Monday 1 March 2027", from YYYY-MM-DD. */
char *when_say_day(const char *day);

/* The day in the time's own zone; a day as YYYY-MM-DD; and as "Monday 1 March 2027". */
GDate day_of(GDateTime *time);
char *day_format(const GDate *day);
char *words_for_date(const GDate *day);

/* From 1, for January and for Monday. Like the rest of the product, they are in English. */
const char *month_name(int month);
const char *weekday_name(int weekday);
