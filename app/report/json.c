#include "report/json.h"

#include "inspection/calendar.h"
#include "inspection/dates.h"
#include "inspection/invitation.h"
#include "inspection/person.h"
#include "inspection/phases.h"
#include "inspection/reach.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/statistics.h"
#include "inspection/task.h"
#include "inspection/testing.h"
#include "report/sheets.h"

#include <math.h>

typedef json_t *(*Describe)(const Inspection *inspection, gconstpointer item, guint index);

static int append(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

void json_write(const json_t *value, size_t flags, GString *out)
{
    json_dump_callback(value, append, out, flags);
}

void json_write_file(const json_t *value, GString *out)
{
    json_write(value, JSON_INDENT(2) | JSON_REAL_PRECISION(12), out);
    g_string_append_c(out, '\n');
}

static json_t *count(int value)
{
    return value == UNSET ? json_null() : json_integer(value);
}

static json_t *figure(double value)
{
    return isnan(value) ? json_null() : json_real(round(value * 100) / 100);
}

/* People are named by address alone, as `participants` has it. NULL for nobody. */
static json_t *address(const char *person)
{
    g_autofree char *email = person ? person_email(person) : NULL;

    return email ? json_string(email) : NULL;
}

static json_t *list(const Inspection *inspection, const GPtrArray *items, Describe describe)
{
    json_t *array = json_array();

    for (guint i = 0; i < items->len; i++)
        json_array_append_new(array, describe(inspection, items->pdata[i], i));
    return array;
}

static json_t *with_place(json_t *object, Place place)
{
    json_object_update_new(object, json_pack("{ss? so so}", "path", place.path, "line",
                                             count(place.first ? place.first : UNSET), "end_line",
                                             count(place.first ? place.last : UNSET)));
    return object;
}

static json_t *with_finding(json_t *object, const Finding *finding)
{
    json_object_update_new(with_place(object, finding->place),
                           json_pack("{ss? ss so}", "severity",
                                     term_name(&severity_terms, finding->severity), "text",
                                     finding->text, "question", count(finding->question)));
    return object;
}

static json_t *describe_participant(const Inspection *inspection, gconstpointer item, guint index)
{
    const Participant *participant = item;
    json_t *roles = json_array();

    for (int role = 0; role < role_terms.count; role++) {
        if (participant->roles & BIT(role))
            json_array_append_new(roles, json_string(term_name(&role_terms, role)));
    }
    return json_pack("{ss ss so sb sb sb so}", "name", participant->name, "email",
                     participant->email, "roles", roles, "optional", participant->optional,
                     "absent", participant->absence != NULL, "submitted",
                     participant->submitted != NULL, "minutes", count(participant->minutes));
}

static json_t *describe_scope(const Inspection *inspection, gconstpointer item, guint index)
{
    const ScopeItem *scope = item;

    return with_place(json_pack("{ss? si so}", "function", scope->function, "code_lines",
                                scope->code_lines, "complexity", count(scope->complexity)),
                      scope->place);
}

static json_t *describe_booking(const Inspection *inspection, gconstpointer item, guint index)
{
    const Booking *booking = item;

    return json_pack("{ss si ss? sb sb}", "at", booking->at, "minutes", booking->minutes, "place",
                     booking->venue, "overview", booking->overview, "cancelled",
                     !booking_stands(inspection, (int)index + 1));
}

static json_t *describe_finder(const Inspection *inspection, gconstpointer item, guint index)
{
    return json_string(((const Participant *)item)->email);
}

static json_t *describe_meeting(const Inspection *inspection, gconstpointer item, guint index)
{
    const Meeting *meeting = item;
    json_t *absent = json_array();
    json_t *stand_ins = json_object();

    for (size_t i = 0; i < json_array_size(meeting->absent); i++)
        json_array_append_new(absent,
                              address(json_string_value(json_array_get(meeting->absent, i))));
    for (Role role = ROLE_READER; role <= ROLE_SCRIBE; role++) {
        if (meeting->stand_ins[role].person)
            json_object_set_new(stand_ins, term_name(&role_terms, role),
                                json_string(meeting->stand_ins[role].person->email));
    }
    return json_pack("{ss so si so so so so?}", "started", meeting->start->says.time, "minutes",
                     count(meeting->minutes), "attendees", meeting->attendees, "present",
                     list(inspection, meeting->present, describe_finder), "absent", absent,
                     "stand_ins", stand_ins, "adjourned",
                     meeting->adjourned.path ? with_place(json_object(), meeting->adjourned)
                                             : NULL);
}

static json_t *describe_attachment(const Inspection *inspection, gconstpointer item, guint index)
{
    const Attachment *attachment = item;

    return json_pack("{ss si ss}", "name", attachment->name, "size", attachment->size, "sha256",
                     attachment->hash);
}

static json_t *describe_criterion(const Inspection *inspection, gconstpointer item, guint index)
{
    const Criterion *criterion = item;

    return json_pack("{si ss ss?}", "number", (int)index + 1, "text", criterion->text, "answer",
                     term_name(&answer_terms, criterion->answer));
}

static json_t *describe_escape(const Inspection *inspection, gconstpointer item, guint index)
{
    const Escape *escape = item;

    return with_finding(json_pack("{so so ss ss? ss? ss?}", "label", json_sprintf("E%u", index + 1),
                                  "by", address(escape->entry->says.actor), "time",
                                  escape->entry->says.time, "ticket",
                                  entry_text(escape->entry, "ticket"), "found_at",
                                  entry_text(escape->entry, "found_at"), "commit",
                                  entry_text(escape->entry, "commit")),
                        &escape->finding);
}

static json_t *describe_question(const Inspection *inspection, gconstpointer item, guint index)
{
    json_t *answers = json_object();

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        const int answer = g_array_index(participant->answers, int, index);
        if (answer != UNSET)
            json_object_set_new(answers, participant->email,
                                json_string(term_name(&answer_terms, answer)));
    }
    return json_pack("{si ss so}", "number", (int)index + 1, "text", ((const Question *)item)->text,
                     "answers", answers);
}

static json_t *describe_note(const Inspection *inspection, gconstpointer item, guint index)
{
    const Note *note = item;

    return with_finding(json_pack("{ss ss ss ss sb ss? ss?}", "id", note->id, "by", note->by->email,
                                  "kind", term_name(&note_kind_terms, note->kind), "state",
                                  term_name(&note_state_terms, note->state), "parked", note->parked,
                                  "defect", note->defect ? note->defect->label : NULL, "reason",
                                  note->reason),
                        &note->finding);
}

static json_t *describe_entry(const Inspection *inspection, gconstpointer item, guint index)
{
    const Statement *says = &((const Entry *)item)->says;
    json_t *object =
        json_pack("{ss so so? ss sb}", "act", says->kind, "by", address(says->actor), "entered_by",
                  address(says->entered_by), "time", says->time, "signed",
                  says->proof == PROOF_SIGNED || says->proof == PROOF_RELAYED);

    json_object_update_missing(object, says->data);
    return object;
}

static json_t *describe_defect(const Inspection *inspection, gconstpointer item, guint index)
{
    const Defect *defect = item;
    g_autoptr(GPtrArray) finders = defect_finders(defect);
    json_t *object = with_finding(json_pack("{ss ss}", "label", defect->label, "state",
                                            term_name(&defect_state_terms, defect->state)),
                                  &defect->finding);

    for (int axis = 0; axis < N_AXES; axis++)
        json_object_set_new(object, axis_terms[axis].noun,
                            json_pack("s?", term_name(&axis_terms[axis], defect->axes[axis])));
    json_object_update_new(object, json_pack("{so ss? so}", "finders",
                                             list(inspection, finders, describe_finder), "commit",
                                             entry_text(defect->fix, "commit"), "history",
                                             list(inspection, defect->history, describe_entry)));
    json_object_set_new(object, "carried",
                        defect->carried ? json_pack("{ss ss ss ss?}", "inspection",
                                                    defect_carried(defect, "inspection"), "label",
                                                    defect_carried(defect, "label"), "reason",
                                                    defect_carried(defect, "reason"), "ticket",
                                                    defect_carried(defect, "ticket"))
                                        : json_null());
    return object;
}

static json_t *describe_aside(const Inspection *inspection, gconstpointer item, guint index)
{
    const Aside *aside = item;
    g_autofree char *words = words_for_aside(inspection, aside);

    return json_pack("{ss ss ss so ss ss ss sb sb so?}", "id", aside->entry->id, "kind",
                     term_name(&aside_terms, aside->kind), "act", aside->entry->says.kind, "by",
                     address(aside->entry->says.actor), "time", aside->entry->says.time, "text",
                     words, "reason", aside->reason, "waiting", aside_awaits(aside), "applied",
                     aside->applied, "settled",
                     aside->settled ? describe_entry(inspection, aside->settled, 0) : NULL);
}

/* What only this desktop knows, and so is in no report. */
static void add_reach(json_t *root, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->notes->len; i++)
        json_object_set_new(
            json_array_get(json_object_get(root, "notes"), i), "sharing",
            json_string(
                term_name(&reach_terms, note_reach(inspection, inspection->notes->pdata[i]))));
    for (guint i = 0; i < inspection->defects->len; i++)
        json_object_set_new(
            json_array_get(json_object_get(root, "defects"), i), "sharing",
            json_string(
                term_name(&reach_terms, defect_reach(inspection, inspection->defects->pdata[i]))));
    json_object_set_new(root, "unheard", list(inspection, inspection->unheard, describe_finder));
}

static json_t *describe_obstacle(const Inspection *inspection, gconstpointer item, guint index)
{
    const Obstacle *obstacle = item;
    const Statement *says = obstacle->entry ? &obstacle->entry->says : &(Statement){0};

    return json_pack("{ss ss ss* so* ss*}", "rule", term_name(&rule_terms, obstacle->rule), "cause",
                     obstacle->cause, "reason", says->override, "by", address(says->actor), "time",
                     says->time);
}

static json_t *describe_statistics(const Inspection *inspection)
{
    const Statistics figures = statistics_of(inspection);

    return json_pack(
        "{si si si so so so so so so so so so so so}", "lines", figures.lines, "defects",
        figures.defects, "majors", figures.majors, "defects_per_thousand_lines",
        figure(figures.density), "preparation_minutes", count(figures.preparation_minutes),
        "preparation_pace", figure(figures.preparation_pace), "meeting_minutes",
        count(figures.meeting_minutes), "meeting_person_minutes",
        count(figures.meeting_person_minutes), "meeting_pace", figure(figures.meeting_pace),
        "rework_minutes", count(figures.rework_minutes), "hours_per_major",
        figure(figures.hours_per_major), "reworked_percent", figure(figures.reworked_percent),
        "estimated_total", figure(figures.estimated_total), "estimated_left",
        figure(figures.estimated_left));
}

static json_t *describe_whereabouts(Whereabouts now)
{
    return with_place(json_pack("{ss}", "fate", term_name(&fate_terms, now.fate)), now.place);
}

/* What only the frozen texts can tell: where each defect went, and which edits belong to none. */
static void add_rework(json_t *root, const Record *record)
{
    const Inspection *inspection = record->inspection;
    g_autoptr(GArray) strays = record_strays(record);
    json_t *edits = json_array();

    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const Place place = defect->finding.place;
        const Whereabouts now = record_file_locate(record_file(record, place.path), place);
        json_t *reworked =
            inspection->reworked_commit && place.path ? describe_whereabouts(now) : NULL;
        g_auto(Debt) debt = defect_debt(inspection, defect, record->day);

        json_object_update_new(
            json_array_get(json_object_get(root, "defects"), i),
            json_pack("{ss? so? so? ss? ss? sb}", "doubt", record_doubt_fix(record, defect),
                      "reworked", reworked, "now",
                      place.path ? describe_whereabouts(record_locate_now(record, place)) : NULL,
                      "with", debt.with ? debt.with->email : NULL, "due", debt.due, "overdue",
                      debt.overdue));
    }
    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        json_array_append_new(
            edits,
            with_place(json_pack("{ss? si si sb ss?}", "function", stray->function, "removed",
                                 stray->removed, "added", stray->added, "in_scope", stray->in_scope,
                                 "came_with", stray->came_with ? stray->came_with->label : NULL),
                       stray_place(stray)));
    }
    json_object_set_new(root, "stray_edits", edits);
}

static json_t *describe_results(const Inspection *inspection, gconstpointer item, guint index)
{
    json_t *row = describe_entry(inspection, item, index);

    json_object_set_new(row, "functions", results_functions(inspection, item));
    return row;
}

static json_t *describe_targets(const Inspection *inspection)
{
    json_t *rows = json_array();

    for (TestGate gate = 0; gate < N_TEST_GATES; gate++) {
        for (guint i = 0; i < inspection->targets[gate]->len; i++) {
            const TestTarget target = g_array_index(inspection->targets[gate], TestTarget, i);
            const Figure figure = target_figure(
                inspection, target,
                gate == TESTS_AT_ENTRY ? inspection->commit : inspection_tested_commit(inspection));

            json_array_append_new(
                rows, json_pack("{ss ss si sb}", "at", gate == TESTS_AT_ENTRY ? "entry" : "exit",
                                "measure", target.measure, "percent", target.percent, "met",
                                target_is_met(target, figure)));
        }
    }
    return rows;
}

json_t *json_of_record(const Record *record)
{
    const Inspection *inspection = record->inspection;
    g_autofree char *waiting = task_describe(inspection, NULL);
    g_autofree char *due = inspection_rework_due(inspection);
    g_autoptr(GPtrArray) obstacles = phase_obstacles(inspection);
    g_autoptr(GPtrArray) results = inspection_standing_results(inspection);
    const struct {
        const char *key;
        const GPtrArray *items;
        Describe describe;
    } lists[] = {
        {"obstacles", obstacles, describe_obstacle},
        {"participants", inspection->participants, describe_participant},
        {"scope", inspection->scope, describe_scope},
        {"documents", inspection->attachments, describe_attachment},
        {"criteria", inspection->criteria, describe_criterion},
        {"bookings", inspection->bookings, describe_booking},
        {"meetings", inspection->meetings, describe_meeting},
        {"checklist", inspection->questions, describe_question},
        {"notes", inspection->notes, describe_note},
        {"defects", inspection->defects, describe_defect},
        {"results", results, describe_results},
        {"verdicts", inspection->verdicts, describe_entry},
        {"departures", inspection->departures, describe_obstacle},
        {"addenda", inspection->addenda, describe_entry},
        {"escapes", inspection->escapes, describe_escape},
        {"redactions", inspection->redactions, describe_entry},
        {"asides", inspection->asides, describe_aside},
    };
    const Entry *close = inspection->entered[PHASE_CLOSED];
    g_autoptr(Table) functions = table_new(function_columns);
    json_t *root = json_pack(
        "{si ss ss ss ss sb ss ss? ss? ss}", "format", JSON_FORMAT, "id", inspection->plan->id,
        "title", inspection->title, "kind", term_name(&kind_terms, inspection->kind), "phase",
        term_name(&phase_terms, inspection->phase), "practice", inspection->practice, "commit",
        inspection->commit, "reworked_commit", inspection->reworked_commit, "verdict",
        term_name(&verdict_terms, inspection->verdict), "waiting", waiting);

    json_object_update_new(root,
                           json_pack("{ss? ss? ss? ss? ss ss?}", "due", due, "follows",
                                     inspection->follows, "next_round", inspection->next_round,
                                     "closing_hash", close ? close->id : NULL, "as_of", record->day,
                                     "revision", record->revision));
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        json_object_set_new(root, lists[i].key,
                            list(inspection, lists[i].items, lists[i].describe));
    json_object_set_new(root, "targets", describe_targets(inspection));
    add_rework(root, record);
    if (inspection->unheard)
        add_reach(root, inspection);
    json_object_set_new(root, "statistics", describe_statistics(inspection));
    sheet_add_functions(functions, record);
    json_object_set_new(root, "functions", table_to_json(functions));
    return root;
}
