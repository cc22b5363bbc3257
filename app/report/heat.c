#include "report/heat.h"

#include "inspection/row.h"

#include <math.h>

typedef struct {
    gint64 count; /* or -1 */
    int nodes;    /* that have code on it */
    gboolean met; /* one of them was counted */
} HeatLine;

typedef struct {
    const json_t *results;
    int first;
    int n_lines;
    HeatLine *lines;
    gboolean *used; /* for each of the results' conditions */
} Heating;

gint64 count_of(const json_t *row)
{
    const json_t *count = json_object_get(row, "count");

    return json_is_integer(count) ? MAX(json_integer_value(count), -1) : -1;
}

gint64 count_most(const json_t *rows)
{
    gint64 most = 0;

    for (size_t i = 0; i < json_array_size(rows); i++)
        most = MAX(most, count_of(json_array_get(rows, i)));
    return most;
}

double count_heat(gint64 count, gint64 most)
{
    return count > 1 && most > 1 ? log((double)count) / log((double)MAX(most, 10)) : 0;
}

char *count_abridge(gint64 count)
{
    static const char *const units[] = {"", "k", "M", "G", "T", "P", "E"};
    int unit = 0;
    int tenths = 0;

    for (; count >= 1000; count /= 1000, unit++)
        tenths = (int)(count % 1000 / 100);
    return unit && count < 10 ? g_strdup_printf("%d.%d%s", (int)count, tenths, units[unit])
                              : g_strdup_printf("%d%s", (int)count, units[unit]);
}

static HeatLine *line_at(const Heating *heating, int line)
{
    return line >= heating->first && line - heating->first < heating->n_lines
               ? &heating->lines[line - heating->first]
               : NULL;
}

static gboolean is_kind(const json_t *node, const char *kind)
{
    return g_str_equal(row_text(node, "kind"), kind);
}

static const json_t *find_condition(const Heating *heating, const json_t *node)
{
    for (size_t i = 0; i < row_count(heating->results, "conditions"); i++) {
        const json_t *condition = row_item(heating->results, "conditions", i);

        if (!heating->used[i] && row_number(condition, "line") == row_number(node, "line") &&
            g_str_equal(row_text(condition, "condition"), row_text(node, "text"))) {
            heating->used[i] = TRUE;
            return condition;
        }
    }
    return NULL;
}

/* A line's count is that of its busiest part. So it is a node's only if that is alone on the line,
 * or is a test that the line begins with. */
static gint64 count_by_lines(const Heating *heating, const json_t *node)
{
    const int last = is_kind(node, "entry") ? G_MAXINT : row_number(node, "last_line");
    gint64 count = -1;

    for (int number = row_number(node, "line"); number <= last && line_at(heating, number);
         number++) {
        HeatLine *line = line_at(heating, number);

        if (count < 0 &&
            (line->count == 0 || line->nodes <= 1 || (!line->met && !is_kind(node, "statements"))))
            count = line->count;
        line->met = TRUE;
        if (is_kind(node, "entry") && line->count >= 0)
            break;
    }
    return count;
}

static json_t *counted(json_t *row, gint64 count)
{
    json_t *copy = json_copy(row);

    if (count >= 0)
        json_object_set_new(copy, "count", json_integer(count));
    return copy;
}

static gint64 times(const json_t *condition, const char *outcome)
{
    return CLAMP(json_integer_value(json_object_get(condition, outcome)), 0, G_MAXINT64 / 2);
}

static void count_graph(const Heating *heating, const json_t *answer, json_t *copy)
{
    g_autofree const json_t **conditions = g_new0(const json_t *, row_count(answer, "nodes") + 1);

    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        json_t *node = row_item(answer, "nodes", i);
        const gint64 by_lines = is_kind(node, "exit") ? -1 : count_by_lines(heating, node);

        conditions[i] = find_condition(heating, node);
        json_array_append_new(json_object_get(copy, "nodes"),
                              counted(node, conditions[i] ? times(conditions[i], "true") +
                                                                times(conditions[i], "false")
                                                          : by_lines));
    }
    for (size_t i = 0; i < row_count(answer, "edges"); i++) {
        json_t *edge = row_item(answer, "edges", i);
        const json_t *condition = conditions[row_number(edge, "from")];
        const gboolean idle = count_of(row_item(copy, "nodes", row_number(edge, "from"))) == 0 ||
                              count_of(row_item(copy, "nodes", row_number(edge, "to"))) == 0;

        json_array_append_new(json_object_get(copy, "edges"),
                              counted(edge, json_object_get(condition, row_text(edge, "kind"))
                                                ? times(condition, row_text(edge, "kind"))
                                                : (idle ? 0 : -1)));
    }
}

json_t *graph_with_counts(json_t *answer, const json_t *results)
{
    if (!answer || row_count(results, "lines") == 0)
        return json_incref(answer);
    const int first = row_number(results, "line");
    const int n_lines = row_number(results, "end_line") - first + 1;
    g_autofree HeatLine *lines = g_new0(HeatLine, n_lines);
    g_autofree gboolean *used = g_new0(gboolean, row_count(results, "conditions") + 1);
    const Heating heating = {results, first, n_lines, lines, used};
    json_t *copy = json_copy(answer);

    for (int i = 0; i < n_lines; i++)
        lines[i].count = -1;
    for (size_t i = 0; i < row_count(results, "lines"); i++) {
        if (line_at(&heating, row_number(row_item(results, "lines", i), "line")))
            line_at(&heating, row_number(row_item(results, "lines", i), "line"))->count =
                count_of(row_item(results, "lines", i));
    }
    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        const json_t *node = row_item(answer, "nodes", i);

        for (int line = row_number(node, "line");
             line <= row_number(node, "last_line") && line_at(&heating, line); line++)
            line_at(&heating, line)->nodes++;
    }
    json_object_update_new(copy, json_pack("{s[] s[] ss}", "nodes", "edges", "counted_by",
                                           row_text(results, "counted_by")));
    count_graph(&heating, answer, copy);
    return copy;
}
