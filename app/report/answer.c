/* How a report opens: what was inspected, the verdict, and what is still owed. */
#include "report/sections.h"

#include "inspection/dates.h"
#include "inspection/statistics.h"
#include "inspection/wording.h"
#include "report/text.h"

#include <math.h>

enum { MOST_LISTED = 12, MOST_CHARACTERS = 90 };

static void say_scope(GString *text, const Inspection *inspection)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];
        g_ptr_array_add(parts, item->function ? g_strconcat(item->function, "()", NULL)
                                              : place_format(item->place));
    }
    g_autofree char *list = words_for_list(parts);
    g_string_append_printf(text, "This covers %s: %d code line%s, at commit %.*s.", list,
                           inspection->code_lines, plural(inspection->code_lines), SHORT_ID,
                           inspection->commit);
}

static void say_findings(GString *text, const Inspection *inspection)
{
    static const char *const verdicts[] = {[VERDICT_ACCEPT] = "to accept the code",
                                           [VERDICT_REWORK] = "rework",
                                           [VERDICT_REINSPECT] = "to inspect it again"};
    const Statistics figures = statistics_of(inspection);

    if (inspection->verdict != UNSET)
        g_string_append_printf(text, " The verdict %s %s.",
                               inspection->phase >= PHASE_CLOSED ? "was" : "is",
                               verdicts[inspection->verdict]);
    else if (inspection->phase < PHASE_REWORK)
        g_string_append(text, " There is no verdict yet.");
    if (figures.defects > 1)
        g_string_append_printf(text, " %d defects were found, %d of them major.", figures.defects,
                               figures.majors);
    else if (figures.defects == 1)
        g_string_append_printf(text, " One %s defect was found.",
                               figures.majors ? "major" : "minor");
    else if (!isnan(figures.density))
        g_string_append(text, " No defect was found.");
    if (inspection->defects->len > (guint)figures.defects)
        g_string_append_printf(text, " Carried from earlier inspections: %u.",
                               inspection->defects->len - figures.defects);
}

static void say_debts(GString *text, const Inspection *inspection)
{
    static const char *const states[] = {[DEFECT_OPEN] = "still to be fixed",
                                         [DEFECT_FIXED] = "fixed but not verified",
                                         [DEFECT_DEFERRED] = "deferred"};
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);

    for (gsize state = 0; state < G_N_ELEMENTS(states); state++) {
        const int count = states[state] ? inspection_count_defects(inspection, BIT(state)) : 0;
        if (count > 0)
            g_ptr_array_add(parts, g_strdup_printf("%d %s %s", count, count == 1 ? "is" : "are",
                                                   states[state]));
    }
    g_autofree char *list = words_for_list(parts);
    if (inspection->defects->len > 0)
        g_string_append_printf(text, " %s.", parts->len ? list : "Nothing is still open");
}

static void add_debt(Table *table, const Record *record, const Defect *defect)
{
    g_auto(Debt) debt = defect_debt(record->inspection, defect, record->day);
    const char *whole = defect_deferral(defect, "ticket");
    g_autofree char *ticket = whole ? text_shorten(whole, MOST_CHARACTERS / 2) : NULL;

    table_text(table, defect->state == DEFECT_FIXED
                          ? "To verify"
                          : term_label(&defect_state_terms, defect->state));
    if (debt.with)
        table_text(table, debt.with->name);
    else
        table_take(table, ticket ? g_strconcat("Ticket ", ticket, NULL) : g_strdup("Nobody"));
    table_take(table, debt.due ? g_strconcat(debt.due, debt.overdue ? ", overdue" : NULL, NULL)
                               : g_strdup("No date"));
}

/* One row stands for the rest, which are with the same person unless they are deferred. */
static void add_rest(Table *table, const Record *record, const Defect *next, guint count)
{
    table_text(table, "…");
    table_text(table, NULL);
    table_take(table, g_strdup_printf("%u more, listed under Defects", count));
    if (next->state != DEFECT_DEFERRED) {
        add_debt(table, record, next);
        return;
    }
    table_text(table, term_label(&defect_state_terms, next->state));
    table_text(table, NULL);
    table_text(table, NULL);
}

/* The majors come first. */
static void add_debts_in(Table *table, const Record *record, DefectState state)
{
    const GPtrArray *all = record->inspection->defects;
    g_autoptr(GPtrArray) defects = g_ptr_array_new();

    for (int severity = SEVERITY_MAJOR; severity <= SEVERITY_MINOR; severity++) {
        for (guint i = 0; i < all->len; i++) {
            Defect *defect = all->pdata[i];
            if (defect->state == state && defect->finding.severity == severity)
                g_ptr_array_add(defects, defect);
        }
    }
    const guint listed = defects->len > MOST_LISTED + 1 ? MOST_LISTED : defects->len;
    for (guint i = 0; i < listed; i++) {
        const Defect *defect = defects->pdata[i];

        table_text(table, defect->label);
        table_text(table, term_label(&severity_terms, defect->finding.severity));
        table_take(table, text_shorten(defect->finding.text, MOST_CHARACTERS));
        add_debt(table, record, defect);
    }
    if (listed < defects->len)
        add_rest(table, record, defects->pdata[listed], defects->len - listed);
}

void add_answer(Document *document, const Record *record)
{
    static const Column columns[] = {{"Defect", COLUMN_TEXT},
                                     {"Severity", COLUMN_TEXT},
                                     {"What", COLUMN_TEXT},
                                     {"State", COLUMN_TEXT},
                                     {"With", COLUMN_TEXT},
                                     {"By", COLUMN_TEXT},
                                     {0}};
    const Inspection *inspection = record->inspection;
    g_autoptr(GString) text = g_string_new(NULL);

    say_scope(text, inspection);
    say_findings(text, inspection);
    say_debts(text, inspection);
    if (inspection->escapes->len > 0)
        g_string_append_printf(text, " Escaped, and found after the close: %u.",
                               inspection->escapes->len);
    document_add(document, BLOCK_LEAD, "%s", text->str);
    if (inspection_count_defects(inspection, DEFECTS_UNSETTLED | BIT(DEFECT_DEFERRED)) == 0)
        return;
    if (inspection->phase >= PHASE_CLOSED)
        document_add(document, BLOCK_HEADING, "Left outstanding by this inspection");
    else
        document_add(document, BLOCK_HEADING, "Outstanding on %s", record->day);
    Table *table = document_add_table(document, columns);
    add_debts_in(table, record, DEFECT_OPEN);
    add_debts_in(table, record, DEFECT_FIXED);
    add_debts_in(table, record, DEFECT_DEFERRED);
}
