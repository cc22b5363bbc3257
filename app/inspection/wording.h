/* How counts, durations, times and lists are put in words, wherever they are shown. */
#pragma once

#include <glib.h>

/* The characters of a hash that are shown to people. */
#define SHORT_ID 8

/* "" for one, and "s" for any other count. */
const char *plural(gint64 count);

/* The same on every desktop, which g_utf8_strdown() is not: in Turkish, "I" does not become "i". */
char *in_lower_case(const char *text);

/* "45 min", "2 h 43 min"; "not recorded" for a negative count. */
char *words_for_minutes(int minutes);

/* An ISO 8601 time as "2027-03-01 10:00 +01:00", in the offset it was recorded with. */
char *words_for_time(const char *time);

/* "2027-03-01", in UTC. */
char *words_for_day(gint64 unix_time);

/* "A, B and C". A long list ends "and 12 more". */
char *words_for_list(const GPtrArray *items);

/* "12%". A little is not nothing, and nearly all is not all. */
char *words_for_percent(double part, double whole);
