/* The section of an inspection's report about its tests. */
#include "report/sections.h"

#include "inspection/row.h"
#include "inspection/testing.h"
#include "inspection/wording.h"
#include "report/sheets.h"
#include "report/weakness.h"

static void add_targets(Document *document, const Inspection *inspection)
{
    static const Column columns[] = {
        {"Target", COLUMN_TEXT}, {"Reached", COLUMN_TEXT}, {"Met", COLUMN_TEXT}, {0}};
    Table *table = NULL;

    for (TestGate gate = 0; gate < N_TEST_GATES; gate++) {
        for (guint i = 0; i < inspection->targets[gate]->len; i++) {
            const TestTarget target = g_array_index(inspection->targets[gate], TestTarget, i);
            const Figure figure = target_figure(
                inspection, target,
                gate == TESTS_AT_ENTRY ? inspection->commit : inspection_tested_commit(inspection));

            table = table ? table : document_add_table(document, columns);
            table_take(table,
                       g_strdup_printf("At %s: %s %d%%", gate == TESTS_AT_ENTRY ? "entry" : "exit",
                                       target.measure, target.percent));
            table_take(table, figure_describe(figure));
            table_text(table, target_is_met(target, figure) ? "Yes" : "No");
        }
    }
}

/* Like one function's measure, for all of them. */
static json_t *sum_up(const json_t *functions, int *unmeasured)
{
    json_t *figures = json_object();

    for (size_t i = 0; i < json_array_size(functions); i++) {
        json_t *own = json_object_get(json_array_get(functions, i), "figures");

        *unmeasured += !own;
        for (void *at = json_object_iter(own); at; at = json_object_iter_next(own, at)) {
            const char *name = json_object_iter_key(at);
            const Figure sum = json_object_get(figures, name) ? (Figure){.unmeasured = UNSET}
                                                              : functions_figure(functions, name);

            if (sum.unmeasured != UNSET)
                json_object_set_new(figures, name,
                                    json_pack("{sI sI si}", "covered", (json_int_t)sum.covered,
                                              "total", (json_int_t)sum.total, "equivalent",
                                              sum.equivalent));
        }
    }
    return json_pack("{so}", "figures", figures);
}

static void add_survivors_side_by_side(Document *document, const json_t *functions)
{
    static const Column columns[] = {{"Place", COLUMN_TEXT},
                                     {"Code", COLUMN_TEXT},
                                     {"Mutant that survives", COLUMN_TEXT},
                                     {"Equivalent", COLUMN_TEXT},
                                     {0}};
    Table *table = NULL;

    for (size_t i = 0; i < json_array_size(functions); i++) {
        const json_t *function = json_array_get(functions, i);

        for (size_t k = 0; k < row_count(function, "survivors"); k++) {
            const json_t *survivor = row_item(function, "survivors", k);

            table = table ? table : document_add_table(document, columns);
            table_take(table, g_strdup_printf("%s:%d", row_text(function, "path"),
                                              row_number(survivor, "line")));
            table_text(table, row_text(survivor, "before"));
            table_text(table, row_text(survivor, "after"));
            table_take(table, words_for_mark(survivor));
        }
    }
}

static void add_run(Document *document, const Inspection *inspection, const Entry *entry,
                    gboolean full)
{
    static const Column columns[] = {{"Function", COLUMN_TEXT}, {"Figures", COLUMN_TEXT}, {0}};
    g_autoptr(json_t) functions = results_functions(inspection, entry);
    int unmeasured = 0;
    g_autoptr(json_t) sum = sum_up(functions, &unmeasured);
    g_autofree char *figures = words_for_measure(sum);
    g_autofree char *by = words_for_entry(inspection, entry);

    document_add(document, BLOCK_SUBHEADING, "%s by %s, of the %s text",
                 g_str_equal(entry_text(entry, "kind"), MEASURE_MUTANTS) ? "Mutants" : "Coverage",
                 entry_text(entry, "tool"),
                 g_str_equal(entry_text(entry, "commit"), inspection->commit) ? "inspected"
                                                                              : "reworked");
    Table *facts = document_add_facts(document);
    facts_add(facts, "Figures", "%s", figures);
    if (unmeasured > 0)
        facts_add(facts, "Not measured", "%d function%s", unmeasured, plural(unmeasured));
    facts_add(facts, "Origin", "%s", entry_text(entry, "text"));
    facts_add(facts, "Attached by", "%s", by);
    Table *table = full && (json_array_size(functions) > 1 || unmeasured)
                       ? document_add_table(document, columns)
                       : NULL;
    for (size_t i = 0; table && i < json_array_size(functions); i++) {
        table_text(table, row_text(json_array_get(functions, i), "function"));
        table_take(table, words_for_measure(json_array_get(functions, i)));
    }
    if (full)
        add_survivors_side_by_side(document, functions);
}

void add_tests(Document *document, const Record *record, gboolean full)
{
    const Inspection *inspection = record->inspection;
    g_autoptr(GPtrArray) standing = inspection_standing_results(inspection);

    if (standing->len + inspection->targets[TESTS_AT_ENTRY]->len +
            inspection->targets[TESTS_AT_EXIT]->len ==
        0)
        return;
    document_add(document, BLOCK_HEADING, "Tests");
    add_targets(document, inspection);
    for (guint i = 0; i < standing->len; i++)
        add_run(document, inspection, standing->pdata[i], full);
}

void add_tests_sheet(Document *document, const Inspection *inspection)
{
    g_autoptr(GPtrArray) standing = inspection_standing_results(inspection);
    Table *sheet = standing->len ? document_add_sheet(document, "Tests", measure_columns) : NULL;

    for (guint i = 0; i < standing->len; i++) {
        g_autoptr(json_t) functions = results_functions(inspection, standing->pdata[i]);

        for (size_t k = 0; k < json_array_size(functions); k++) {
            json_t *function = json_array_get(functions, k);

            json_object_set_new(function, "tool",
                                json_string(entry_text(standing->pdata[i], "tool")));
            sheet_add_figures(sheet, entry_text(standing->pdata[i], "commit"), function, function);
        }
    }
}
