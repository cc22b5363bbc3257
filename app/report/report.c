#include "report/sections.h"

#include "inspection/wording.h"
#include "report/findings.h"
#include "report/html.h"
#include "report/json.h"
#include "report/text.h"

static const Term formats[] = {[REPORT_HTML] = {"html", "htm"},
                               [REPORT_TEXT] = {"text", "txt"},
                               [REPORT_JSON] = {"json", "json"},
                               [REPORT_ICS] = {"ics", "ics"}};

const Terms report_format_terms = {"format", formats, G_N_ELEMENTS(formats)};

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

Document *report_compose(const Record *record, Detail detail)
{
    static void (*const sections[])(Document *, const Record *) = {
        [TOPIC_OUTCOME] = add_outcome,     [TOPIC_CRITERIA] = add_criteria,
        [TOPIC_TEAM] = add_participants,   [TOPIC_SCOPE] = add_scope,
        [TOPIC_DOCUMENTS] = add_documents, [TOPIC_MEETINGS] = add_meetings,
        [TOPIC_REST] = add_figures,
    };
    const Inspection *inspection = record->inspection;
    Document *document = document_new(
        inspection->title,
        g_strdup_printf("%s %.*s · %s", term_label(&kind_terms, inspection->kind), SHORT_ID,
                        inspection->plan->id, term_label(&phase_terms, inspection->phase)));

    if (inspection->practice)
        document_add(document, BLOCK_NOTICE, "This is practice. It is never shared or counted.");
    if (detail == DETAIL_FULL && inspection->phase < PHASE_CLOSED)
        document_add(document, BLOCK_NOTICE,
                     "This inspection is unfinished: it is in the %s phase.",
                     term_name(&phase_terms, inspection->phase));
    if (detail >= DETAIL_FINDINGS && inspection->kind == KIND_FORMAL &&
        inspection->phase == PHASE_PREPARATION)
        document_add(
            document, BLOCK_NOTICE,
            "Until the meeting, others' notes are shown only to those who have submitted.");
    add_headlines(document, record);
    for (Topic topic = TOPIC_OUTCOME; topic <= TOPIC_REST; topic++) {
        document->topic = topic;
        sections[topic](document, record);
    }
    if (detail >= DETAIL_FINDINGS) {
        add_defects(document, record, detail == DETAIL_FULL);
        add_escapes(document, record, detail == DETAIL_FULL);
        add_notes(document, record);
        add_checklist(document, record);
    }
    add_revisions(document, record);
    add_departures(document, record);
    add_afterwords(document, record, detail >= DETAIL_FINDINGS);
    if (detail == DETAIL_FULL)
        add_journal(document, record);
    return document;
}

void report_write(const Record *record, ReportFormat format, Detail detail, GString *out)
{
    static void (*const writers[])(const Document *, GString *) = {
        [REPORT_HTML] = html_write, [REPORT_TEXT] = text_write};

    if (format == REPORT_JSON) {
        json_write_record(record, out);
        return;
    }
    g_autoptr(Document) document = report_compose(record, detail);
    writers[format](document, out);
}
