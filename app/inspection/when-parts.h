/* What the readers of the day, the clock and the zone share. Private to when*.c.
 *
 * Each takes its own words out of the text, wherever they stand. The first refusal sticks. */
#pragma once

#include "inspection/when.h"

typedef struct {
    const char *typed;
    char *rest; /* in lower case, with spaces for what has been taken */
    GDateTime *now;
    gboolean timed; /* a time is wanted, and not just a day */
    GError *error;

    GDate day;  /* invalid until it is read */
    int minute; /* of the day; negative until it is read */
} Reading;

/* when.c */

/* Takes the first match that no letter or digit touches, and gives the whole and its groups; a
 * group that took no part is "". NULL if there is no match. */
GStrv reading_take(Reading *reading, const char *pattern);

void reading_refuse(Reading *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);
void reading_doubt(Reading *reading, const char *one, const char *other, const char *way_out);

/* Of digits that a pattern has matched; 0 for none. */
int number_of(const char *digits);

/* when-day.c: dates in figures go before the clock, which would take a part of 1.3.2027. */
void read_day_in_figures(Reading *reading);
void read_day_in_words(Reading *reading);

/* when-zone.c */

typedef struct {
    GTimeZone *named; /* or NULL */
    char *abbreviation;
} Zone;

void read_zone_name(Reading *reading, Zone *zone);
void read_offset(Reading *reading, Zone *zone);
void read_abbreviation(Reading *reading, Zone *zone);

/* The one moment at which that zone's clocks show the reading's day and minute. */
GDateTime *zone_find_moment(Reading *reading, const Zone *zone);
