/* How a running meeting stands against policy: its length, and its pace. */
#pragma once

#include "inspection/inspection.h"

typedef enum { CLOCK_EASY, CLOCK_NEAR_LIMIT, CLOCK_AT_LIMIT } Urgency;

typedef struct {
    int minutes; /* whole ones, of this meeting */
    int limit;
    Urgency urgency;
    double
        pace; /* code lines an hour, over all meetings so far; NAN until there is enough to go by */
    gboolean too_fast;
} MeetingClock;

/* A meeting must be running. `at` is the reader's place. */
MeetingClock meeting_clock(const Inspection *inspection, Place at, GDateTime *now);

/* A sentence if the moderator should think of stopping or of slowing down; else NULL. */
char *meeting_clock_advice(const MeetingClock *clock, const Policy *policy);
