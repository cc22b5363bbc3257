#include "report/period.h"

#include "inspection/dates.h"
#include "inspection/wording.h"
#include "report/json.h"
#include "report/text.h"

#include <string.h>

#define OUTSTANDING (DEFECTS_UNSETTLED | BIT(DEFECT_DEFERRED))

// clang-format off
static const Column escape_columns[] = {
    {"day", COLUMN_DAY}, {"label", COLUMN_TEXT}, {"severity", COLUMN_TEXT}, {"text", COLUMN_TEXT},
    {"path", COLUMN_TEXT}, {"line", COLUMN_NUMBER}, {"ticket", COLUMN_TEXT}, {"title", COLUMN_TEXT},
    {"inspection", COLUMN_TEXT}, {0},
};
static const Column status_columns[] = {
    {"function", COLUMN_TEXT}, {"path", COLUMN_TEXT}, {"line", COLUMN_NUMBER}, {"code_lines", COLUMN_NUMBER},
    {"complexity", COLUMN_NUMBER}, {"status", COLUMN_TEXT}, {"waived", COLUMN_FLAG}, {"reason", COLUMN_TEXT}, {0},
};
static const Column share_columns[] = {
    {"day", COLUMN_DAY}, {"commit", COLUMN_TEXT}, {"code_lines", COLUMN_NUMBER},
    {"inspected_lines", COLUMN_NUMBER}, {"percent", COLUMN_NUMBER}, {0},
};
// clang-format on

Period *period_new(const char *project, const char *since, const char *until)
{
    const Period period = {
        .project = g_utf8_make_valid(project, -1),
        .since = g_strdup(since),
        .until = g_strdup(until),
        .inspections = table_new(inspection_columns),
        .defects = table_new(defect_columns),
        .escapes = table_new(escape_columns),
        .functions = table_new(status_columns),
        .shares = table_new(share_columns),
        .digests = g_array_new(FALSE, FALSE, sizeof(Digest)),
        .yields = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .carried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .texts = g_string_chunk_new(4096),
    };

    return g_memdup2(&period, sizeof period);
}

void period_free(Period *period)
{
    Table *const sheets[] = {period->inspections, period->defects, period->escapes,
                             period->functions, period->shares};
    char *const texts[] = {period->project, period->since, period->until, period->commit,
                           period->unmeasured};

    for (gsize i = 0; i < G_N_ELEMENTS(sheets); i++)
        table_free(sheets[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_array_unref(period->digests);
    g_hash_table_unref(period->yields);
    g_hash_table_unref(period->carried);
    g_string_chunk_free(period->texts);
    g_free(period);
}

/* What is later than the period is never added. */
static gboolean is_within(const Period *period, const char *day)
{
    return day && (!period->since || strcmp(day, period->since) >= 0);
}

static Yield *yield_of(Period *period, const Inspection *inspection, guint question)
{
    const char *text = ((const Question *)inspection->questions->pdata[question])->text;
    Yield *yield = g_hash_table_lookup(period->yields, text);

    if (!yield) {
        yield = g_new0(Yield, 1);
        yield->text = g_string_chunk_insert(period->texts, text);
        g_hash_table_insert(period->yields, (char *)yield->text, yield);
    }
    return yield;
}

static void add_findings(Period *period, const Inspection *inspection, const char *day)
{
    const Digest digest = {g_string_chunk_insert(period->texts, inspection->title),
                           g_string_chunk_insert(period->texts, day), inspection->kind,
                           inspection->follows != NULL, statistics_of(inspection)};

    g_array_append_val(period->digests, digest);
    tally_add(&period->tally, inspection);
    for (guint i = 0; i < inspection->questions->len; i++)
        yield_of(period, inspection, i)->asked++;
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (!defect->carried && defect->finding.question != UNSET)
            count_add(&yield_of(period, inspection, defect->finding.question - 1)->found,
                      &defect->finding);
    }
}

static void add_escapes_of(Period *period, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->escapes->len; i++) {
        const Escape *escape = inspection->escapes->pdata[i];
        const Place place = escape->finding.place;
        g_autofree char *day = entry_day(escape->entry);

        if (!is_within(period, day))
            continue;
        table_text(period->escapes, day);
        table_take(period->escapes, g_strdup_printf("E%u", i + 1));
        table_text(period->escapes, term_name(&severity_terms, escape->finding.severity));
        table_text(period->escapes, escape->finding.text);
        table_text(period->escapes, place.path);
        table_number(period->escapes, place.first ? place.first : UNSET);
        table_text(period->escapes, entry_text(escape->entry, "ticket"));
        table_text(period->escapes, inspection->title);
        table_text(period->escapes, inspection->plan->id);
    }
}

void period_add(Period *period, const Inspection *inspection)
{
    const gboolean cancelled = inspection->phase == PHASE_CANCELLED;
    g_autofree char *held = cancelled ? NULL : inspection_day_held(inspection);
    g_autofree char *ended = inspection->phase >= PHASE_CLOSED
                                 ? entry_day(inspection->entered[inspection->phase])
                                 : NULL;

    if (!ended || is_within(period, ended) || is_within(period, held))
        sheet_add_inspection(period->inspections, inspection);
    if (is_within(period, held))
        add_findings(period, inspection, held);
    add_escapes_of(period, inspection);
    for (guint i = 0; !cancelled && i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        if (defect->carried)
            g_hash_table_add(period->carried,
                             g_strjoin(" ", defect_carried(defect, "from"),
                                       defect_carried(defect, "from_label"), NULL));
    }
}

/* A cancelled inspection hands back what it carried, and nobody can settle what it found. */
GPtrArray *period_outstanding(const Period *period, const Inspection *inspection)
{
    GPtrArray *defects = g_ptr_array_new();

    for (guint i = 0; i < inspection->defects->len; i++) {
        Defect *defect = inspection->defects->pdata[i];
        g_autofree char *key = g_strjoin(" ", inspection->plan->id, defect->label, NULL);

        if (BIT(defect->state) & OUTSTANDING && !g_hash_table_contains(period->carried, key) &&
            inspection->phase != PHASE_CANCELLED)
            g_ptr_array_add(defects, defect);
    }
    return defects;
}

void period_add_function(Period *period, const char *path, const Function *function, Status status,
                         const char *waived_because)
{
    const gboolean waived = waived_because && status != STATUS_INSPECTED;

    *(waived ? &period->waived : &period->lines[status]) += function->code_lines;
    if (status == STATUS_NEVER && !waived)
        return;
    table_text(period->functions, function->name);
    table_text(period->functions, path);
    table_number(period->functions, function->line);
    table_number(period->functions, function->code_lines);
    table_number(period->functions, function->complexity);
    table_text(period->functions, term_name(&status_terms, status));
    table_flag(period->functions, waived);
    table_text(period->functions, waived ? waived_because : NULL);
}

void period_add_share(Period *period, const char *day, const char *commit, int lines, int inspected)
{
    table_text(period->shares, day);
    table_text(period->shares, commit);
    table_number(period->shares, lines);
    table_number(period->shares, inspected);
    table_figure(period->shares, 100.0 * inspected / lines, 2);
}

Document *period_document(const Period *period, const char *title)
{
    Document *document = document_new(
        title, period->since
                   ? g_strdup_printf("%s · %s to %s", period->project, period->since, period->until)
                   : g_strdup_printf("%s · Up to %s", period->project, period->until));

    document->day = g_strdup(period->until);
    document->foot = g_strjoin(" · ", title, document->subtitle, NULL);
    return document;
}

Table *document_copy_sheet(Document *document, const char *name, const Table *sheet)
{
    Table *copy = document_add_sheet(document, name, sheet->columns);

    for (guint row = 0; row < table_rows(sheet); row++)
        table_copy_row(copy, sheet, row);
    return copy;
}

void period_finish(const Period *period, Document *document, const char *kind)
{
    document->data = json_pack("{si ss ss ss? ss ss?}", "format", JSON_FORMAT, "report", kind,
                               "project", period->project, "since", period->since, "until",
                               period->until, "commit", period->commit);
    for (guint i = 0; i < document->sheets->len; i++) {
        const Table *sheet = document->sheets->pdata[i];
        g_autofree char *key = g_ascii_strdown(sheet->name, -1);
        json_object_set_new(document->data, key, table_to_json(sheet));
    }
}

char *words_for_inspection(const char *title, const char *id)
{
    enum { MOST_CHARACTERS = 60 };
    g_autofree char *start = text_shorten(title, MOST_CHARACTERS);

    return g_strdup_printf("%s (%.*s)", start, SHORT_ID, id);
}
