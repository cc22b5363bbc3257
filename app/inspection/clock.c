#include "inspection/clock.h"

#include "inspection/agenda.h"
#include "inspection/wording.h"

#include <math.h>

enum { WARNING_MINUTES = 15, SETTLING_MINUTES = 5 };

MeetingClock meeting_clock(const Inspection *inspection, Place at, GDateTime *now)
{
    const Meeting *running = inspection_running_meeting(inspection);
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(running->start->says.time, NULL);
    const GTimeSpan minutes = g_date_time_difference(now, start) / G_TIME_SPAN_MINUTE;
    MeetingClock clock = {.minutes = (int)CLAMP(minutes, 0, G_MAXINT),
                          .limit = inspection->policy.value[POLICY_MAX_MEETING_MINUTES]};
    double spent = clock.minutes;

    if (clock.minutes >= clock.limit)
        clock.urgency = CLOCK_AT_LIMIT;
    else if (clock.limit - clock.minutes <= MIN(WARNING_MINUTES, clock.limit / 4))
        clock.urgency = CLOCK_NEAR_LIMIT;
    for (guint i = 0; i < inspection->meetings->len; i++)
        spent += MAX(((const Meeting *)inspection->meetings->pdata[i])->minutes, 0);
    clock.pace = spent < SETTLING_MINUTES ? NAN : 60 * agenda_lines_before(inspection, at) / spent;
    clock.too_fast = clock.pace > inspection->policy.value[POLICY_MAX_PACE];
    return clock;
}

char *meeting_clock_advice(const MeetingClock *clock, const Policy *policy)
{
    g_autofree char *left = words_for_minutes(clock->limit - clock->minutes);

    if (clock->urgency == CLOCK_AT_LIMIT)
        return g_strdup("Time is up. Adjourn, and the next meeting resumes at this line.");
    if (clock->urgency == CLOCK_NEAR_LIMIT)
        return g_strdup_printf("%s left. Look for a good place to stop.", left);
    if (clock->too_fast)
        return g_strdup_printf("Above %d lines an hour, defects are likely to be missed.",
                               policy->value[POLICY_MAX_PACE]);
    return NULL;
}
