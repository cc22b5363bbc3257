#include "report/tally.h"

void count_add(Count *count, const Finding *finding)
{
    count->all++;
    count->major += finding->severity == SEVERITY_MAJOR;
}

void tally_add(Tally *tally, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];

        if (defect->carried)
            continue;
        count_add(&tally->total, &defect->finding);
        for (Axis axis = 0; axis < N_AXES; axis++)
            count_add(&tally->by[axis][defect->axes[axis] == UNSET ? axis_terms[axis].count
                                                                   : defect->axes[axis]],
                      &defect->finding);
    }
}

static Chart *add_bars(Document *document, const char *noun, const char *subject)
{
    g_autofree char *caption = g_strconcat("By ", noun, NULL);

    return document_add_chart(document, caption,
                              &(Chart){CHART_BARS, subject, .y_name = "Defects"});
}

void tally_chart_severity(const Tally *tally, Document *document)
{
    const Count total = tally->total;
    Chart *chart = add_bars(document, severity_terms.noun, "Severity");

    chart_add(chart, (Datum){term_label(&severity_terms, SEVERITY_MAJOR), .y = total.major,
                             .major = total.major});
    chart_add(chart,
              (Datum){term_label(&severity_terms, SEVERITY_MINOR), .y = total.all - total.major});
}

static int commonest_first(gconstpointer one, gconstpointer other)
{
    return (int)(((const Datum *)other)->y - ((const Datum *)one)->y);
}

const Chart *tally_chart(const Tally *tally, Axis axis, Document *document)
{
    static const char *const subjects[N_AXES] = {"Class", "Type", "Origin"};
    const Terms *terms = &axis_terms[axis];
    const Count *counts = tally->by[axis];
    const Count rest = counts[terms->count];

    if (rest.all == tally->total.all)
        return NULL;
    Chart *chart = add_bars(document, terms->noun, subjects[axis]);
    for (int term = 0; term < terms->count; term++) {
        if (counts[term].all > 0)
            chart_add(chart, (Datum){term_label(terms, term), .y = counts[term].all,
                                     .major = counts[term].major});
    }
    g_array_sort(chart->data, commonest_first);
    if (rest.all > 0)
        chart_add(chart, (Datum){"Not classified", .y = rest.all, .major = rest.major});
    return chart;
}
