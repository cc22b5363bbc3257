#include "whitebox/span.h"

/* Paths that are independent modulo a prime are independent, and no fraction arises. The probes'
 * runtime has the same one. */
static constexpr guint64 PRIME = 2147483647;

Span span_new(guint width)
{
    return (Span){width, g_new0(guint64 *, width + 1), 0};
}

/* Returns the column where what is left of the counts starts, or -1 if nothing is. */
static int reduce(const Span *span, guint64 *counts)
{
    for (guint column = 0; column < span->width; column++)
        counts[column] %= PRIME;
    for (guint column = 0; column < span->width; column++) {
        const guint64 *row = span->rows[column];
        const guint64 factor = counts[column];

        if (factor && !row)
            return (int)column;
        for (guint k = column; factor && k < span->width; k++)
            counts[k] = (counts[k] * row[column] + (PRIME - row[k]) * factor) % PRIME;
    }
    return -1;
}

gboolean span_lacks(const Span *span, guint64 *counts)
{
    return reduce(span, counts) >= 0;
}

gboolean span_add(Span *span, guint64 *counts)
{
    const int column = reduce(span, counts);

    if (column >= 0) {
        span->rows[column] = g_memdup2(counts, span->width * sizeof *counts);
        span->rank++;
    }
    return column >= 0;
}
