#include "report/chart.h"

#include <math.h>

Chart *chart_new(const Chart *model)
{
    Chart *chart = g_memdup2(model, sizeof *model);
    Column *column = chart->columns;

    chart->data = g_array_new(FALSE, FALSE, sizeof(Datum));
    chart->texts = g_string_chunk_new(1024);
    *column++ = (Column){chart->subject, COLUMN_TEXT};
    if (chart->kind == CHART_SCATTER)
        *column++ = (Column){chart->x_name, COLUMN_NUMBER};
    *column++ = (Column){chart->y_name, COLUMN_NUMBER};
    if (chart->kind == CHART_BARS)
        *column++ = (Column){"Major", COLUMN_NUMBER};
    if (chart->kind == CHART_BARS || chart->centre > 0)
        *column = (Column){chart->kind == CHART_BARS ? "" : "Limits", COLUMN_TEXT};
    return chart;
}

void chart_free(Chart *chart)
{
    g_array_unref(chart->data);
    g_string_chunk_free(chart->texts);
    g_free(chart);
}

void chart_add(Chart *chart, Datum datum)
{
    datum.label = g_string_chunk_insert(chart->texts, datum.label);
    datum.tick = g_string_chunk_insert(chart->texts, datum.tick ? datum.tick : "");
    g_array_append_val(chart->data, datum);
}

static char *bar_of_blocks(double share)
{
    enum { LONGEST = 20 };
    GString *bar = g_string_new(NULL);

    for (int i = 0; i < ceil(share * LONGEST); i++)
        g_string_append(bar, "█");
    return g_string_free(bar, FALSE);
}

Table *chart_table(const Chart *chart)
{
    Table *table = table_new(chart->columns);
    double most = 1;

    for (guint i = 0; i < chart->data->len; i++)
        most = MAX(most, chart_datum(chart, i)->y);
    for (guint i = 0; i < chart->data->len; i++) {
        const Datum *datum = chart_datum(chart, i);

        table_text(table, datum->label);
        if (chart->kind == CHART_SCATTER)
            table_figure(table, datum->x, 0);
        table_figure(table, datum->y, chart->decimals);
        if (chart->kind == CHART_BARS) {
            table_number(table, datum->major);
            table_take(table, bar_of_blocks(datum->y / most));
        } else if (chart->centre > 0) {
            table_take(table, g_strdup_printf("%.1f to %.1f%s", datum->low, datum->high,
                                              datum->flagged ? ": outside" : ""));
        }
    }
    return table;
}
