/* The terminal that text is laid out for. All zero is none: a file, or a pipe. */
#pragma once

#include <glib.h>

typedef struct {
    int width;       /* in columns; 0 is any */
    gboolean styled; /* it may be sent bold and colour */
} Screen;
