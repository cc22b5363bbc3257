#include "inspection/stopwatch.h"

gboolean stopwatch_runs(const Stopwatch *watch, gint64 now)
{
    return watch->started && now - watch->last <= IDLE_MINUTES * G_TIME_SPAN_MINUTE;
}

void stopwatch_touch(Stopwatch *watch, gint64 now)
{
    if (stopwatch_runs(watch, now))
        watch->counted += now - watch->last;
    watch->started = TRUE;
    watch->last = now;
}

void stopwatch_stop(Stopwatch *watch, gint64 now)
{
    stopwatch_touch(watch, now);
    watch->started = FALSE;
}

int stopwatch_take(Stopwatch *watch)
{
    const gint64 seconds = watch->counted / G_TIME_SPAN_SECOND;

    watch->counted -= seconds * G_TIME_SPAN_SECOND;
    return (int)seconds;
}
