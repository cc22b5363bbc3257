#include "report/explanation.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "report/heat.h"

char *explanation_summary(const json_t *answer)
{
    const int complexity = row_number(answer, "complexity");
    const int edges = (int)row_count(answer, "edges");
    g_autofree char *causes = words_for_values(json_object_get(answer, "differs_because"));
    g_autofree char *unreached = words_for_values(json_object_get(answer, "unreached_lines"));
    GString *words = g_string_new(NULL);

    g_string_printf(
        words, "V(G) = E − N + 2 = %d − %d + 2 = %d by conditions, and %d by decisions.", edges,
        edges + 2 - complexity, complexity, row_number(answer, "complexity_by_decisions"));
    if (complexity != row_number(answer, "complexity_as_written") &&
        *row_text(answer, "incomplete_because"))
        g_string_append_printf(words, "\nAs written it is %d.",
                               row_number(answer, "complexity_as_written"));
    else if (complexity != row_number(answer, "complexity_as_written"))
        g_string_append_printf(words, "\nAs written it is %d%s%s.",
                               row_number(answer, "complexity_as_written"), *causes ? ": " : "",
                               causes);
    if (*unreached)
        g_string_append_printf(words, "\nNo path reaches line%s %s.",
                               plural((gint64)row_count(answer, "unreached_lines")), unreached);
    if (*row_text(answer, "incomplete_because"))
        g_string_append_printf(words, "\nIncomplete. %s", row_text(answer, "incomplete_because"));
    if (*row_text(answer, "remark"))
        g_string_append_printf(words, "\n%s", row_text(answer, "remark"));
    return g_string_free(words, FALSE);
}

static void add_graph(Document *document, const json_t *answer)
{
    static const Column columns[] = {{"ran", COLUMN_NUMBER},  {"node", COLUMN_NUMBER},
                                     {"line", COLUMN_NUMBER}, {"leads to", COLUMN_TEXT},
                                     {"code", COLUMN_TEXT},   {0}};
    const gboolean counted = json_object_get(answer, "counted_by") != NULL;
    Table *table = document_add_table(document, columns + !counted);
    size_t next = 0;

    for (size_t i = 0; i < row_count(answer, "nodes"); i++) {
        g_autoptr(GString) ways = g_string_new(NULL);
        g_autoptr(GString) code = g_string_new(row_text(row_item(answer, "nodes", i), "text"));
        const gint64 count = count_of(row_item(answer, "nodes", i));

        if (counted)
            table_take(table, count >= 0 ? g_strdup_printf("%" G_GINT64_FORMAT, count) : NULL);
        for (const json_t *edge = NULL;
             (edge = row_item(answer, "edges", next)) && row_number(edge, "from") == (int)i; next++)
            g_string_append_printf(ways, "%s%s%s%d", ways->len ? ", " : "", row_text(edge, "label"),
                                   *row_text(edge, "label") ? " " : "", row_number(edge, "to"));
        g_string_replace(code, "\n", "; ", 0);
        table_number(table, (int)i);
        table_number(table, row_number(row_item(answer, "nodes", i), "line"));
        table_text(table, ways->str);
        table_text(table, code->str);
    }
}

static void add_path(Document *document, const Insight *insight)
{
    document_add(document, BLOCK_SUBHEADING, "%s", insight->title);
    Table *facts = document_add_facts(document);
    if (*row_text(insight->row, "condition"))
        facts_add(facts, "When", "%s", row_text(insight->row, "condition"));
    facts_add(facts, "Inputs", "%s", insight->outcome);
}

static void add_groups(Document *document, const GArray *insights)
{
    static const Column tests[] = {{"test", COLUMN_TEXT}, {"inputs", COLUMN_TEXT}, {0}};
    static const Column anomalies[] = {
        {"anomaly", COLUMN_TEXT}, {"shown by", COLUMN_TEXT}, {"path", COLUMN_TEXT}, {0}};
    static const Column others[] = {{"what", COLUMN_TEXT}, {"how", COLUMN_TEXT}, {0}};
    Table *table = NULL;

    for (guint i = 0; i < insights->len; i++) {
        const Insight *insight = &g_array_index(insights, Insight, i);
        const Column *tested = insight->alarming ? anomalies : tests;

        if (json_object_get(insight->row, "path")) {
            add_path(document, insight);
            continue;
        }
        if (!table || !g_str_equal(insight->group, insight[-1].group)) {
            document_add(document, BLOCK_SUBHEADING, "%s", insight->group);
            table = document_add_table(document,
                                       json_object_get(insight->row, "feasible") ? tested : others);
        }
        table_text(table, insight->title);
        table_text(table, insight->outcome);
        if (table->columns == anomalies)
            table_text(table, row_text(insight->row, "route"));
    }
}

static void add_sheet(Document *document, const GArray *insights)
{
    static const Column columns[] = {{"group", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},
                                     {"item", COLUMN_TEXT},
                                     {"outcome", COLUMN_TEXT},
                                     {"condition", COLUMN_TEXT},
                                     {"route", COLUMN_TEXT},
                                     {0}};
    Table *sheet = document_add_sheet(document, "Analysis", columns);

    for (guint i = 0; i < insights->len; i++) {
        const Insight *insight = &g_array_index(insights, Insight, i);

        table_text(sheet, insight->group);
        table_number(sheet, insight->line ? insight->line : -1);
        table_text(sheet, insight->title);
        table_text(sheet, insight->outcome);
        table_text(sheet, row_text(insight->row, "condition"));
        table_text(sheet, row_text(insight->row, "route"));
    }
}

const char *explanation_caveat(const json_t *answer)
{
    if (json_object_get(answer, "classes"))
        return "These come from the code. Hold them against the specification: they cannot show "
               "what the code leaves out.";
    if (json_is_true(json_object_get(answer, "more_paths")))
        return "There are more paths than these.";
    if (json_is_false(json_object_get(answer, "anomalies_checked")))
        return json_is_true(json_object_get(answer, "complete"))
                   ? "The time ran out before every anomaly was looked for."
                   : "Anomalies are not measured, since the graph is incomplete.";
    return json_object_get(answer, "anomalies") && row_count(answer, "anomalies") == 0
               ? "No anomalies were found."
               : NULL;
}

Document *explanation_compose(json_t *answer)
{
    Document *document = document_new(
        row_text(answer, "function"),
        g_strdup_printf("%s:%d at commit %.*s", row_text(answer, "path"),
                        row_number(answer, "line"), SHORT_ID, row_text(answer, "commit")));
    g_autofree char *summary = explanation_summary(answer);
    g_autoptr(GArray) insights = insights_new(answer, FALSE);

    document->data = json_incref(answer);
    document_add(document, BLOCK_LEAD, "%s", g_strdelimit(summary, "\n", ' '));
    if (explanation_caveat(answer))
        document_add(document, BLOCK_PARAGRAPH, "%s", explanation_caveat(answer));
    if (insights->len == 0 && !explanation_caveat(answer))
        add_graph(document, answer);
    add_groups(document, insights);
    add_sheet(document, insights);
    return document;
}
