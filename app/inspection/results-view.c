/* Brings several Results together, for one function. */
#include "inspection/results.h"

#include "inspection/row.h"
#include "inspection/testing.h"

static gboolean has_measure_like(const json_t *about, const Result *result)
{
    for (size_t i = 0; i < row_count(about, "measures"); i++) {
        const json_t *measure = row_item(about, "measures", i);

        if (g_str_equal(row_text(measure, "kind"), row_text(result->row, "kind")) &&
            g_str_equal(row_text(measure, "tool"), row_text(result->row, "tool")))
            return TRUE;
    }
    return FALSE;
}

/* The newest counts and survivors are shown, and never those of two tools together. */
static void add_details(json_t *about, const Result *result, const Function *function,
                        json_t *measure, const Inspection *inspection)
{
    static const char *const own[] = {"calls", "criteria",   "gaps",
                                      "loops", "conditions", "not_measured"};
    const json_t *figures = json_object_get(measure, "figures");

    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        json_object_set(about, own[i], json_object_get(result_tried(result, function), own[i]));
    if (json_object_get(figures, MEASURE_LINE) && !json_object_get(about, "lines")) {
        json_object_update_new(about,
                               json_pack("{ss so}", "counted_by", row_text(result->row, "tool"),
                                         "lines", result_lines(result, function)));
    }
    measure_settle(measure, inspection);
    if (!json_object_get(about, "survivors"))
        json_object_set(about, "survivors", json_object_get(measure, "survivors"));
    json_object_del(measure, "survivors");
}

static gboolean has_run(const json_t *line)
{
    return json_integer_value(json_object_get(line, "count")) > 0;
}

/* Takes the text. */
static void add_gap(json_t *gaps, const char *measure, int line, json_t *text)
{
    json_array_append_new(
        gaps, json_pack("{ss si so}", "criterion", measure, "line", line, "text", text));
}

/* As far as counts can tell them. */
static json_t *find_gaps(const json_t *lines)
{
    json_t *gaps = json_array();

    for (size_t i = 0; i < json_array_size(lines); i++) {
        const int first = row_number(json_array_get(lines, i), "line");

        if (has_run(json_array_get(lines, i)))
            continue;
        while (i + 1 < json_array_size(lines) && !has_run(json_array_get(lines, i + 1)))
            i++;
        const int last = row_number(json_array_get(lines, i), "line");
        add_gap(gaps, MEASURE_LINE, first,
                first == last ? json_sprintf("Line %d never ran", first)
                              : json_sprintf("Lines %d to %d never ran", first, last));
    }
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);

        if (has_run(line) && row_number(line, "taken") < row_number(line, "branches"))
            add_gap(gaps, MEASURE_BRANCH, row_number(line, "line"),
                    json_sprintf("Line %d took only %d of its %d branches",
                                 row_number(line, "line"), row_number(line, "taken"),
                                 row_number(line, "branches")));
    }
    return gaps;
}

static json_t *group_gaps(const json_t *gaps)
{
    g_autoptr(json_t) groups =
        json_pack("{s[] s[] s[] s[]}", "statement", "decision", "condition", "mcdc");
    json_t *grouped = json_array();

    for (size_t i = 0; i < json_array_size(gaps); i++) {
        const char *criterion = row_text(json_array_get(gaps, i), "criterion");

        if (!json_object_get(groups, criterion))
            json_object_set_new(groups, criterion, json_array());
        json_array_append(json_object_get(groups, criterion), json_array_get(gaps, i));
    }
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at))
        json_array_extend(grouped, json_object_iter_value(at));
    return grouped;
}

/* Of a function that was never called, that is all there is to say. */
static void settle_gaps(json_t *about)
{
    if (!json_object_get(about, "gaps") && json_object_get(about, "lines"))
        json_object_set_new(about, "gaps", find_gaps(json_object_get(about, "lines")));
    else if (row_count(about, "gaps") > 1 && !json_integer_value(json_object_get(about, "calls")))
        json_object_set_new(about, "gaps", json_pack("[O]", row_item(about, "gaps", 0)));
    else if (row_count(about, "gaps") > 1)
        json_object_set_new(about, "gaps", group_gaps(json_object_get(about, "gaps")));
}

json_t *results_about(const GPtrArray *results, const Source *source, const Function *function,
                      const Inspection *inspection)
{
    g_autofree char *path = g_utf8_make_valid(source->path, -1);
    g_autofree char *name = g_utf8_make_valid(function->name, -1);
    g_autoptr(json_t) about =
        json_pack("{ss ss si si s[]}", "path", path, "function", name, "line", function->line,
                  "end_line", function->last_line, "measures");

    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        json_t *measure = has_measure_like(about, result) ? NULL : result_measure(result, function);

        if (!measure)
            continue;
        json_object_update_new(
            measure, json_pack("{ss ss sb}", "kind", row_text(result->row, "kind"), "tool",
                               row_text(result->row, "tool"), "attached", result->attached));
        add_details(about, result, function, measure, inspection);
        json_array_append_new(json_object_get(about, "measures"), measure);
    }
    settle_gaps(about);
    return g_steal_pointer(&about);
}
