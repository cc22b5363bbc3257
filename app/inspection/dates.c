#include "inspection/dates.h"

#include "inspection/calendar.h"
#include "inspection/graph.h"
#include "inspection/when.h"

#include <string.h>

char *entry_day(const Entry *entry)
{
    g_autoptr(GDateTime) time = entry ? g_date_time_new_from_iso8601(entry->says.time, NULL) : NULL;

    if (!time)
        return NULL;
    const GDate day = day_of(time);
    return day_format(&day);
}

GPtrArray *entries_until(const GPtrArray *entries, const char *day)
{
    g_autoptr(Graph) graph = graph_new(entries);
    g_autofree NodeSet *kept = graph_no_nodes(graph);
    GPtrArray *earlier = entry_array_new();

    for (guint i = 0; i < graph->placed; i++) {
        g_autofree char *written = entry_day(graph_node(graph, i)->entry);
        kept[i] = strcmp(written, day) <= 0;
    }
    graph_close(graph, kept);
    for (guint i = 0; i < graph->placed; i++) {
        if (kept[i])
            g_ptr_array_add(earlier, entry_ref(graph_node(graph, i)->entry));
    }
    return earlier;
}

char *inspection_last_day(const Inspection *inspection)
{
    return entry_day(
        inspection->applied->pdata[inspection->applied->len - inspection->drafts->len - 1]);
}

char *inspection_day_held(const Inspection *inspection)
{
    const Entry *rework = inspection->entered[PHASE_REWORK];

    if (inspection->verdicts->len > 0)
        return entry_day(inspection->verdicts->pdata[0]);
    return entry_day(rework ? rework : inspection->entered[PHASE_CLOSED]);
}

Debt defect_debt(const Inspection *inspection, const Defect *defect, const char *today)
{
    const Participant *verifier = inspection_holder(inspection, ROLE_VERIFIER);

    if (inspection->phase == PHASE_CANCELLED)
        return (Debt){};
    if (defect->state == DEFECT_FIXED)
        return (Debt){.with = verifier ? verifier : inspection_holder(inspection, ROLE_MODERATOR)};
    if (defect->state != DEFECT_OPEN)
        return (Debt){0};
    char *due = inspection->phase < PHASE_CLOSED ? inspection_rework_due(inspection) : NULL;
    return (Debt){inspection_holder(inspection, ROLE_AUTHOR), due, due && strcmp(due, today) < 0};
}

void debt_clear(Debt *debt)
{
    g_free(debt->due);
}
