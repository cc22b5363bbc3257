/* The sections that say how it went. */
#include "report/sections.h"

#include "inspection/calendar.h"
#include "inspection/statistics.h"
#include "inspection/task.h"
#include "inspection/wording.h"
#include "report/tally.h"

#include <math.h>

static void add_defect_count(Table *facts, const Inspection *inspection)
{
    const Statistics figures = statistics_of(inspection);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);

    for (int state = 0; state < defect_state_terms.count; state++) {
        int count = 0;
        for (guint i = 0; i < inspection->defects->len; i++) {
            const Defect *defect = inspection->defects->pdata[i];
            count += !defect->carried && (int)defect->state == state;
        }
        if (count > 0)
            g_ptr_array_add(states,
                            g_strdup_printf("%d %s", count, term_name(&defect_state_terms, state)));
    }
    g_autofree char *list = words_for_list(states);
    if (figures.defects > 0)
        facts_add(facts, "Defects", "%d (%d major): %s", figures.defects, figures.majors, list);
    else
        facts_add(facts, "Defects", isnan(figures.density) ? "None logged yet" : "None found");
    if (inspection->defects->len > (guint)figures.defects)
        facts_add(facts, "Carried", "%u, deferred by an earlier inspection and counted there",
                  inspection->defects->len - figures.defects);
    if (inspection->escapes->len > 0)
        facts_add(facts, "Escaped", "%u, found after the close", inspection->escapes->len);
}

static void add_defects_in(Table *facts, const char *label, const Inspection *inspection,
                           guint states)
{
    g_autoptr(GPtrArray) labels = inspection_labels(inspection, states);
    g_autofree char *list = words_for_list(labels);

    if (labels->len > 0)
        facts_add(facts, label, "%s", list);
}

static const char *standing_of_code(const Inspection *inspection)
{
    const Status status = inspection_confers(inspection);

    if (status != STATUS_NEVER)
        return status == STATUS_INSPECTED ? "Counts as inspected" : "Counts as reviewed";
    if (inspection->practice)
        return "Does not count as inspected: this was practice";
    if (inspection->verdict == VERDICT_REINSPECT && inspection->next_round)
        return "Counts as inspected only through the next round";
    return inspection->verdict == VERDICT_REINSPECT
               ? "Does not count as inspected: a second round is owed"
               : "Does not count as inspected: a major defect or a conflict is unsettled";
}

void add_headlines(Document *document, const Record *record)
{
    const Inspection *inspection = record->inspection;
    const Statistics figures = statistics_of(inspection);
    const int deferred = inspection_count_defects(inspection, BIT(DEFECT_DEFERRED));

    if (inspection->verdict != UNSET)
        facts_add(document->headlines, "Verdict given", "%s",
                  term_label(&verdict_terms, inspection->verdict));
    facts_add(document->headlines, "Code lines", "%d", figures.lines);
    if (isnan(figures.density))
        return;
    facts_add(document->headlines, "Defects found", "%d", figures.defects);
    facts_add(document->headlines, "Of them major", "%d", figures.majors);
    facts_add(document->headlines, "Unsettled", "%d",
              inspection_count_defects(inspection, DEFECTS_UNSETTLED));
    if (deferred > 0)
        facts_add(document->headlines, "Deferred defects", "%d", deferred);
}

static void add_origins(Table *facts, const Record *record)
{
    const Inspection *inspection = record->inspection;
    g_autofree char *planned = words_for_entry(inspection, inspection->plan);

    facts_add(facts, "Planned by", "%s", planned);
    if (inspection->project)
        facts_add(facts, "Repository", "%s", inspection->project);
    facts_add(facts, "Inspected commit", "%s", inspection->commit);
    if (inspection->reworked_commit)
        facts_add(facts, "Reworked commit", "%s", inspection->reworked_commit);
    if (inspection->entered[PHASE_CLOSED])
        facts_add(facts, "Closing hash", "%s", inspection->entered[PHASE_CLOSED]->id);
    if (record->revision)
        facts_add(facts, "Followed to commit", "%s", record->revision);
}

void add_outcome(Document *document, const Record *record)
{
    const Inspection *inspection = record->inspection;
    g_autofree char *waiting = task_describe(inspection, NULL);
    g_autoptr(GPtrArray) advice = statistics_advice(inspection);
    g_autofree char *due = inspection_rework_due(inspection);

    document_add(document, BLOCK_HEADING, "Outcome");
    Table *facts = document_add_facts(document);
    facts_add(facts, "State", "%s", waiting);
    for (guint i = inspection->verdicts->len; i-- > 0;) {
        const Entry *entry = inspection->verdicts->pdata[i];
        g_autofree char *by = words_for_entry(inspection, entry);
        const int verdict = term_parse(&verdict_terms, entry_text(entry, "verdict"), NULL);
        facts_add(facts, i + 1 == inspection->verdicts->len ? "Verdict" : "Earlier verdict",
                  "%s · %s", term_label(&verdict_terms, verdict), by);
    }
    if (inspection->verdict != UNSET && inspection->meetings->len == 0 &&
        inspection_has_phase(inspection, PHASE_MEETING))
        facts_add(facts, "Meetings", "None is on record");
    add_defect_count(facts, inspection);
    add_defects_in(facts, "Still open", inspection, BIT(DEFECT_OPEN));
    if (due && inspection->phase < PHASE_CLOSED)
        facts_add(facts, "Rework is due", "%s", due);
    add_defects_in(facts, "Not yet verified", inspection, BIT(DEFECT_FIXED));
    add_defects_in(facts, "Deferred", inspection, BIT(DEFECT_DEFERRED));
    if (inspection->phase == PHASE_CLOSED)
        facts_add(facts, "The code", "%s", standing_of_code(inspection));
    if (inspection->follows)
        facts_add(facts, "The round before", "%.*s", SHORT_ID, inspection->follows);
    if (inspection->next_round)
        facts_add(facts, "The next round", "%.*s", SHORT_ID, inspection->next_round);
    if (inspection->departures->len > 0)
        facts_add(facts, "Departures from policy", "%u", inspection->departures->len);
    add_trouble(facts, inspection);
    add_origins(facts, record);
    for (guint i = 0; i < advice->len; i++)
        document_add(document, BLOCK_NOTICE, "%s", (const char *)advice->pdata[i]);
}

static void add_effort(Table *facts, const char *label, int minutes, double pace)
{
    if (minutes == UNSET)
        facts_add(facts, label, "not recorded");
    else if (isnan(pace))
        facts_add(facts, label, "%.1f person-hours", minutes / 60.0);
    else
        facts_add(facts, label, "%.1f person-hours, at %.0f lines an hour", minutes / 60.0, pace);
}

static void add_axis(Table *facts, const Tally *tally, Axis axis)
{
    const Terms *terms = &axis_terms[axis];
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *label = g_strconcat("By ", terms->noun, NULL);

    for (int term = 0; term <= terms->count; term++) {
        const int count = tally->by[axis][term].all;
        if (count > 0 && (term < terms->count || text->len > 0))
            g_string_append_printf(text, "%s%s %d", text->len ? ", " : "",
                                   term < terms->count ? term_name(terms, term) : "not classified",
                                   count);
    }
    if (text->len > 0)
        facts_add(facts, label, "%s", text->str);
}

static char *words_for_estimate(const Statistics *figures)
{
    if (isnan(figures->estimated_total))
        return g_strdup(
            "No estimate: it needs a defect that two people each submitted during preparation");
    if (figures->estimated_total < figures->defects)
        return g_strdup_printf(
            "None is predicted: the overlap of %d people's finds suggests %.1f in all, and %d "
            "were found. This is only advice.",
            figures->independent, figures->estimated_total, figures->defects);
    return g_strdup_printf(
        "About %.1f, of an estimated %.1f. This rests on how far %d people's finds "
        "overlap, and is only advice%s.",
        figures->estimated_left, figures->estimated_total, figures->independent,
        figures->independent < 4 ? "; it is weak with fewer than four" : "");
}

static void add_costs(Table *facts, const Inspection *inspection, const Statistics *figures)
{
    facts_add(facts, "Size", "%d code line%s", figures->lines, plural(figures->lines));
    add_effort(facts, "Preparation", figures->preparation_minutes, figures->preparation_pace);
    if (figures->untimed > 0 && figures->preparation_minutes != UNSET)
        facts_add(facts, "", "and that of %d more, who recorded no time", figures->untimed);
    if (isnan(figures->density))
        return;
    add_effort(facts, "Meetings", figures->meeting_person_minutes, figures->meeting_pace);
    if (inspection->entered[PHASE_REWORK])
        add_effort(facts, "Rework", figures->rework_minutes, NAN);
    facts_add(facts, "Defect density", "%.1f per thousand lines", figures->density);
    if (!isnan(figures->hours_per_major))
        facts_add(facts, "Cost of a major defect", "%.1f person-hours", figures->hours_per_major);
    if (!isnan(figures->reworked_percent))
        facts_add(facts, "Reworked", "%d line%s, %.1f%%", inspection->reworked_lines,
                  plural(inspection->reworked_lines), figures->reworked_percent);
}

void report_figures(const Inspection *inspection, Table *facts)
{
    const Statistics figures = statistics_of(inspection);
    g_autofree char *estimate = words_for_estimate(&figures);
    Tally tally = {0};

    add_costs(facts, inspection, &figures);
    tally_add(&tally, inspection);
    for (Axis axis = 0; axis < N_AXES; axis++)
        add_axis(facts, &tally, axis);
    if (!isnan(figures.density))
        facts_add(facts, "Defects left", "%s", estimate);
}

static gboolean has_figures(const Statistics *figures)
{
    return !isnan(figures->density) || figures->preparation_minutes != UNSET;
}

void add_figures(Document *document, const Record *record)
{
    const Statistics figures = statistics_of(record->inspection);

    if (!has_figures(&figures))
        return;
    document_add(document, BLOCK_HEADING, "Figures");
    report_figures(record->inspection, document_add_facts(document));
}

void add_effort_and_charts(Document *document, const Record *record)
{
    const Statistics figures = statistics_of(record->inspection);
    Tally tally = {0};

    if (!has_figures(&figures))
        return;
    document_add(document, BLOCK_HEADING, "Effort and pace");
    add_costs(document_add_facts(document), record->inspection, &figures);
    tally_add(&tally, record->inspection);
    if (tally.total.all == 0)
        return;
    document_add(document, BLOCK_HEADING, "What was found");
    tally_chart_severity(&tally, document);
    for (Axis axis = 0; axis < N_AXES; axis++)
        tally_chart(&tally, axis, document);
}

void add_estimate(Document *document, const Record *record)
{
    const Statistics figures = statistics_of(record->inspection);
    g_autofree char *estimate = words_for_estimate(&figures);

    if (isnan(figures.density) || record->inspection->kind != KIND_FORMAL)
        return;
    document_add(document, BLOCK_HEADING, "Defects left");
    document_add(document, BLOCK_PARAGRAPH, "%s%s", estimate,
                 isnan(figures.estimated_total)
                     ? "."
                     : " It cannot count a kind of defect that none of them would find.");
}

void add_departures(Document *document, const Record *record)
{
    static const Column columns[] = {{"Rule", COLUMN_TEXT},
                                     {"What was in the way", COLUMN_TEXT},
                                     {"Reason", COLUMN_TEXT},
                                     {"Overridden by", COLUMN_TEXT},
                                     {0}};
    const Inspection *inspection = record->inspection;

    if (inspection->departures->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Departures from policy");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->departures->len; i++) {
        const Obstacle *departure = inspection->departures->pdata[i];
        table_text(table, term_label(&rule_terms, departure->rule));
        table_text(table, departure->cause);
        table_text(table, departure->entry->says.override);
        table_take(table, words_for_entry(inspection, departure->entry));
    }
}
