/* Every kind of row in an answer, in one shape for lists and spreadsheets. */
#include "inspection/row.h"
#include "inspection/wording.h"
#include "report/explanation.h"
#include "report/weakness.h"

char *words_for_values(const json_t *list)
{
    GString *words = g_string_new(NULL);

    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);

        g_string_append(words, i ? ", " : "");
        if (json_is_string(item))
            g_string_append(words, json_string_value(item));
        else
            g_string_append_printf(words, "%d", (int)json_integer_value(item));
    }
    return g_string_free(words, FALSE);
}

char *words_for_witness(const json_t *row)
{
    const json_t *feasible = json_object_get(row, "feasible");

    if (json_is_true(feasible))
        return g_strconcat(row_text(row, "given"), *row_text(row, "returns") ? " → returns " : "",
                           row_text(row, "returns"),
                           json_object_get(row, "stops") ? " → does not return" : "", NULL);
    return json_is_false(feasible) ? g_strdup("infeasible")
                                   : g_strconcat("unknown: ", row_text(row, "reason"), NULL);
}

char *words_for_remedy(const json_t *gap)
{
    return json_is_boolean(json_object_get(gap, "feasible")) ? words_for_witness(gap)
                                                             : g_strdup("");
}

/* Takes the title, and the outcome, which is the row's inputs if it is NULL. */
static Insight *add(GArray *insights, const char *group, const json_t *row, int line, char *title,
                    char *outcome)
{
    const Insight insight = {
        g_strdup(group), title, outcome ? outcome : words_for_witness(row), line, FALSE, row};

    g_array_append_val(insights, insight);
    return &g_array_index(insights, Insight, insights->len - 1);
}

static void add_path(GArray *insights, const json_t *row)
{
    add(insights, "Paths", row, 0,
        g_strdup_printf("Path %d%s%s", row_number(row, "path"), *row_text(row, "route") ? ": " : "",
                        row_text(row, "route")),
        NULL);
}

static void add_anomaly(GArray *insights, const json_t *row)
{
    add(insights, "Anomalies", row, row_number(row, "line"),
        g_strdup_printf("%s: %s", row_text(row, "kind"), row_text(row, "message")), NULL)
        ->alarming = TRUE;
}

static void add_variable(GArray *insights, const json_t *row)
{
    static const char *const lists[][2] = {{"definitions", "defined on"},
                                           {"c_uses", "in computations on"},
                                           {"p_uses", "in predicates on"}};
    GString *words = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *lines = words_for_values(json_object_get(row, lists[i][0]));
        if (*lines)
            g_string_append_printf(words, "%s%s %s", words->len ? "; " : "", lists[i][1], lines);
    }
    add(insights, "Variables", row, row_number(row, "line"), g_strdup(row_text(row, "variable")),
        g_string_free(words, FALSE));
}

static void add_pair(GArray *insights, const json_t *row)
{
    add(insights, "Def-use pairs", row, row_number(row, "use"),
        g_strdup_printf("%s: %d → %d", row_text(row, "variable"), row_number(row, "def"),
                        row_number(row, "use")),
        g_strchomp(g_strjoin(" ", row_text(row, "kind"), row_text(row, "outcome"), NULL)));
}

static void add_clause(GArray *insights, const json_t *row)
{
    const char *kind = row_text(row, "kind");

    add(insights, "Contract", row, row_number(row, "line"), g_strdup(row_text(row, "clause")),
        g_strdup_printf("%s%s: %s, on line %d", kind,
                        g_str_has_suffix(kind, "ed") ? " precondition" : "",
                        row_text(row, "shown_by"), row_number(row, "line")));
}

static void add_decision(GArray *insights, const json_t *decision)
{
    const int line = row_number(decision, "line");
    g_autofree char *group =
        g_strdup_printf("Decision on line %d: %s", line, row_text(decision, "decision"));
    g_autofree char *idle = words_for_values(json_object_get(decision, "no_effect"));

    for (size_t i = 0; i < row_count(decision, "rows"); i++) {
        const json_t *row = row_item(decision, "rows", i);
        GString *title = g_string_new(NULL);

        for (const char *value = row_text(row, "values"); *value; value++)
            g_string_append_printf(title, "%c ", *value);
        g_string_append_printf(title, "gives %s%s",
                               json_is_true(json_object_get(row, "outcome")) ? "true" : "false",
                               json_is_true(json_object_get(row, "mcdc")) ? " (MC/DC)" : "");
        add(insights, group, row, line, g_string_free(title, FALSE), NULL);
    }
    if (*idle)
        add(insights, group, decision, line, g_strdup(idle),
            g_strdup("never decides the outcome by itself"))
            ->alarming = TRUE;
    if (json_object_get(decision, "too_large"))
        add(insights, group, decision, line, g_strdup("No table"),
            g_strdup("it would have too many rows"));
}

static void add_relation(GArray *insights, const json_t *row)
{
    g_autofree char *group = g_strdup_printf("Relation on line %d: %s", row_number(row, "line"),
                                             row_text(row, "relation"));

    add(insights, group, row, row_number(row, "line"), g_strdup(row_text(row, "order")), NULL);
}

static void add_loop(GArray *insights, const json_t *loop)
{
    g_autofree char *group =
        g_strdup_printf("Loop on line %d: %s", row_number(loop, "line"), row_text(loop, "loop"));

    for (size_t i = 0; i < row_count(loop, "tests"); i++) {
        const json_t *row = row_item(loop, "tests", i);
        add(insights, group, row, row_number(loop, "line"),
            g_strdup_printf("%d round%s (%s)", row_number(row, "rounds"),
                            plural(row_number(row, "rounds")), row_text(row, "test")),
            NULL);
    }
}

static void add_class(GArray *insights, const json_t *row)
{
    g_autofree char *group = g_strdup_printf("Classes of %s", row_text(row, "subject"));
    const gboolean valued = *row_text(row, "value") && !g_str_equal(row_text(row, "role"), "only");

    add(insights, group, row, 0,
        valued ? g_strdup_printf("%s: %s (%s)", row_text(row, "class"), row_text(row, "value"),
                                 row_text(row, "role"))
               : g_strdup(row_text(row, "class")),
        NULL);
}

static void add_finding(GArray *insights, const json_t *row)
{
    add(insights, "Findings", row, row_number(row, "line"), g_strdup(row_text(row, "message")),
        g_strchomp(g_strdup_printf("line %d, %s %s", row_number(row, "line"), row_text(row, "tool"),
                                   row_text(row, "rule"))))
        ->alarming = TRUE;
}

static void add_measure(GArray *insights, const json_t *row)
{
    add(insights, "Figures", row, 0, words_for_measure(row),
        g_strdup_printf("by %s, %s", row_text(row, "tool"),
                        json_is_true(json_object_get(row, "attached")) ? "in the record"
                                                                       : "on this desktop only"));
}

static void add_survivor(GArray *insights, const json_t *row)
{
    const json_t *mark = json_object_get(row, "equivalent");

    add(insights, "Survivors", row, row_number(row, "line"),
        g_strdup_printf("- %s\n+ %s", row_text(row, "before"), row_text(row, "after")),
        json_is_object(mark)
            ? g_strdup_printf("equivalent: %s (%s)", row_text(mark, "reason"), row_text(mark, "by"))
            : g_strdup_printf("line %d, %s", row_number(row, "line"), row_text(row, "operator")));
}

static void add_gap(GArray *insights, const json_t *row)
{
    g_autofree char *group = g_strconcat("Gaps: ", row_text(row, "criterion"), NULL);

    add(insights, group, row, row_number(row, "line"), g_strdup(row_text(row, "text")),
        words_for_remedy(row));
}

static void add_omission(GArray *insights, const json_t *row)
{
    add(insights, "Not measured", row, row_number(row, "line"), g_strdup(row_text(row, "what")),
        g_strdup(row_text(row, "reason")));
}

static void insight_clear(gpointer data)
{
    const Insight *insight = data;

    g_free(insight->group);
    g_free(insight->title);
    g_free(insight->outcome);
}

GArray *insights_new(const json_t *answer, gboolean findings)
{
    static const struct {
        const char *list;
        void (*add)(GArray *insights, const json_t *row);
    } kinds[] = {
        {"paths", add_path},         {"anomalies", add_anomaly},
        {"variables", add_variable}, {"pairs", add_pair},
        {"contract", add_clause},    {"decisions", add_decision},
        {"relations", add_relation}, {"loops", add_loop},
        {"classes", add_class},      {"findings", add_finding},
        {"measures", add_measure},   {"survivors", add_survivor},
        {"gaps", add_gap},           {"not_measured", add_omission},
    };
    GArray *insights = g_array_new(FALSE, FALSE, sizeof(Insight));

    g_array_set_clear_func(insights, insight_clear);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (size_t k = 0;
             (kinds[i].add == add_finding) == findings && k < row_count(answer, kinds[i].list); k++)
            kinds[i].add(insights, row_item(answer, kinds[i].list, k));
    }
    return insights;
}

char *insight_note(const Insight *insight)
{
    const char *condition = row_text(insight->row, "condition");

    if (json_object_get(insight->row, "path") && *condition)
        return g_strdup_printf("%s, when %s (%s)", insight->title, condition, insight->outcome);
    if (json_object_get(insight->row, "after"))
        return g_strdup_printf("No test fails if `%s` becomes `%s`",
                               row_text(insight->row, "before"), row_text(insight->row, "after"));
    if (json_object_get(insight->row, "criterion") && !*insight->outcome)
        return g_strdup(insight->title);
    if (json_object_get(insight->row, "message") || json_object_get(insight->row, "criterion"))
        return g_strdup_printf("%s (%s)", insight->title, insight->outcome);
    return g_strdup_printf("%s. %s (%s)", insight->group, insight->title, insight->outcome);
}
