#include "report/sections.h"

#include "inspection/wording.h"
#include "report/findings.h"
#include "report/json.h"
#include "report/sheets.h"

char *words_for_entry(const Inspection *inspection, const Entry *entry)
{
    g_autofree char *actor = inspection_name_of(inspection, entry->says.actor);
    g_autofree char *time = words_for_time(entry->says.time);

    if (!entry->says.entered_by)
        return g_strdup_printf("%s%s, %s", actor,
                               entry->says.proof == PROOF_SIGNED ? " (signed)" : "", time);
    g_autofree char *typist = inspection_name_of(inspection, entry->says.entered_by);
    return g_strdup_printf("%s (entered%s by %s), %s", actor,
                           entry->says.proof == PROOF_RELAYED ? " and signed" : "", typist, time);
}

static char *words_for_foot(const Record *record)
{
    const Inspection *inspection = record->inspection;
    const Entry *close = inspection->entered[PHASE_CLOSED];

    return close ? g_strdup_printf("Inspection %.*s · Closing hash %s", SHORT_ID,
                                   inspection->plan->id, close->id)
                 : g_strdup_printf("Inspection %.*s · %s on %s", SHORT_ID, inspection->plan->id,
                                   inspection->phase == PHASE_CANCELLED ? "Cancelled, as"
                                                                        : "Unfinished",
                                   record->day);
}

Document *document_about(const Record *record)
{
    const Inspection *inspection = record->inspection;
    Document *document = document_new(
        inspection->title,
        g_strdup_printf("%s %.*s · %s", term_label(&kind_terms, inspection->kind), SHORT_ID,
                        inspection->plan->id, term_label(&phase_terms, inspection->phase)));

    document->day = g_strdup(record->day);
    document->foot = words_for_foot(record);
    if (inspection->practice)
        document_add(document, BLOCK_NOTICE, "This is practice. It is never shared or counted.");
    return document;
}

static void add_caveats(Document *document, const Record *record, Detail detail)
{
    const Inspection *inspection = record->inspection;

    if (detail == DETAIL_FULL && inspection->phase < PHASE_CLOSED)
        document_add(document, BLOCK_NOTICE,
                     "This inspection is unfinished: it is in the %s phase.",
                     term_name(&phase_terms, inspection->phase));
    if (detail == DETAIL_FULL && inspection->phase == PHASE_CANCELLED)
        document_add(document, BLOCK_NOTICE, "This inspection is unfinished: it was cancelled.");
    if (detail >= DETAIL_FINDINGS && inspection->kind == KIND_FORMAL &&
        inspection->phase == PHASE_PREPARATION)
        document_add(
            document, BLOCK_NOTICE,
            detail == DETAIL_FULL
                ? "Notes are private until the meeting, so this report has none."
                : "Until the meeting, others' notes are shown only to those who have submitted.");
}

Document *report_compose(const Record *record, Detail detail)
{
    static void (*const sections[])(Document *, const Record *) = {
        [TOPIC_OUTCOME] = add_outcome,     [TOPIC_CRITERIA] = add_criteria,
        [TOPIC_TEAM] = add_participants,   [TOPIC_SCOPE] = add_scope,
        [TOPIC_DOCUMENTS] = add_documents, [TOPIC_MEETINGS] = add_meetings,
    };
    const gboolean full = detail == DETAIL_FULL;
    Document *document = document_about(record);

    add_caveats(document, record, detail);
    add_headlines(document, record);
    if (full)
        add_answer(document, record);
    for (Topic topic = TOPIC_OUTCOME; topic <= TOPIC_MEETINGS; topic++) {
        document->topic = topic;
        sections[topic](document, record);
    }
    document->topic = TOPIC_TESTS;
    add_tests(document, record, full);
    document->topic = TOPIC_REST;
    (full ? add_effort_and_charts : add_figures)(document, record);
    if (detail >= DETAIL_FINDINGS) {
        add_defects(document, record, full);
        add_corrections(document, record);
        add_escapes(document, record, full);
        add_notes(document, record);
        add_checklist(document, record);
    }
    if (full) {
        add_functions(document, record);
        add_estimate(document, record);
    }
    add_revisions(document, record);
    add_departures(document, record);
    add_afterwords(document, record, detail >= DETAIL_FINDINGS);
    if (full) {
        add_journal(document, record);
        add_signatures(document, record);
    }
    return document;
}

Document *report_for(const Record *record, Format format)
{
    if (format <= FORMAT_TEXT)
        return report_compose(record, DETAIL_FULL);
    Document *document = document_about(record);
    if (format == FORMAT_JSON)
        document->data = json_of_record(record);
    else
        document_add_sheets(document, record);
    return document;
}
