/* How the process is doing over time. */
#include "report/period.h"

#include "inspection/wording.h"
#include "report/text.h"

#include <math.h>
#include <string.h>

enum { FEWEST_FOR_LIMITS = 5, ENOUGH_FOR_LIMITS = 20, MOST_CHARACTERS = 60 };

static int compare_digests(gconstpointer a, gconstpointer b)
{
    const Digest *one = *(const Digest *const *)a;
    const Digest *other = *(const Digest *const *)b;

    return strcmp(one->day, other->day);
}

/* Kinds find defects at different rates, and a second round fewer than a first. So the charts take
 * the first rounds of the commonest kind. */
static GPtrArray *comparable_digests(const Period *period)
{
    GPtrArray *chosen = g_ptr_array_new();

    for (int kind = 0; kind < kind_terms.count; kind++) {
        g_autoptr(GPtrArray) alike = g_ptr_array_new();

        for (guint i = 0; i < period->digests->len; i++) {
            Digest *digest = &g_array_index(period->digests, Digest, i);
            if ((int)digest->kind == kind && !digest->second_round && digest->figures.lines > 0)
                g_ptr_array_add(alike, digest);
        }
        if (alike->len > chosen->len) {
            g_ptr_array_unref(chosen);
            chosen = g_steal_pointer(&alike);
        }
    }
    g_ptr_array_sort(chosen, compare_digests);
    return chosen;
}

static double mean_density(const GPtrArray *digests)
{
    double defects = 0;
    double lines = 0;

    for (guint i = 0; i < digests->len; i++) {
        defects += ((const Digest *)digests->pdata[i])->figures.defects;
        lines += ((const Digest *)digests->pdata[i])->figures.lines;
    }
    return lines > 0 ? 1000 * defects / lines : NAN;
}

static double density_of(const Digest *digest)
{
    return 1000.0 * digest->figures.defects / digest->figures.lines;
}

static char *name_of(const Digest *digest)
{
    g_autofree char *title = text_shorten(digest->title, MOST_CHARACTERS);

    return g_strdup_printf("%s (%s)", title, digest->day);
}

static void explain_limits(Document *document, guint count, const GPtrArray *outside)
{
    g_autofree char *list = words_for_list(outside);

    if (count < FEWEST_FOR_LIMITS) {
        document_add(document, BLOCK_PARAGRAPH, "Control limits appear with %d inspections.",
                     FEWEST_FOR_LIMITS);
        return;
    }
    document_add(
        document, BLOCK_PARAGRAPH,
        "Within the limits, chance is enough to explain a density. They are wider for a small "
        "inspection%s. %s%s%s",
        count < ENOUGH_FOR_LIMITS ? ", and provisional with fewer than 20" : "",
        outside->len ? "Outside them, and worth a look: " : "None is outside them", list, ".");
}

static void add_density(Document *document, const GPtrArray *digests)
{
    static const char *const kinds[] = {"Formal inspections", "Walkthroughs", "Desk checks"};
    g_autofree char *caption =
        g_strdup_printf("%s, first rounds", kinds[((const Digest *)digests->pdata[0])->kind]);
    g_autoptr(GPtrArray) outside = g_ptr_array_new();
    const double mean = digests->len >= FEWEST_FOR_LIMITS ? mean_density(digests) : 0;

    document_add(document, BLOCK_HEADING, "Defect density");
    Chart *chart = document_add_chart(document, caption,
                                      &(Chart){CHART_LINE, "Inspection", "In the order held",
                                               "Defects per thousand lines", mean, .decimals = 1});
    for (guint i = 0; i < digests->len; i++) {
        const Digest *digest = digests->pdata[i];
        g_autofree char *name = name_of(digest);
        Datum datum = {name, digest->day, .y = density_of(digest)};

        statistics_limits(mean, digest->figures.lines, &datum.low, &datum.high);
        datum.flagged = mean > 0 && (datum.y > datum.high || datum.y < datum.low);
        chart_add(chart, datum);
        if (datum.flagged)
            g_ptr_array_add(outside, (char *)chart_datum(chart, i)->label);
    }
    explain_limits(document, digests->len, outside);
}

static void add_pace(Document *document, const Period *period, const GPtrArray *digests)
{
    const gboolean meets = ((const Digest *)digests->pdata[0])->kind == KIND_WALKTHROUGH;
    g_autoptr(GPtrArray) slow = g_ptr_array_new();
    g_autoptr(GPtrArray) fast = g_ptr_array_new();
    Chart *chart = NULL;

    document_add(document, BLOCK_HEADING, "Pace against density");
    for (guint i = 0; i < digests->len; i++) {
        const Digest *digest = digests->pdata[i];
        const double pace = meets ? digest->figures.meeting_pace : digest->figures.preparation_pace;
        g_autofree char *name = name_of(digest);

        if (isnan(pace))
            continue;
        if (!chart)
            chart = document_add_chart(
                document, meets ? "The pace of the meeting" : "The pace of preparation",
                &(Chart){CHART_SCATTER, "Inspection", "Code lines an hour",
                         "Defects per thousand lines", .bound = period->fastest, .decimals = 1});
        chart_add(chart, (Datum){name, .x = pace, .y = density_of(digest),
                                 .flagged = pace > period->fastest});
        g_ptr_array_add(pace > period->fastest ? fast : slow, (gpointer)digest);
    }
    if (!chart)
        document_add(document, BLOCK_PARAGRAPH,
                     "Not measured: no inspection has its time recorded.");
    else if (slow->len > 0 && fast->len > 0)
        document_add(document, BLOCK_PARAGRAPH,
                     "The %u read at up to %d lines an hour found %.1f defects per thousand lines. "
                     "The %u read "
                     "faster found %.1f.",
                     slow->len, period->fastest, mean_density(slow), fast->len, mean_density(fast));
}

static void add_types(Document *document, const Period *period)
{
    static const Column columns[] = {
        {"type", COLUMN_TEXT}, {"defects", COLUMN_NUMBER}, {"majors", COLUMN_NUMBER}, {0}};
    const Terms *types = &axis_terms[AXIS_TYPE];
    Table *sheet = document_add_sheet(document, "Types", columns);

    for (int type = 0; type <= types->count; type++) {
        table_text(sheet, type < types->count ? term_name(types, type) : NULL);
        table_number(sheet, period->tally.by[AXIS_TYPE][type].all);
        table_number(sheet, period->tally.by[AXIS_TYPE][type].major);
    }
    if (period->tally.total.all == 0)
        return;
    document_add(document, BLOCK_HEADING, "The commonest defects");
    if (!tally_chart(&period->tally, AXIS_TYPE, document))
        document_add(document, BLOCK_PARAGRAPH, "Not measured: no defect has been given a type.");
}

static int compare_yields(gconstpointer a, gconstpointer b)
{
    const Yield *one = a;
    const Yield *other = b;

    if (one->found.all != other->found.all)
        return other->found.all - one->found.all;
    return one->asked != other->asked ? other->asked - one->asked : strcmp(one->text, other->text);
}

static void add_yield(Table *table, const Yield *yield)
{
    table_text(table, yield->text);
    table_number(table, yield->asked);
    if (table->n_columns > 2) {
        table_number(table, yield->found.all);
        table_number(table, yield->found.major);
    }
}

static void add_questions(Document *document, const Period *period)
{
    // clang-format off
    static const Column data[] = {
        {"text", COLUMN_TEXT}, {"asked", COLUMN_NUMBER}, {"defects", COLUMN_NUMBER}, {"majors", COLUMN_NUMBER}, {0}};
    static const Column finding[] = {
        {"Question", COLUMN_TEXT}, {"Asked", COLUMN_NUMBER}, {"Defects", COLUMN_NUMBER}, {"Major", COLUMN_NUMBER}, {0}};
    static const Column barren[] = {{"Question", COLUMN_TEXT}, {"Asked", COLUMN_NUMBER}, {0}};
    // clang-format on
    g_autoptr(GList) yields = g_list_sort(g_hash_table_get_values(period->yields), compare_yields);
    Table *sheet = document_add_sheet(document, "Questions", data);
    Table *table = NULL;
    int credited = 0;

    for (const GList *each = yields; each; each = each->next) {
        const Yield *yield = each->data;
        const Column *columns = yield->found.all > 0 ? finding : barren;

        if (!table || table->columns != columns) {
            document_add(document, BLOCK_HEADING, "Checklist questions that %s",
                         columns == finding ? "find defects" : "have found none");
            if (columns == barren)
                document_add(document, BLOCK_PARAGRAPH,
                             "A question is credited only where a defect names it, as %d of %d do.",
                             credited, period->tally.total.all);
            table = document_add_table(document, columns);
        }
        credited += yield->found.all;
        add_yield(table, yield);
        add_yield(sheet, yield);
    }
}

static void add_escaped(Document *document, const Period *period)
{
    static const Column columns[] = {{"Linked", COLUMN_TEXT},
                                     {"Severity", COLUMN_TEXT},
                                     {"Defect", COLUMN_TEXT},
                                     {"Escaped from", COLUMN_TEXT},
                                     {0}};
    const Table *sheet = document_copy_sheet(document, "Escapes", period->escapes);
    const guint count = table_rows(sheet);

    if (count == 0 && period->digests->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Escaped defects");
    if (count == 0) {
        document_add(document, BLOCK_PARAGRAPH, "None was linked to an inspection in this time.");
        return;
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "%u %s linked to closed inspections in this time, while inspections found %d.",
                 count, count == 1 ? "was" : "were", period->tally.total.all);
    Table *table = document_add_table(document, columns);
    for (guint row = count; row-- > 0;) {
        table_text(table, table_named(sheet, row, "day"));
        table_text(table, table_named(sheet, row, "severity"));
        table_take(table, text_shorten(table_named(sheet, row, "text"), 3 * MOST_CHARACTERS));
        table_take(table, words_for_inspection(table_named(sheet, row, "title"),
                                               table_named(sheet, row, "inspection")));
    }
}

static void add_shares(Document *document, const Period *period)
{
    const Table *sheet = document_copy_sheet(document, "Shares", period->shares);

    if (table_rows(sheet) == 0)
        return;
    document_add(document, BLOCK_HEADING, "The inspected share");
    Chart *chart =
        document_add_chart(document, "Of the code as it was on each day",
                           &(Chart){CHART_LINE, "Day", "", "Percent of code lines", .decimals = 2});
    for (guint row = 0; row < table_rows(sheet); row++) {
        const char *day = table_named(sheet, row, "day");
        chart_add(chart,
                  (Datum){day, day, .y = g_ascii_strtod(table_named(sheet, row, "percent"), NULL)});
    }
    document_add(document, BLOCK_PARAGRAPH,
                 "It falls when inspected functions change, or new ones are written.");
}

void trends_add_sections(const Period *period, Document *document)
{
    g_autoptr(GPtrArray) digests = comparable_digests(period);

    if (digests->len > 0) {
        add_density(document, digests);
        add_pace(document, period, digests);
    }
    add_types(document, period);
    add_shares(document, period);
    add_escaped(document, period);
    add_questions(document, period);
}

Document *trends_compose(const Period *period)
{
    Document *document = period_document(period, "Trends");
    int lines = 0;

    for (guint i = 0; i < period->digests->len; i++)
        lines += g_array_index(period->digests, Digest, i).figures.lines;
    if (period->digests->len == 0) {
        document_add(document, BLOCK_LEAD, "No inspection reached its verdict in this time.");
    } else {
        facts_add(document->headlines, "Inspections held", "%u", period->digests->len);
        facts_add(document->headlines, "Code lines read", "%d", lines);
        facts_add(document->headlines, "Defects found", "%d", period->tally.total.all);
        facts_add(document->headlines, "Of them major", "%d", period->tally.total.major);
        facts_add(document->headlines, "Escaped", "%u", table_rows(period->escapes));
        document_add(document, BLOCK_LEAD,
                     "%u inspection%s of %d code lines found %d defect%s, %d of them major.",
                     period->digests->len, plural(period->digests->len), lines,
                     period->tally.total.all, plural(period->tally.total.all),
                     period->tally.total.major);
    }
    document_copy_sheet(document, "Inspections", period->inspections);
    trends_add_sections(period, document);
    period_finish(period, document, "trends");
    return document;
}
