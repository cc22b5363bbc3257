/* The span of some paths, each a row of counts. */
#pragma once

#include <glib.h>

typedef struct {
    guint width;
    guint64 **rows; /* by the column that each starts in, or NULL */
    int rank;
} Span;

Span span_new(guint width);

/* Both say whether the counts lie outside it, and use them up. The second then takes them in. */
gboolean span_lacks(const Span *span, guint64 *counts);
gboolean span_add(Span *span, guint64 *counts);
