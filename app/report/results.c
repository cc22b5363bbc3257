/* Lists test results as they are kept. */
#include "report/weakness.h"

#include "inspection/row.h"
#include "inspection/testing.h"
#include "inspection/wording.h"
#include "report/explanation.h"

static constexpr size_t FEW_FUNCTIONS = 3;

static void append_figure(GString *words, const json_t *figures, const char *name)
{
    const json_t *figure = json_object_get(figures, name);
    g_autofree char *share =
        figure_describe((Figure){.covered = row_number(figure, "covered"),
                                 .total = row_number(figure, "total"),
                                 .equivalent = row_number(figure, "equivalent")});

    if (figure)
        g_string_append_printf(words, "%s%s %s", words->len ? ", " : "",
                               g_str_equal(name, MEASURE_MUTANTS) ? "killed" : name, share);
}

char *words_for_measure(const json_t *measure)
{
    static const char *const own[] = {"statement",  MEASURE_LINE, "decision", "mcdc",
                                      "relational", "all-uses",   NULL};
    static const char *const imported[] = {MEASURE_LINE, MEASURE_BRANCH, MEASURE_MUTANTS, NULL};
    json_t *figures = json_object_get(measure, "figures");
    GString *words = g_string_new(figures ? "" : "Not measured. ");

    for (const char *const *name = json_object_get(figures, own[0]) ? own : imported; *name; name++)
        append_figure(words, figures, *name);
    for (void *at = json_object_iter(figures); at; at = json_object_iter_next(figures, at)) {
        if (g_str_has_suffix(json_object_iter_key(at), "-mcdc"))
            append_figure(words, figures, json_object_iter_key(at));
    }
    return g_string_free(g_string_append(words, row_text(measure, "why")), FALSE);
}

void sheet_add_figures(Table *sheet, const char *commit, const json_t *function,
                       const json_t *measure)
{
    const char *name = NULL;
    json_t *figure = NULL;

    json_object_foreach(json_object_get(measure, "figures"), name, figure)
    {
        table_text(sheet, row_text(function, "path"));
        table_text(sheet, row_text(function, "function"));
        table_text(sheet, row_text(measure, "tool"));
        table_text(sheet, name);
        table_number(sheet, row_number(figure, "covered"));
        table_number(sheet, row_number(figure, "total"));
        table_text(sheet, commit);
    }
}

const Column measure_columns[] = {{"path", COLUMN_TEXT},      {"function", COLUMN_TEXT},
                                  {"tool", COLUMN_TEXT},      {"measure", COLUMN_TEXT},
                                  {"covered", COLUMN_NUMBER}, {"total", COLUMN_NUMBER},
                                  {"commit", COLUMN_TEXT},    {0}};

char *words_for_mark(const json_t *survivor)
{
    const json_t *mark = json_object_get(survivor, "equivalent");

    return json_is_object(mark)
               ? g_strdup_printf("%s (%s)", row_text(mark, "reason"), row_text(mark, "by"))
               : NULL;
}

static void add_survivors(Document *document, const json_t *functions)
{
    Table *table = NULL;

    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);

        for (size_t k = 0; k < row_count(function, "survivors"); k++) {
            const json_t *survivor = row_item(function, "survivors", k);
            g_autofree char *mark = words_for_mark(survivor);

            table = table ? table : document_add_table(document, survivor_columns);
            table_add_survivor(table, row_text(function, "path"), survivor);
            if (mark) {
                table_text(table, "equivalent");
                table_text(table, mark);
            }
        }
    }
}

static void add_gaps(Document *document, Table *sheet, const json_t *function, gboolean shown)
{
    static const Column columns[] = {
        {"line", COLUMN_NUMBER}, {"gap", COLUMN_TEXT}, {"inputs that close it", COLUMN_TEXT}, {0}};
    g_autoptr(GArray) insights = insights_new(function, FALSE);
    Table *table = NULL;

    for (guint i = 0; i < insights->len; i++) {
        const Insight *insight = &g_array_index(insights, Insight, i);

        if (!insight->line)
            continue;
        table_text(sheet, row_text(function, "path"));
        table_number(sheet, insight->line);
        table_text(sheet, insight->group);
        table_text(sheet, insight->title);
        table_text(sheet, insight->outcome);
        if (!shown || json_object_get(insight->row, "after"))
            continue;
        if (!table)
            document_add(document, BLOCK_SUBHEADING, "%s", row_text(function, "function"));
        table = table ? table : document_add_table(document, columns);
        table_number(table, insight->line);
        table_text(table, insight->title);
        table_text(table, insight->outcome);
    }
}

Document *results_compose(json_t *results)
{
    static const Column columns[] = {
        {"function", COLUMN_TEXT}, {"tool", COLUMN_TEXT}, {"figures", COLUMN_TEXT}, {0}};
    static const Column gap_columns[] = {{"path", COLUMN_TEXT},    {"line", COLUMN_NUMBER},
                                         {"group", COLUMN_TEXT},   {"item", COLUMN_TEXT},
                                         {"outcome", COLUMN_TEXT}, {0}};
    const json_t *functions = json_object_get(results, "functions");
    Document *document =
        document_new("Test results", g_strdup_printf("About the text of commit %.*s", SHORT_ID,
                                                     row_text(results, "commit")));
    Table *figures = document_add_sheet(document, "Figures", measure_columns);
    Table *gaps = document_add_sheet(document, "Gaps", gap_columns);
    Table *table = document_add_table(document, columns);

    document->data = json_incref(results);
    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);

        for (size_t k = 0; k < MAX(row_count(function, "measures"), 1); k++) {
            const json_t *measure = row_item(function, "measures", k);

            table_text(table, k ? "" : row_text(function, "function"));
            table_take(table,
                       g_strconcat(row_text(measure, "tool"),
                                   json_is_true(json_object_get(measure, "attached")) ? ", attached"
                                                                                      : NULL,
                                   NULL));
            table_take(table, measure ? words_for_measure(measure) : g_strdup("not measured"));
            sheet_add_figures(figures, row_text(results, "commit"), function, measure);
        }
    }
    add_survivors(document, functions);
    for (size_t i = 0; i < json_array_size(functions); i++)
        add_gaps(document, gaps, json_array_get(functions, i),
                 json_array_size(functions) <= FEW_FUNCTIONS);
    if (json_array_size(functions) > FEW_FUNCTIONS && table_rows(gaps) > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "Name up to %zu functions to see their gaps, or write JSON or a workbook.",
                     FEW_FUNCTIONS);
    return document;
}
