#include "report/sheets.h"

#include "inspection/dates.h"
#include "inspection/person.h"
#include "inspection/statistics.h"

#include <math.h>

// clang-format off
#define TEXT(name) {name, COLUMN_TEXT}
#define NUMBER(name) {name, COLUMN_NUMBER}
#define PLACE(prefix) TEXT(prefix "path"), NUMBER(prefix "line"), NUMBER(prefix "end_line")

const Column defect_columns[] = {
    TEXT("label"), TEXT("state"), TEXT("severity"), TEXT("text"), PLACE(""), TEXT("function"),
    TEXT("class"), TEXT("type"), TEXT("origin"), NUMBER("question"), TEXT("finders"),
    {"logged", COLUMN_TIME}, TEXT("with"), {"due", COLUMN_DAY}, {"overdue", COLUMN_FLAG},
    TEXT("commit"), {"fixed", COLUMN_TIME}, TEXT("settled_by"), {"settled", COLUMN_TIME},
    TEXT("reason"), TEXT("ticket"), TEXT("fate"), PLACE("now_"), TEXT("title"), TEXT("inspection"), {0},
};

const Column inspection_columns[] = {
    TEXT("title"), TEXT("kind"), TEXT("phase"), TEXT("verdict"), {"planned", COLUMN_TIME},
    {"held", COLUMN_DAY}, {"closed", COLUMN_TIME}, NUMBER("lines"), NUMBER("defects"),
    NUMBER("majors"), NUMBER("unsettled"), NUMBER("escapes"), NUMBER("defects_per_thousand_lines"),
    NUMBER("preparation_minutes"), NUMBER("preparation_pace"), NUMBER("meeting_person_minutes"),
    NUMBER("meeting_pace"), NUMBER("rework_minutes"), NUMBER("estimated_left"), NUMBER("departures"),
    TEXT("commit"), TEXT("id"), TEXT("closing_hash"), {0},
};

static const Column note_columns[] = {
    TEXT("id"), TEXT("kind"), TEXT("state"), TEXT("severity"), TEXT("text"), PLACE(""), TEXT("by"),
    {"time", COLUMN_TIME}, TEXT("defect"), TEXT("reason"), {0},
};
static const Column participant_columns[] = {
    TEXT("name"), TEXT("email"), TEXT("roles"), {"submitted", COLUMN_TIME}, NUMBER("minutes"), {0},
};
static const Column meeting_columns[] = {
    {"started", COLUMN_TIME}, NUMBER("minutes"), NUMBER("attendees"), TEXT("present"), {0},
};
static const Column question_columns[] = {
    NUMBER("number"), TEXT("text"), NUMBER("yes"), NUMBER("no"), NUMBER("na"), {0},
};
static const Column departure_columns[] = {
    TEXT("rule"), TEXT("cause"), TEXT("reason"), TEXT("by"), {"time", COLUMN_TIME}, {0},
};
// clang-format on

static void add_place(Table *sheet, Place place)
{
    table_text(sheet, place.path);
    table_number(sheet, place.first ? place.first : UNSET);
    table_number(sheet, place.first ? place.last : UNSET);
}

static void add_time(Table *sheet, const Entry *entry)
{
    table_text(sheet, entry ? entry->says.time : NULL);
}

static void add_actor_and_time(Table *sheet, const Entry *entry)
{
    table_take(sheet, entry ? person_email(entry->says.actor) : NULL);
    add_time(sheet, entry);
}

static void add_people(Table *sheet, const GPtrArray *participants)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < participants->len; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "",
                               ((const Participant *)participants->pdata[i])->email);
    table_text(sheet, list->len ? list->str : NULL);
}

/* Who verified, deferred or waived it, when and why. */
static void add_settlement(Table *sheet, const Defect *defect)
{
    const GPtrArray *history = defect->history;
    const gboolean settled = !(BIT(defect->state) & DEFECTS_UNSETTLED);
    const Entry *last = settled && history->len ? history->pdata[history->len - 1] : NULL;

    add_actor_and_time(sheet, last);
    table_text(sheet, defect->state == DEFECT_DEFERRED ? defect_deferral(defect, "reason")
                                                       : entry_text(last, "reason"));
    table_text(sheet, defect_deferral(defect, "ticket"));
}

void sheet_add_defect(Table *sheet, const Record *record, const Defect *defect)
{
    const Finding *finding = &defect->finding;
    const RecordFile *file = record_file(record, finding->place.path);
    const Function *function = file ? function_holding(file->frozen, finding->place) : NULL;
    const Whereabouts now = record_locate_now(record, finding->place);
    g_autoptr(GPtrArray) finders = defect_finders(defect);
    g_auto(Debt) debt = defect_debt(record->inspection, defect, record->day);

    table_text(sheet, defect->label);
    table_text(sheet, term_name(&defect_state_terms, defect->state));
    table_text(sheet, term_name(&severity_terms, finding->severity));
    table_text(sheet, finding->text);
    add_place(sheet, finding->place);
    table_text(sheet, function ? function->name : NULL);
    for (Axis axis = 0; axis < N_AXES; axis++)
        table_text(sheet, term_name(&axis_terms[axis], defect->axes[axis]));
    table_number(sheet, finding->question);
    add_people(sheet, finders);
    add_time(sheet, defect->entry);
    table_text(sheet, debt.with ? debt.with->person : NULL);
    table_text(sheet, debt.due);
    table_flag(sheet, debt.overdue);
    table_text(sheet, entry_text(defect->fix, "commit"));
    add_time(sheet, defect->fix);
    add_settlement(sheet, defect);
    table_text(sheet, file ? term_name(&fate_terms, now.fate) : NULL);
    add_place(sheet, now.place);
    table_text(sheet, record->inspection->title);
    table_text(sheet, record->inspection->plan->id);
}

void sheet_add_inspection(Table *sheet, const Inspection *inspection)
{
    const Statistics figures = statistics_of(inspection);
    const Entry *close = inspection->entered[PHASE_CLOSED];
    const gboolean counted = !isnan(figures.density);

    table_text(sheet, inspection->title);
    table_text(sheet, term_name(&kind_terms, inspection->kind));
    table_text(sheet, term_name(&phase_terms, inspection->phase));
    table_text(sheet, term_name(&verdict_terms, inspection->verdict));
    add_time(sheet, inspection->plan);
    table_take(sheet, inspection_day_held(inspection));
    add_time(sheet, close);
    table_number(sheet, figures.lines);
    table_number(sheet, counted ? figures.defects : UNSET);
    table_number(sheet, counted ? figures.majors : UNSET);
    table_number(sheet, inspection_count_defects(inspection, DEFECTS_UNSETTLED));
    table_number(sheet, (int)inspection->escapes->len);
    table_figure(sheet, figures.density, 1);
    table_number(sheet, figures.preparation_minutes);
    table_figure(sheet, figures.preparation_pace, 0);
    table_number(sheet, figures.meeting_person_minutes);
    table_figure(sheet, figures.meeting_pace, 0);
    table_number(sheet, figures.rework_minutes);
    table_figure(sheet, figures.estimated_left, 1);
    table_number(sheet, (int)inspection->departures->len);
    table_text(sheet, inspection->commit);
    table_text(sheet, inspection->plan->id);
    table_text(sheet, close ? close->id : NULL);
}

static void add_notes(Table *sheet, const Inspection *inspection)
{
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);

    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];

        table_text(sheet, note->id);
        table_text(sheet, term_name(&note_kind_terms, note->kind));
        table_text(sheet, term_name(&note_state_terms, note->state));
        table_text(sheet, term_name(&severity_terms, note->finding.severity));
        table_text(sheet, note->finding.text);
        add_place(sheet, note->finding.place);
        add_actor_and_time(sheet, note->entry);
        table_text(sheet, note->defect ? note->defect->label : NULL);
        table_text(sheet, note->reason);
    }
}

static void add_participants(Table *sheet, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];

        table_text(sheet, participant->name);
        table_text(sheet, participant->email);
        table_take(sheet, terms_join(&role_terms, participant->roles, ", "));
        add_time(sheet, participant->submitted);
        table_number(sheet, participant->minutes);
    }
}

static void add_meetings(Table *sheet, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->meetings->len; i++) {
        const Meeting *meeting = inspection->meetings->pdata[i];

        add_time(sheet, meeting->start);
        table_number(sheet, meeting->minutes);
        table_number(sheet, meeting->attendees);
        add_people(sheet, meeting->present);
    }
}

static void add_questions(Table *sheet, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->questions->len; i++) {
        table_number(sheet, (int)i + 1);
        table_text(sheet, ((const Question *)inspection->questions->pdata[i])->text);
        for (Answer answer = ANSWER_YES; answer <= ANSWER_NOT_APPLICABLE; answer++)
            table_number(sheet, inspection_count_answers(inspection, i, answer));
    }
}

static void add_departures(Table *sheet, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->departures->len; i++) {
        const Obstacle *departure = inspection->departures->pdata[i];

        table_text(sheet, term_name(&rule_terms, departure->rule));
        table_text(sheet, departure->cause);
        table_text(sheet, departure->entry->says.override);
        add_actor_and_time(sheet, departure->entry);
    }
}

void document_add_sheets(Document *document, const Record *record)
{
    const Inspection *inspection = record->inspection;
    Table *defects = document_add_sheet(document, "Defects", defect_columns);

    for (guint i = 0; i < inspection->defects->len; i++)
        sheet_add_defect(defects, record, inspection->defects->pdata[i]);
    sheet_add_inspection(document_add_sheet(document, "Inspection", inspection_columns),
                         inspection);
    add_participants(document_add_sheet(document, "Participants", participant_columns), inspection);
    add_meetings(document_add_sheet(document, "Meetings", meeting_columns), inspection);
    add_notes(document_add_sheet(document, "Notes", note_columns), inspection);
    add_questions(document_add_sheet(document, "Checklist", question_columns), inspection);
    sheet_add_functions(document_add_sheet(document, "Functions", function_columns), record);
    add_tests_sheet(document, inspection);
    add_departures(document_add_sheet(document, "Departures", departure_columns), inspection);
}
