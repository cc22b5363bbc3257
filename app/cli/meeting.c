/* The commands of the meeting. */
#include "cli/listing.h"

#include "inspection/agenda.h"
#include "project/meeting.h"
#include "project/rework.h"

#define CLASSES FINDING " [--class CLASS] [--type TYPE] [--origin ORIGIN]"

static void add_item(Table *table, const AgendaItem *item)
{
    const Note *note = item->note;
    const Place place = note->finding.place;

    table_text(table, note->id);
    table_number(table, item->group ? (int)item->group : UNSET);
    table_text(table, place.path);
    table_number(table, place.first ? place.first : UNSET);
    table_text(table, term_name(&note_kind_terms, note->kind));
    table_text(table, term_name(&severity_terms, note->finding.severity));
    table_text(table, note->parked ? "parked" : term_name(&note_state_terms, note->state));
    table_text(table, note->defect ? note->defect->label : NULL);
    table_text(table, note->finding.text);
}

static gboolean print_agenda(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},    {"group", COLUMN_NUMBER},
                                     {"path", COLUMN_TEXT},  {"line", COLUMN_NUMBER},
                                     {"kind", COLUMN_TEXT},  {"severity", COLUMN_TEXT},
                                     {"state", COLUMN_TEXT}, {"defect", COLUMN_TEXT},
                                     {"text", COLUMN_TEXT},  {0}};
    g_autoptr(Record) record = project_show(project, request, error);
    g_autoptr(GArray) agenda = record ? agenda_of(record->inspection) : NULL;
    g_autoptr(Table) table = table_new(columns);

    if (!agenda)
        return FALSE;
    if (agenda->len == 0 && is_format(request, "table")) {
        tell("There are no notes for the meeting that you may see. Notes count once submitted.");
        return TRUE;
    }
    for (guint i = 0; i < agenda->len; i++)
        add_item(table, &g_array_index(agenda, AgendaItem, i));
    return write_table(table, request, out);
}

// clang-format off
static const Command commands[] = {
    {"agenda", "ID" LISTING,
     "List the notes in the meeting's order; likely duplicates share a group",
     "3f2a", .printer = print_agenda},
    {"meeting start", "ID [--absent PERSON]... [--reader PERSON] [--scribe PERSON]",
     "Start a meeting, with any stand-ins (moderator)",
     "3f2a --absent inspector@example.org", .use_case = project_start_meeting},
    {"meeting end", "ID [--minutes N] [--place PLACE]",
     "End or adjourn the meeting, by the clock unless its length is given (moderator)",
     "3f2a --minutes 50", .use_case = project_end_meeting},
    {"defect accept", "ID NOTE... " REWORDING " " CLASSES,
     "Make one defect of the notes (scribe)",
     "3f2a 7b0d e41c --type logic", .use_case = project_log_defect},
    {"defect log", "ID PLACE TEXT --severity SEVERITY " CLASSES,
     "Log a defect that the meeting found (scribe)",
     "3f2a src/frame.c:57 \"The sum is not reset\" --severity major",
     .use_case = project_log_defect},
    {"defect amend", "ID LABEL [NOTE...] " REWORDING " " CLASSES,
     "Change a defect, or merge more notes into it (scribe)",
     "3f2a D2 --severity minor", .use_case = project_amend_defect},
    {"defect withdraw", "ID LABEL",
     "Undo a defect, and free its notes (scribe)",
     "3f2a D2", .use_case = project_withdraw_defect},
    {"note reject", "ID NOTE --reason REASON",
     "Reject a note, or answer a question (scribe)",
     "3f2a 7b0d --reason \"The caller checks it\"", .use_case = project_reject_note},
    {"note park", "ID NOTE",
     "Put a note off until the rest are done (scribe)",
     "3f2a 7b0d", .use_case = project_park_note},
    {"note restore", "ID NOTE",
     "Undo a note's rejection, parking or merge (scribe)",
     "3f2a 7b0d", .use_case = project_restore_note},
    {"verdict", "ID VERDICT [--verifier PERSON]",
     "Give or change the verdict (moderator)",
     "3f2a rework", .use_case = project_verdict},
    {0},
};

static const Field fields[] = {
    {"NOTE...", AT(notes), "notes' ids, or their first characters", NULL},
    {"VERDICT", AT(verdict), NULL, &verdict_terms},
    {"--class", AT(defect_class), NULL, &axis_terms[AXIS_CLASS]},
    {"--type", AT(defect_type), NULL, &axis_terms[AXIS_TYPE]},
    {"--origin", AT(defect_origin), NULL, &axis_terms[AXIS_ORIGIN]},
    {"--absent", AT(absent), "a participant who is not there", NULL},
    {"--reader", AT(reader), "who reads at this meeting only; anyone", NULL},
    {"--scribe", AT(scribe), "who scribes at this meeting only; anyone", NULL},
    {"--verifier", AT(verifier), "a participant who verifies the fixes, besides the moderator", NULL},
    {0},
};
// clang-format on

const CommandGroup meeting_commands = {"The meeting", commands, fields};
