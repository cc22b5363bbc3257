/* The sections that list defects, stray edits, escapes, notes and answers. */
#include "report/findings.h"

#include "inspection/dates.h"
#include "inspection/judge.h"
#include "inspection/phases.h"
#include "inspection/wording.h"
#include "report/sections.h"

static void add_event(Table *facts, const Inspection *inspection, const Entry *entry)
{
    static const char *const labels[N_ACTS] = {
        [ACT_FIX] = "Fixed",      [ACT_VERIFY] = "Verified", [ACT_REOPEN] = "Reopened",
        [ACT_DEFER] = "Deferred", [ACT_WAIVE] = "Waived",
    };
    g_autofree char *by = words_for_entry(inspection, entry);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *summary = entry_text(entry, "summary");
    const char *rebased =
        entry_text(entry, "commit")
            ? json_string_value(json_object_get(inspection->rebased, entry_text(entry, "commit")))
            : NULL;
    const gboolean undone = json_is_true(json_object_get(entry->says.data, "undo"));

    if (entry_text(entry, "commit"))
        g_string_append_printf(text, "Commit %.*s “%s” · ", SHORT_ID, entry_text(entry, "commit"),
                               summary ? summary : "");
    if (entry_text(entry, "files"))
        g_string_append_printf(text, "Changes %s · ", entry_text(entry, "files"));
    if (rebased)
        g_string_append_printf(text, "Rebased as %.*s · ", SHORT_ID, rebased);
    if (entry_text(entry, "reason"))
        g_string_append_printf(text, "%s · ", entry_text(entry, "reason"));
    if (entry_text(entry, "ticket"))
        g_string_append_printf(text, "Ticket %s · ", entry_text(entry, "ticket"));
    facts_add(facts, undone ? "Unverified" : labels[act_of_entry(entry)], "%s%s", text->str, by);
}

static void add_provenance(Table *facts, const Defect *defect)
{
    const char *ticket = defect_carried(defect, "ticket");

    facts_add(facts, "Found in", "Inspection %.*s as %s, where it is counted", SHORT_ID,
              defect_carried(defect, "inspection"), defect_carried(defect, "label"));
    facts_add(facts, "Deferred", "%s · %s%s%sInspection %.*s", defect_carried(defect, "reason"),
              ticket ? "Ticket " : "", ticket ? ticket : "", ticket ? " · " : "", SHORT_ID,
              defect_carried(defect, "from"));
}

void report_defect_facts(const Inspection *inspection, const Defect *defect, Table *facts)
{
    g_autofree char *place = place_format(defect->finding.place);
    g_autoptr(GPtrArray) finders = defect_finders(defect);
    const char *nowhere = defect->carried ? "None in this text" : "None: something is missing";
    g_autoptr(GString) classes = g_string_new(NULL);

    facts_add(facts, "Place", "%s", defect->finding.place.path ? place : nowhere);
    for (Axis axis = 0; axis < N_AXES; axis++) {
        if (defect->axes[axis] != UNSET)
            g_string_append_printf(classes, "%s%s: %s", classes->len ? "; " : "",
                                   axis_terms[axis].noun,
                                   term_name(&axis_terms[axis], defect->axes[axis]));
    }
    if (classes->len > 0)
        facts_add(facts, "Classified", "%s", classes->str);
    if (defect->finding.question != UNSET)
        facts_add(
            facts, "Checklist", "%d. %s", defect->finding.question,
            ((const Question *)inspection->questions->pdata[defect->finding.question - 1])->text);
    for (guint i = 0; i < finders->len; i++)
        finders->pdata[i] = ((const Participant *)finders->pdata[i])->name;
    g_autofree char *names = words_for_list(finders);
    if (defect->carried)
        add_provenance(facts, defect);
    else
        facts_add(facts, "Found by", "%s", *names ? names : "The meeting");
    for (guint i = 0; i < defect->history->len; i++)
        add_event(facts, inspection, defect->history->pdata[i]);
}

static void add_standing(Table *facts, const Record *record, const Defect *defect)
{
    const Place place = defect->finding.place;
    g_auto(Debt) debt = defect_debt(record->inspection, defect, record->day);
    g_autofree char *now = record->later && place.path
                               ? whereabouts_describe(record_locate_now(record, place), place)
                               : NULL;

    if (debt.with)
        facts_add(facts, "With", "%s%s%s%s", debt.with->name, debt.due ? ", by " : "",
                  debt.due ? debt.due : "", debt.overdue ? ": overdue" : "");
    if (now)
        facts_add(facts, "Now", "%s, in commit %.*s", now, SHORT_ID, record->revision);
}

static void add_reworked_code(Document *document, const RecordFile *file, Whereabouts now)
{
    g_autoptr(GArray) hunks = record_file_changes(file, now.source);

    if (now.source)
        document_add_code(document, "After rework", now.source, now.place, hunks);
}

static void add_defect_code(Document *document, const Record *record, const Defect *defect)
{
    const Place place = defect->finding.place;
    const RecordFile *file = record_file(record, place.path);

    if (!file || place.first == 0)
        return;
    document_add_code(document, "As inspected", file->frozen, place, NULL);
    if (defect_has_fix(defect) && defect->fix_frozen)
        add_reworked_code(document, file, record_file_locate(file, place));
}

static void add_strays(Document *document, const Record *record, gboolean with_code)
{
    g_autoptr(GArray) strays = record_strays(record);

    if (strays->len > 0)
        document_add(document, BLOCK_HEADING, "Edits that belong to no defect");
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        const RecordFile *file = record_file(record, stray->before.path);
        g_autofree char *place = place_format(stray_place(stray));
        g_autofree char *text = stray_describe(stray);

        document_add(document, BLOCK_PARAGRAPH, "%s: %s", place, text);
        /* After a rebase, the rest of a file may hold months of other work. */
        if (!with_code || !stray->in_scope)
            continue;
        if (stray->removed > 0)
            document_add_code(document, "As inspected", file->frozen, stray->before, NULL);
        if (stray->added > 0)
            add_reworked_code(document, file, stray->after);
    }
}

void report_escape_facts(const Inspection *inspection, const Escape *escape, Table *facts)
{
    const Entry *entry = escape->entry;
    g_autofree char *place = place_format(escape->finding.place);
    g_autofree char *by = words_for_entry(inspection, entry);

    facts_add(facts, "Place", "%s",
              escape->finding.place.path ? place : "None: something is missing");
    if (entry_text(entry, "found_at") && entry_text(entry, "commit"))
        facts_add(facts, "Found at", "%s, in commit %.*s", entry_text(entry, "found_at"), SHORT_ID,
                  entry_text(entry, "commit"));
    if (entry_text(entry, "ticket"))
        facts_add(facts, "Ticket", "%s", entry_text(entry, "ticket"));
    facts_add(facts, "Linked by", "%s", by);
}

void add_escapes(Document *document, const Record *record, gboolean with_code)
{
    const GPtrArray *escapes = record->inspection->escapes;

    if (escapes->len > 0)
        document_add(document, BLOCK_HEADING, "Escaped defects, linked after the close");
    for (guint i = 0; i < escapes->len; i++) {
        const Escape *escape = escapes->pdata[i];
        const Place place = escape->finding.place;

        document_add(document, BLOCK_SUBHEADING, "E%u · %s · Escaped", i + 1,
                     term_label(&severity_terms, escape->finding.severity))
            ->tone = TONE_BAD;
        document_add(document, BLOCK_PARAGRAPH, "%s", escape->finding.text);
        report_escape_facts(record->inspection, escape, document_add_facts(document));
        if (with_code && place.first > 0)
            document_add_code(document, "As inspected", record_file(record, place.path)->frozen,
                              place, NULL);
    }
}

void add_defects(Document *document, const Record *record, gboolean with_code)
{
    static const Tone tones[] = {[DEFECT_OPEN] = TONE_BAD,
                                 [DEFECT_FIXED] = TONE_PENDING,
                                 [DEFECT_VERIFIED] = TONE_GOOD,
                                 [DEFECT_DEFERRED] = TONE_PENDING,
                                 [DEFECT_WAIVED] = TONE_PLAIN};
    const Inspection *inspection = record->inspection;

    if (inspection->defects->len > 0)
        document_add(document, BLOCK_HEADING, "Defects");
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const char *doubt = record_doubt_fix(record, defect);

        Block *heading = document_add(document, BLOCK_SUBHEADING, "%s · %s · %s", defect->label,
                                      term_label(&severity_terms, defect->finding.severity),
                                      term_label(&defect_state_terms, defect->state));
        heading->tone = tones[defect->state];
        document_add(document, BLOCK_PARAGRAPH, "%s", defect->finding.text);
        Table *facts = document_add_facts(document);
        report_defect_facts(inspection, defect, facts);
        if (with_code)
            add_standing(facts, record, defect);
        if (doubt)
            document_add(document, BLOCK_NOTICE, "%s", doubt);
        if (with_code)
            add_defect_code(document, record, defect);
    }
    add_strays(document, record, with_code);
}

void add_notes(Document *document, const Record *record)
{
    static const Column columns[] = {{"Note", COLUMN_TEXT},
                                     {"Place", COLUMN_TEXT},
                                     {"By", COLUMN_TEXT},
                                     {"Kind", COLUMN_TEXT},
                                     {"Outcome", COLUMN_TEXT},
                                     {"Text", COLUMN_TEXT},
                                     {0}};
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(record->inspection);

    if (notes->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Notes");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];

        table_take(table, g_strndup(note->id, SHORT_ID));
        table_take(table, place_format(note->finding.place));
        table_text(table, note->by->name);
        table_text(table, note_kind_label(note));
        table_text(table, note_outcome(note));
        table_take(table, g_strconcat(note->finding.text, note->reason ? "\n— Reply: " : NULL,
                                      note->reason, NULL));
    }
}

void add_checklist(Document *document, const Record *record)
{
    static const Column columns[] = {{"#", COLUMN_NUMBER},      {"Yes", COLUMN_NUMBER},
                                     {"No", COLUMN_NUMBER},     {"N/A", COLUMN_NUMBER},
                                     {"Question", COLUMN_TEXT}, {0}};
    const Inspection *inspection = record->inspection;
    g_autofree char *titles = words_for_list(inspection->checklists);

    if (inspection->questions->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Checklist: %s", titles);
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->questions->len; i++) {
        table_number(table, (int)i + 1);
        for (Answer answer = ANSWER_YES; answer <= ANSWER_NOT_APPLICABLE; answer++) {
            const int count = inspection_count_answers(inspection, i, answer);
            table_number(table, count ? count : UNSET);
        }
        table_text(table, ((const Question *)inspection->questions->pdata[i])->text);
    }
}
