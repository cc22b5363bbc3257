/* Counts the time between signs of life, and leaves out every silence that is too long to be
 * reading. Times are in microseconds, on a clock that never goes back. Zeroed, it is stopped. */
#pragma once

#include <glib.h>

#define IDLE_MINUTES 3

typedef struct {
    gboolean started;
    gint64 last;    /* sign of life */
    gint64 counted; /* up to that */
} Stopwatch;

/* A sign of life. It starts a watch that is stopped or idle. */
void stopwatch_touch(Stopwatch *watch, gint64 now);

/* Stopping is a sign of life too. */
void stopwatch_stop(Stopwatch *watch, gint64 now);

gboolean stopwatch_runs(const Stopwatch *watch, gint64 now);

/* Takes out the whole seconds that are counted. */
int stopwatch_take(Stopwatch *watch);
