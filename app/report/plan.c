/* The sections that say what was to be inspected, by whom, against what, and when. */
#include "report/sections.h"

#include "inspection/guide.h"
#include "inspection/invitation.h"
#include "inspection/revision.h"
#include "inspection/wording.h"

static char *words_for_preparation(const Inspection *inspection, const Participant *participant)
{
    g_autofree char *time = words_for_minutes(participant->minutes);

    if (participant->absence && !participant->submitted)
        return g_strdup("Absent");
    if (participant->submitted)
        return g_strdup_printf("Submitted, %s%s", participant->minutes == UNSET ? "time " : "",
                               time);
    return g_strdup(inspection_must_prepare(inspection, participant) ? "Not submitted"
                                                                     : "Not required");
}

void add_participants(Document *document, const Record *record)
{
    static const Column columns[] = {
        {"Person", COLUMN_TEXT}, {"Roles", COLUMN_TEXT}, {"Preparation", COLUMN_TEXT}, {0}};
    const Inspection *inspection = record->inspection;

    document_add(document, BLOCK_HEADING, "Participants");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        g_autofree char *roles = terms_join(&role_terms, participant->roles, ", ");

        table_text(table, participant->person);
        table_take(table,
                   *roles ? g_strconcat(roles, participant->optional ? " (optional)" : NULL, NULL)
                          : g_strdup("no role now"));
        table_take(table, words_for_preparation(inspection, participant));
    }
}

void add_scope(Document *document, const Record *record)
{
    static const Column columns[] = {{"Place", COLUMN_TEXT},
                                     {"Function", COLUMN_TEXT},
                                     {"Code lines", COLUMN_NUMBER},
                                     {"Complexity", COLUMN_NUMBER},
                                     {0}};
    const Inspection *inspection = record->inspection;
    g_autofree char *forecast =
        guide_forecast(&inspection->policy, inspection->kind, inspection->code_lines);

    document_add(document, BLOCK_HEADING, "Scope");
    if (inspection->phase <= PHASE_PREPARATION)
        document_add(document, BLOCK_PARAGRAPH, "%s.", forecast);
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->scope->len; i++) {
        const ScopeItem *item = inspection->scope->pdata[i];

        table_take(table, place_format(item->place));
        table_text(table, item->function);
        table_number(table, item->code_lines);
        if (item->complexity == UNSET)
            table_text(table, "not measured");
        else
            table_number(table, item->complexity);
    }
}

static char *words_for_attendance(const Inspection *inspection, const Meeting *meeting)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < json_array_size(meeting->absent); i++)
        g_ptr_array_add(
            names,
            inspection_name_of(inspection, json_string_value(json_array_get(meeting->absent, i))));
    g_autofree char *absent = words_for_list(names);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%d present", meeting->attendees);
    for (guint i = 0; i < meeting->present->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : ": ",
                               ((const Participant *)meeting->present->pdata[i])->name);
    g_string_append_printf(text, "%s%s", *absent ? "; absent: " : "", absent);
    for (Role role = ROLE_READER; role <= ROLE_SCRIBE; role++) {
        if (meeting->stand_ins[role].person)
            g_string_append_printf(text, "; %s stood in as %s",
                                   meeting->stand_ins[role].person->name,
                                   term_name(&role_terms, role));
    }
    if (meeting->adjourned.path) {
        g_autofree char *place = place_format(meeting->adjourned);
        g_string_append_printf(text, "; ended at %s", place);
    }
    return g_string_free(text, FALSE);
}

void add_meetings(Document *document, const Record *record)
{
    static const Column columns[] = {{"Meeting", COLUMN_TEXT},
                                     {"When", COLUMN_TEXT},
                                     {"Length", COLUMN_TEXT},
                                     {"Details", COLUMN_TEXT},
                                     {0}};
    const Inspection *inspection = record->inspection;

    if (inspection->bookings->len + inspection->meetings->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Meetings");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->bookings->len; i++) {
        const Booking *booking = inspection->bookings->pdata[i];
        table_take(table,
                   g_strdup_printf("Booking %u%s", i + 1, booking->overview ? " (overview)" : ""));
        table_take(table, words_for_time(booking->at));
        table_take(table, words_for_minutes(booking->minutes));
        table_text(table, booking_stands(inspection, (int)i + 1) ? booking->venue : "Called off");
    }
    for (guint i = 0; i < inspection->meetings->len; i++) {
        const Meeting *meeting = inspection->meetings->pdata[i];
        table_text(table, meeting == inspection_running_meeting(inspection) ? "Running" : "Held");
        table_take(table, words_for_time(meeting->start->says.time));
        table_take(table, words_for_minutes(meeting->minutes));
        table_take(table, words_for_attendance(inspection, meeting));
    }
}

void add_criteria(Document *document, const Record *record)
{
    static const Column columns[] = {
        {"#", COLUMN_NUMBER}, {"Met", COLUMN_TEXT}, {"Criterion", COLUMN_TEXT}, {0}};
    const GPtrArray *criteria = record->inspection->criteria;

    if (criteria->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Entry criteria");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < criteria->len; i++) {
        const Criterion *criterion = criteria->pdata[i];
        table_number(table, (int)i + 1);
        table_text(table, criterion->answer == UNSET
                              ? "Not ticked"
                              : term_label(&answer_terms, criterion->answer));
        table_text(table, criterion->text);
    }
}

void add_documents(Document *document, const Record *record)
{
    static const Column columns[] = {
        {"Document", COLUMN_TEXT}, {"Bytes", COLUMN_NUMBER}, {"Attached by", COLUMN_TEXT}, {0}};
    const Inspection *inspection = record->inspection;

    if (inspection->attachments->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Documents");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->attachments->len; i++) {
        const Attachment *attachment = inspection->attachments->pdata[i];
        table_text(table, attachment->name);
        table_number(table, attachment->size);
        table_take(table, words_for_entry(inspection, attachment->entry));
    }
}

void add_revisions(Document *document, const Record *record)
{
    static const Column columns[] = {{"Change", COLUMN_TEXT}, {"By", COLUMN_TEXT}, {0}};
    const Inspection *inspection = record->inspection;

    if (inspection->revisions->len == 0)
        return;
    document_add(document, BLOCK_HEADING, "Changes to the plan");
    Table *table = document_add_table(document, columns);
    for (guint i = 0; i < inspection->revisions->len; i++) {
        table_take(table, words_for_revision(inspection, inspection->revisions->pdata[i]));
        table_take(table, words_for_entry(inspection, inspection->revisions->pdata[i]));
    }
}
