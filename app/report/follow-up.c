/* What is still owed across a project's inspections, and how its code stands. */
#include "report/period.h"

#include "inspection/person.h"
#include "inspection/wording.h"
#include "report/text.h"

enum { MOST_CHARACTERS = 200 };

typedef enum { OWED_OVERDUE, OWED_OPEN, OWED_FIXED, OWED_DEFERRED, N_OWED } Owed;

static gboolean is(const Table *sheet, guint row, const char *column, const char *value)
{
    return g_strcmp0(table_named(sheet, row, column), value) == 0;
}

static Owed owed_at(const Table *sheet, guint row)
{
    const int state = term_parse(&defect_state_terms, table_named(sheet, row, "state"), NULL);

    if (state == DEFECT_OPEN)
        return is(sheet, row, "overdue", "true") ? OWED_OVERDUE : OWED_OPEN;
    return state == DEFECT_FIXED ? OWED_FIXED : OWED_DEFERRED;
}

/* The most pressing first. */
static Table *add_defect_sheet(Document *document, const Period *period, int *counts)
{
    const Table *all = period->defects;
    Table *sheet = document_add_sheet(document, "Defects", defect_columns);

    for (int group = 0; group < N_OWED * severity_terms.count; group++) {
        const Owed owed = group / severity_terms.count;

        for (guint row = 0; row < table_rows(all); row++) {
            if (owed_at(all, row) != owed ||
                !is(all, row, "severity", term_name(&severity_terms, group % severity_terms.count)))
                continue;
            table_copy_row(sheet, all, row);
            counts[owed]++;
        }
    }
    return sheet;
}

static char *words_for_defect(const Table *sheet, guint row)
{
    g_autofree char *text = text_shorten(table_named(sheet, row, "text"), MOST_CHARACTERS);
    const char *path = table_named(sheet, row, "now_path");
    const char *line = table_named(sheet, row, "now_line");

    if (is(sheet, row, "fate", term_name(&fate_terms, FATE_LOST)))
        return g_strdup_printf("%s\nNot found again; it was in %s", text,
                               table_named(sheet, row, "path"));
    return g_strconcat(text, path ? "\n" : NULL, path, line ? ":" : NULL, line, NULL);
}

static void add_defect(Table *table, const Table *sheet, guint row, Owed owed)
{
    g_autofree char *with =
        owed == OWED_DEFERRED ? NULL : person_name(table_named(sheet, row, "with"));

    table_take(table, words_for_inspection(table_named(sheet, row, "title"),
                                           table_named(sheet, row, "inspection")));
    table_take(table, g_strjoin(", ", table_named(sheet, row, "label"),
                                table_named(sheet, row, "severity"), NULL));
    table_take(table, words_for_defect(sheet, row));
    if (owed == OWED_DEFERRED) {
        const char *ticket = table_named(sheet, row, "ticket");
        table_take(table, text_shorten(table_named(sheet, row, "reason"), MOST_CHARACTERS));
        table_take(table, ticket ? text_shorten(ticket, MOST_CHARACTERS) : NULL);
    } else {
        table_text(table, with);
        table_text(table, table_named(sheet, row, "due"));
    }
}

static void add_defects(Document *document, const Table *sheet, const int *counts)
{
    // clang-format off
    static const char *const headings[N_OWED] = {"Overdue", "Open", "Fixed, and not yet verified", "Deferred"};
    static const Column owing[] = {{"Inspection", COLUMN_TEXT}, {"Defect", COLUMN_TEXT}, {"What and where", COLUMN_TEXT},
                                   {"With", COLUMN_TEXT}, {"By", COLUMN_TEXT}, {0}};
    static const Column deferred[] = {{"Inspection", COLUMN_TEXT}, {"Defect", COLUMN_TEXT}, {"What and where", COLUMN_TEXT},
                                      {"Reason", COLUMN_TEXT}, {"Ticket", COLUMN_TEXT}, {0}};
    // clang-format on
    guint row = 0;

    for (Owed owed = 0; owed < N_OWED; owed++) {
        if (counts[owed] == 0)
            continue;
        document_add(document, BLOCK_HEADING, "%s", headings[owed]);
        Table *table = document_add_table(document, owed == OWED_DEFERRED ? deferred : owing);
        for (int i = 0; i < counts[owed]; i++)
            add_defect(table, sheet, row++, owed);
    }
}

static void add_inspections(Document *document, const Table *sheet)
{
    static const Column columns[] = {
        {"Inspection", COLUMN_TEXT}, {"Kind", COLUMN_TEXT},    {"Phase", COLUMN_TEXT},
        {"Held", COLUMN_TEXT},       {"Verdict", COLUMN_TEXT}, {"Lines", COLUMN_NUMBER},
        {"Defects", COLUMN_NUMBER},  {"Major", COLUMN_NUMBER}, {0}};
    static const char *const copied[] = {"kind",  "phase",   "held",  "verdict",
                                         "lines", "defects", "majors"};

    if (table_rows(sheet) == 0)
        return;
    document_add(document, BLOCK_HEADING, "Inspections");
    Table *table = document_add_table(document, columns);
    for (guint row = 0; row < table_rows(sheet); row++) {
        table_take(table, words_for_inspection(table_named(sheet, row, "title"),
                                               table_named(sheet, row, "id")));
        for (gsize i = 0; i < G_N_ELEMENTS(copied); i++)
            table_text(table, table_named(sheet, row, copied[i]));
    }
}

static int all_lines(const Period *period)
{
    int lines = period->waived;

    for (Status status = STATUS_NEVER; status <= STATUS_INSPECTED; status++)
        lines += period->lines[status];
    return lines;
}

static void add_share(Table *facts, const char *label, int lines, const Period *period)
{
    g_autofree char *share = words_for_percent(lines, all_lines(period));

    facts_add(facts, label, "%d code line%s, %s", lines, plural(lines), share);
}

/* With UNSET, those that are waived. */
static void add_functions_in(Document *document, const Table *sheet, int status,
                             const char *heading)
{
    static const Column columns[2][5] = {
        {{"Function", COLUMN_TEXT}, {"Place", COLUMN_TEXT}, {"Complexity", COLUMN_NUMBER}},
        {{"Function", COLUMN_TEXT},
         {"Place", COLUMN_TEXT},
         {"Complexity", COLUMN_NUMBER},
         {"Reason", COLUMN_TEXT}}};
    const gboolean waived = status == UNSET;
    Table *table = NULL;

    for (guint row = 0; row < table_rows(sheet); row++) {
        if (is(sheet, row, "waived", "true") != waived ||
            !(waived || is(sheet, row, "status", term_name(&status_terms, status))))
            continue;
        if (!table) {
            document_add(document, BLOCK_HEADING, "%s", heading);
            table = document_add_table(document, columns[waived]);
        }
        table_text(table, table_named(sheet, row, "function"));
        table_take(table, g_strjoin(":", table_named(sheet, row, "path"),
                                    table_named(sheet, row, "line"), NULL));
        table_text(table, table_named(sheet, row, "complexity"));
        if (waived)
            table_take(table, text_shorten(table_named(sheet, row, "reason"), MOST_CHARACTERS));
    }
}

static void add_code(Document *document, const Period *period)
{
    const Table *sheet = document_copy_sheet(document, "Functions", period->functions);

    document_add(document, BLOCK_HEADING, "The code");
    if (period->unmeasured) {
        document_add(document, BLOCK_PARAGRAPH, "Not measured. %s", period->unmeasured);
        return;
    }
    Table *facts = document_add_facts(document);
    facts_add(facts, "Commit", "%s", period->commit);
    add_share(facts, "Inspected", period->lines[STATUS_INSPECTED], period);
    add_share(facts, "Reviewed", period->lines[STATUS_REVIEWED], period);
    add_share(facts, "Changed since", period->lines[STATUS_CHANGED], period);
    add_share(facts, "Waived", period->waived, period);
    add_share(facts, "None of these", period->lines[STATUS_NEVER], period);
    add_functions_in(document, sheet, STATUS_CHANGED, "Changed since it was inspected or reviewed");
    add_functions_in(document, sheet, UNSET, "Waived");
    add_functions_in(document, sheet, STATUS_INSPECTED, "Inspected");
    add_functions_in(document, sheet, STATUS_REVIEWED, "Reviewed");
}

static void add_answer(Document *document, const Period *period, const int *counts)
{
    const int open = counts[OWED_OVERDUE] + counts[OWED_OPEN];
    g_autofree char *share =
        period->unmeasured ? NULL
                           : words_for_percent(period->lines[STATUS_INSPECTED], all_lines(period));
    g_autofree char *code = share ? g_strdup_printf(" Of the code at commit %.*s, %s is inspected.",
                                                    SHORT_ID, period->commit, share)
                                  : g_strdup("");

    facts_add(document->headlines, "Open defects", "%d", open);
    facts_add(document->headlines, "Of them overdue", "%d", counts[OWED_OVERDUE]);
    facts_add(document->headlines, "To verify", "%d", counts[OWED_FIXED]);
    facts_add(document->headlines, "Deferred", "%d", counts[OWED_DEFERRED]);
    if (share)
        facts_add(document->headlines, "Code inspected", "%s", share);
    document_add(document, BLOCK_LEAD,
                 "Open on %s: %d defect%s, %d of them overdue. Fixed and not yet verified: %d. "
                 "Deferred: %d. "
                 "In this time, %u inspection%s reached a verdict, with %d defect%s.%s",
                 period->until, open, plural(open), counts[OWED_OVERDUE], counts[OWED_FIXED],
                 counts[OWED_DEFERRED], period->digests->len, plural(period->digests->len),
                 period->tally.total.all, plural(period->tally.total.all), code);
}

Document *follow_up_compose(const Period *period)
{
    Document *document = period_document(period, "Follow-up report");
    int counts[N_OWED] = {0};
    const Table *defects = add_defect_sheet(document, period, counts);

    add_answer(document, period, counts);
    add_defects(document, defects, counts);
    add_inspections(document, document_copy_sheet(document, "Inspections", period->inspections));
    add_code(document, period);
    trends_add_sections(period, document);
    period_finish(period, document, "follow-up");
    return document;
}
