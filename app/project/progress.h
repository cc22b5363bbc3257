/* How a long job is followed and stopped. A NULL Progress, or NULL in it, is neither. */
#pragma once

#include <gio/gio.h>

typedef struct {
    GCancellable *cancellable;
    void (*report)(double fraction, gpointer data); /* on the thread that asked for the job */
    gpointer data;
    void (*stage)(const char *doing, gpointer data); /* likewise; the words are static */
} Progress;
