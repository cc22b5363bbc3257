/* Tells calls from the other things that are a name and brackets, and lists each name once. */
#pragma once

#include "metrics/outline.h"

/* Start with `scan` and `tokens` set, and the rest 0. */
typedef struct {
    Scan *scan;
    const Tokens *tokens;
    guint first;     /* the current function's first Call */
    int quiet_until; /* the end of the latest __attribute__ */
    guint *slots;    /* a hash set of 1 + the index of a Call; those before `first` are free */
    guint n_slots;
} Calls;

void calls_clear(Calls *calls);

/* Adds a Call to the scan if the `(` at `open` makes one. Returns whether it follows a name. */
gboolean calls_note(Calls *calls, int open);

guint64 calls_key_of_function(const Tokens *tokens, const Extent *extent, const char *name);
