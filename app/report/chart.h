/* What a chart shows. drawing.h lays one out. */
#pragma once

#include "report/table.h"

typedef enum {
    CHART_BARS, /* a row for each count, with its major part */
    CHART_LINE, /* values in their order, perhaps between limits */
    CHART_SCATTER,
} ChartKind;

typedef struct {
    const char *label;
    const char *tick; /* what the axis says below it, on a line */
    double x;         /* on a scatter */
    double y;
    int major;  /* of a bar */
    double low; /* the limits, if the chart has a centre */
    double high;
    gboolean flagged; /* it is beyond a limit */
} Datum;

typedef struct {
    ChartKind kind;
    const char *subject; /* what each datum is. These three are static */
    const char *x_name;
    const char *y_name;
    double centre; /* a level that is drawn across, or 0 */
    double bound;  /* the x beyond which data are flagged, or 0 */
    int decimals;  /* of y */

    GArray *data;
    GStringChunk *texts;
    Column columns[5]; /* private */
} Chart;

/* A chart like `model`, with no data yet. */
Chart *chart_new(const Chart *model);
void chart_free(Chart *chart);

/* Copies its texts. */
void chart_add(Chart *chart, Datum datum);

static inline const Datum *chart_datum(const Chart *chart, guint index)
{
    return &g_array_index(chart->data, Datum, index);
}

/* The same figures, for where nothing can be drawn. It borrows from the chart. */
Table *chart_table(const Chart *chart);
