#include "report/weakness.h"

#include "inspection/row.h"
#include "inspection/wording.h"
#include "metrics/criteria.h"
#include "report/explanation.h"

/* With more functions than this, their figures are a table, and only the plainer gaps are told. */
static constexpr size_t FEW_FUNCTIONS = 3;

// clang-format off
/* Each criterion stands under one that subsumes it. Some are under two. */
static const struct {
    const char *branch;
    Criterion criterion;
} chart[] = {
    {"", COVER_PATHS},
    {"├ ", COVER_BASIS},
    {"└ ", COVER_DU_PATHS},
    {"  └ ", COVER_USES},
    {"    ├ ", COVER_C_SOME_P},
    {"    │ ├ ", COVER_C_USES},
    {"    │ └ ", COVER_DEFS},
    {"    └ ", COVER_P_SOME_C},
    {"      └ ", COVER_P_USES},
    {"", COVER_MULTIPLE},
    {"└ ", COVER_MCDC},
    {"  └ ", COVER_DECISION_CONDITION},
    {"    ├ ", COVER_CONDITION},
    {"    └ ", COVER_DECISION},
    {"      └ ", COVER_STATEMENT},
    {"        └ ", COVER_FUNCTION},
    {"", COVER_RELATIONAL},
    {"", COVER_LOOP},
    {"", COVER_CLASSES},
    {"", COVER_BOUNDARIES},
};
// clang-format on

static const json_t *figures_of(const json_t *function, Criterion criterion)
{
    return json_object_get(json_object_get(function, "criteria"), criterion_names[criterion]);
}

static gboolean is_measured(const json_t *figures)
{
    return json_is_integer(json_object_get(figures, "total"));
}

static char *words_for_figures(const json_t *figures)
{
    if (!is_measured(figures))
        return g_strdup("not measured");
    return row_number(figures, "total") ? g_strdup_printf("%d/%d", row_number(figures, "covered"),
                                                          row_number(figures, "total"))
                                        : g_strdup("none");
}

static void add_chart(Document *document, const json_t *function)
{
    static const Column columns[] = {
        {"criterion", COLUMN_TEXT}, {"covered", COLUMN_NUMBER}, {"", COLUMN_TEXT}, {0}};
    Table *table = document_add_table(document, columns);

    for (gsize i = 0; i < G_N_ELEMENTS(chart); i++) {
        const json_t *figures = figures_of(function, chart[i].criterion);
        g_autoptr(GString) name = g_string_new(chart[i].branch);
        const gboolean met = row_number(figures, "total") > 0 &&
                             row_number(figures, "covered") == row_number(figures, "total");

        g_string_replace(name, " ", "\u00A0", 0);
        table_text(table, g_string_append(name, criterion_names[chart[i].criterion])->str);
        table_take(table, words_for_figures(figures));
        table_text(table, met ? "met" : row_text(figures, "reason"));
    }
}

static void add_overview(Document *document, const json_t *result)
{
    static const Criterion shown[] = {COVER_STATEMENT,  COVER_DECISION, COVER_MCDC,
                                      COVER_RELATIONAL, COVER_LOOP,     COVER_USES};
    static const Column columns[] = {{"function", COLUMN_TEXT},     {"statement", COLUMN_NUMBER},
                                     {"decision", COLUMN_NUMBER},   {"mcdc", COLUMN_NUMBER},
                                     {"relational", COLUMN_NUMBER}, {"loop", COLUMN_NUMBER},
                                     {"all-uses", COLUMN_NUMBER},   {0}};
    Table *table = document_add_table(document, columns);

    for (size_t i = 0; i < row_count(result, "functions"); i++) {
        const json_t *function = row_item(result, "functions", i);

        if (!json_is_true(json_object_get(function, "measured")))
            continue;
        table_text(table, row_text(function, "function"));
        for (gsize k = 0; k < G_N_ELEMENTS(shown); k++)
            table_take(table, words_for_figures(figures_of(function, shown[k])));
    }
    document_add(
        document, BLOCK_PARAGRAPH,
        "Name up to %zu functions to see all their criteria and gaps, or write JSON or a workbook.",
        FEW_FUNCTIONS);
}

/* Paths and pairs multiply, and the first few show their kind. */
static gboolean is_one_too_many(const json_t *gap, int told[N_CRITERIA])
{
    enum { ENOUGH = 4 };

    for (Criterion criterion = COVER_BASIS; criterion <= COVER_DU_PATHS; criterion++) {
        if (g_str_equal(row_text(gap, "criterion"), criterion_names[criterion]))
            return told[criterion]++ >= ENOUGH;
    }
    return FALSE;
}

/* Of a function that was never called, that is all there is to say. */
static void add_gaps(Document *document, const json_t *function, gboolean all)
{
    static const Column columns[] = {
        {"line", COLUMN_NUMBER}, {"gap", COLUMN_TEXT}, {"inputs that close it", COLUMN_TEXT}, {0}};
    Table *table = NULL;
    int told[N_CRITERIA] = {};
    int untold = 0;

    for (size_t i = 0; i < row_count(function, "gaps") &&
                       (i == 0 || json_integer_value(json_object_get(function, "calls")));
         i++) {
        const json_t *gap = row_item(function, "gaps", i);
        const char *const plain[] = {"function", "decision", "condition", NULL};

        if (!all && !g_strv_contains(plain, row_text(gap, "criterion")))
            continue;
        if (is_one_too_many(gap, told)) {
            untold++;
            continue;
        }
        if (!table && !all)
            document_add(document, BLOCK_SUBHEADING, "%s", row_text(function, "function"));
        table = table ? table : document_add_table(document, columns);
        table_number(table, row_number(gap, "line"));
        table_text(table, row_text(gap, "text"));
        table_take(table, words_for_remedy(gap));
    }
    if (untold > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "JSON and workbooks have %d more, of paths and data flow.", untold);
}

static void add_function(Document *document, const json_t *function)
{
    const json_int_t calls = json_integer_value(json_object_get(function, "calls"));

    document_add(document, BLOCK_HEADING, "%s, at %s:%d", row_text(function, "function"),
                 row_text(function, "path"), row_number(function, "line"));
    document_add(document, BLOCK_PARAGRAPH,
                 "%" JSON_INTEGER_FORMAT
                 " call%s. Each criterion stands under one that subsumes it.",
                 calls, plural(calls));
    add_chart(document, function);
    for (size_t i = 0; i < row_count(function, "loops"); i++)
        document_add(document, BLOCK_PARAGRAPH,
                     "The most rounds of the loop on line %d: %" JSON_INTEGER_FORMAT ".",
                     row_number(row_item(function, "loops", i), "line"),
                     json_integer_value(json_object_get(row_item(function, "loops", i), "most")));
    if (row_count(function, "gaps"))
        document_add(document, BLOCK_SUBHEADING, "Gaps");
    add_gaps(document, function, TRUE);
}

static void add_omission(Table *table, const json_t *function, const json_t *row, const char *what)
{
    table_take(table,
               g_strdup_printf("%s:%d", row_text(function, "path"), row_number(row, "line")));
    table_text(table, what);
    table_text(table, row_text(row, "reason"));
}

static void add_omissions(Document *document, const json_t *result)
{
    static const Column columns[] = {
        {"place", COLUMN_TEXT}, {"what", COLUMN_TEXT}, {"why", COLUMN_TEXT}, {0}};
    Table *table = NULL;

    for (size_t i = 0; i < row_count(result, "functions"); i++) {
        const json_t *function = row_item(result, "functions", i);

        if (!table && (*row_text(function, "reason") || row_count(function, "not_measured"))) {
            document_add(document, BLOCK_HEADING, "Not measured");
            table = document_add_table(document, columns);
        }
        if (*row_text(function, "reason"))
            add_omission(table, function, function, row_text(function, "function"));
        for (size_t k = 0; k < row_count(function, "not_measured"); k++)
            add_omission(table, function, row_item(function, "not_measured", k),
                         row_text(row_item(function, "not_measured", k), "what"));
    }
}

static void add_rows(Table *figures, Table *gaps, const json_t *function)
{
    for (Criterion criterion = 0; criterion < N_CRITERIA; criterion++) {
        const json_t *own = figures_of(function, criterion);

        table_text(figures, row_text(function, "path"));
        table_text(figures, row_text(function, "function"));
        table_text(figures, criterion_names[criterion]);
        table_number(figures, is_measured(own) ? row_number(own, "covered") : -1);
        table_number(figures, is_measured(own) ? row_number(own, "total") : -1);
        table_text(figures, row_text(own ? own : function, "reason"));
    }
    for (size_t i = 0; i < row_count(function, "gaps"); i++) {
        const json_t *gap = row_item(function, "gaps", i);

        table_text(gaps, row_text(function, "path"));
        table_text(gaps, row_text(function, "function"));
        table_text(gaps, row_text(gap, "criterion"));
        table_number(gaps, row_number(gap, "line"));
        table_text(gaps, row_text(gap, "text"));
        table_take(gaps, words_for_witness(gap));
    }
}

Document *coverage_compose(json_t *result)
{
    static const Column figure_columns[] = {{"path", COLUMN_TEXT},
                                            {"function", COLUMN_TEXT},
                                            {"criterion", COLUMN_TEXT},
                                            {"covered", COLUMN_NUMBER},
                                            {"total", COLUMN_NUMBER},
                                            {"reason", COLUMN_TEXT},
                                            {0}};
    static const Column gap_columns[] = {{"path", COLUMN_TEXT},
                                         {"function", COLUMN_TEXT},
                                         {"criterion", COLUMN_TEXT},
                                         {"line", COLUMN_NUMBER},
                                         {"gap", COLUMN_TEXT},
                                         {"inputs", COLUMN_TEXT},
                                         {0}};
    Document *document = document_new(
        "Coverage", g_strdup_printf("Of commit %.*s, by “%s”", SHORT_ID, row_text(result, "commit"),
                                    row_text(result, "test")));
    Table *figures = document_add_sheet(document, "Criteria", figure_columns);
    Table *gaps = document_add_sheet(document, "Gaps", gap_columns);
    const gboolean few = row_count(result, "functions") <= FEW_FUNCTIONS;

    document->data = json_incref(result);
    if (!few)
        add_overview(document, result);
    for (size_t i = 0; i < row_count(result, "functions"); i++) {
        const json_t *function = row_item(result, "functions", i);

        add_rows(figures, gaps, function);
        if (few && json_is_true(json_object_get(function, "measured")))
            add_function(document, function);
        else
            add_gaps(document, function, FALSE);
    }
    add_omissions(document, result);
    return document;
}
