/* What an inspection puts in a calendar, by when its next task is due, and who is double-booked.
 * This guides; it never refuses. */
#pragma once

#include "inspection/inspection.h"

typedef enum { EVENT_OVERVIEW, EVENT_MEETING, EVENT_DUE } EventKind;

extern const Terms event_kind_terms;

#define LONGEST_EVENT_SECONDS (10000L * 60)

typedef struct {
    GQuark email;
    char *person;
} Attendee;

/* A booking that stands, or the day on which rework is due. It owns its texts. */
typedef struct {
    char *inspection;
    char *title;
    gboolean practice;
    int number; /* of the booking; 0 for the due date */
    EventKind kind;
    char *at;      /* a time with its offset, or a day */
    gint64 starts; /* in seconds since 1970; noon UTC for a day */
    int minutes;   /* 0 for a day */
    char *venue;
    GArray *expected; /* Attendee; none once the inspection has gone past it */
    char *clashes;    /* from event_find_clashes(): a sentence a line, or NULL */
} Event;

/* An array that owns its Events, and the way to add one. It takes the event's texts. */
GPtrArray *events_new(void);
Event *events_add(GPtrArray *events, const Event *event);
void event_expect(Event *event, const char *person);
gboolean event_expects(const Event *event, const char *person);
gint64 event_ends(const Event *event);

/* Its day, YYYY-MM-DD, and its hours, "10:00–11:30" or NULL, on the clocks of `zone`. */
char *event_day(const Event *event, GTimeZone *zone);
char *event_hours(const Event *event, GTimeZone *zone);

/* Sets `clashes` to who is expected at one of `others` at the same time, and at what. With a
 * `person`, nobody else counts. */
void event_find_clashes(Event *event, const GPtrArray *others, const char *person, GTimeZone *zone);

/* The inspection's events, earliest first. A cancelled inspection has none. */
GPtrArray *inspection_events(const Inspection *inspection);

/* Adds the event that a booking makes, or would make. */
Event *events_add_booking(GPtrArray *events, const Inspection *inspection, const Booking *booking,
                          int number);

/* Booking `typed`, which counts from 1. */
Booking *inspection_find_booking(const Inspection *inspection, const char *typed, int *number,
                                 GError **error);

/* Whether they are invited to meetings. Someone who only verifies fixes is not. */
gboolean participant_is_invited(const Participant *participant);

/* YYYY-MM-DD: the day that was set, or else the one that policy gives once rework has begun. NULL
 * if there is none. */
char *inspection_rework_due(const Inspection *inspection);

/* The time or the day by which the next task is to be done, or NULL. */
char *inspection_task_due(const Inspection *inspection);

/* How long to book for that many code lines: at most one sitting, in whole quarters of an hour. */
int booking_minutes(const Policy *policy, int lines);
