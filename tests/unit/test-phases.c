/* Planning, the way through the phases, whose turn it is, and what a closed inspection confers. */
#include "fixture.h"

#include "inspection/phases.h"
#include "inspection/task.h"

static void assert_route(Inspection *inspection, const char *expected)
{
    g_autoptr(GString) route = g_string_new(term_name(&phase_terms, inspection->phase));

    while (inspection->phase != PHASE_CLOSED) {
        proceed_to(inspection, phase_next(inspection));
        g_string_append_printf(route, " %s", term_name(&phase_terms, inspection->phase));
    }
    g_assert_cmpstr(route->str, ==, expected);
    g_assert_cmpuint(inspection->departures->len, ==, 0);
}

static void test_formal(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    assert_route(inspection, "planning preparation meeting rework follow-up closed");
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_INSPECTED);
}

static void test_walkthrough(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_WALKTHROUGH, PHASE_PLANNING);

    assert_route(inspection, "planning meeting rework closed");
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_REVIEWED);
}

static void test_desk_check(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_DESK_CHECK, PHASE_PLANNING);

    assert_route(inspection, "planning preparation rework closed");
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_REVIEWED);
}

static void test_accept_skips_rework(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'accept'}");
    assert_route(inspection, "meeting closed");
}

static void test_overview_only_when_booked(void)
{
    g_autoptr(Inspection) formal = inspection_at(KIND_FORMAL, PHASE_OVERVIEW);
    g_autoptr(Inspection) walkthrough = inspection_at(KIND_WALKTHROUGH, PHASE_PLANNING);

    assert_refused(PHASE, formal, MODERATOR, ACT_SCHEDULE,
                   "{'at':'%s','minutes':30,'overview':true}", TIME);
    assert_refused(PHASE, walkthrough, AUTHOR, ACT_SCHEDULE,
                   "{'at':'%s','minutes':30,'overview':true}", TIME);
    assert_route(formal, "overview preparation meeting rework follow-up closed");
}

static void test_booking_moves(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_OVERVIEW);

    assert_refused(NOT_FOUND, inspection, MODERATOR, ACT_SCHEDULE,
                   "{'at':'%s','minutes':60,'booking':2}", TIME);
    act(inspection, MODERATOR, ACT_SCHEDULE,
        "{'at':'2027-03-02T09:00:00Z','minutes':60,'booking':1}");
    g_assert_cmpuint(inspection->bookings->len, ==, 1);
    const Booking *booking = inspection->bookings->pdata[0];
    g_assert_cmpstr(booking->at, ==, "2027-03-02T09:00:00Z");
    g_assert_true(booking->overview);
}

static void test_no_phase_is_skipped(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    assert_outcome(FAGAN_ERROR_PHASE, inspection, MODERATOR, ACT_ADVANCE, "No time",
                   json_of("{'to':'meeting'}"));
    assert_refused(PHASE, inspection, MODERATOR, ACT_ADVANCE,
                   "{'to':'preparation','rework':" REWORK "}", 1);
}

static void test_meeting_ends_with_a_verdict(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    assert_refused(PHASE, inspection, MODERATOR, ACT_ADVANCE, "{'to':'rework'}");
    assert_refused(PHASE, inspection, MODERATOR, ACT_END_MEETING, "{'minutes':5}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_START_MEETING, "{'absent':['%s']}",
                   MODERATOR);
    assert_refused(ROLE, inspection, MODERATOR, ACT_START_MEETING, "{'absent':['%s']}", OUTSIDER);
    act(inspection, MODERATOR, ACT_START_MEETING, "{'absent':['%s','%s']}", TRAINEE, TRAINEE);
    g_assert_cmpint(inspection_running_meeting(inspection)->attendees, ==, 5);
    assert_refused(PHASE, inspection, MODERATOR, ACT_START_MEETING, "{}");
    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework'}");
    assert_refused(PHASE, inspection, MODERATOR, ACT_ADVANCE, "{'to':'rework'}");
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':5}");
    advance(inspection);
}

static void test_meeting_clock(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);
    g_autoptr(GDateTime) later = g_date_time_new_utc(2027, 3, 1, 9, 43, 40);
    g_autoptr(GDateTime) earlier = g_date_time_new_utc(2027, 3, 1, 8, 0, 0);

    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    g_assert_cmpint(meeting_minutes_at(inspection_running_meeting(inspection), later), ==, 44);
    g_assert_cmpint(meeting_minutes_at(inspection_running_meeting(inspection), earlier), ==, 1);
}

static void test_malformed_plans(void)
{
    static const char *const changes[] = {
        "{'title':' '}",
        "{'kind':'audit'}",
        "{'commit':7}",
        "{'policy':{}}",
        "{'rules':0}",
        "{'materials':[]}",
        "{'materials':[{'path':'a.c','hash':'h','lines':449}]}",
        "{'materials':[{'path':'a.c','hash':'h','lines':2147483647}]}",
        "{'materials':[{'path':'a.c','hash':'h','lines':500},{'path':'a.c','hash':'h','lines':1}]}",
        "{'scope':[]}",
        "{'scope':[{'path':'a.c','code_lines':5}]}",
        "{'scope':[{'path':'a.c','first':1,'last':2,'code_lines':0}]}",
        "{'checklists':[{'title':'C','questions':[{}]}]}",
        "{'roles':[]}",
        "{'kind':'desk-check'}",
    };
    g_autoptr(Inspection) inspection = inspection_new();

    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        json_t *plan = plan_of(KIND_FORMAL);
        json_object_update_new(plan, json_of("%s", changes[i]));
        g_test_message("%s", changes[i]);
        assert_outcome(FAGAN_ERROR_INVALID, inspection, MODERATOR, ACT_PLAN, "Why not", plan);
    }
    for (Role role = ROLE_MODERATOR; role <= ROLE_SCRIBE; role++)
        assert_outcome(FAGAN_ERROR_INVALID, inspection, MODERATOR, ACT_PLAN, "Why not",
                       plan_recast(plan_of(KIND_FORMAL), role, NULL));
}

static void test_unfinished_confers_nothing(void)
{
    for (Phase phase = PHASE_PLANNING; phase <= PHASE_CANCELLED; phase++) {
        g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, phase);
        g_assert_cmpint(inspection_confers(inspection), ==,
                        phase == PHASE_CLOSED ? STATUS_INSPECTED : STATUS_NEVER);
    }
}

static void test_practice_confers_nothing(void)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(plan, "practice", json_true());
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_CLOSED);
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_NEVER);
}

static void test_second_round_owed_confers_nothing(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_FOLLOW_UP);

    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'reinspect'}");
    proceed_to(inspection, PHASE_CLOSED);
    g_assert_cmpuint(inspection->verdicts->len, ==, 2);
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_NEVER);
}

static Status status_when_forced_shut(const char *severity, ActKind last_act)
{
    g_autoptr(Inspection) inspection = inspection_with_defect(severity);

    proceed_to(inspection, PHASE_REWORK);
    act(inspection, last_act == ACT_FIX ? AUTHOR : MODERATOR, last_act,
        "{'label':'D1','commit':'c2','reason':'Agreed'}");
    advance(inspection);
    assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_ADVANCE, "No time", next_step(inspection));
    return inspection_confers(inspection);
}

static void test_majors_must_be_settled_whatever_is_overridden(void)
{
    g_assert_cmpint(status_when_forced_shut("major", ACT_FIX), ==, STATUS_NEVER);
    g_assert_cmpint(status_when_forced_shut("minor", ACT_FIX), ==, STATUS_INSPECTED);
    g_assert_cmpint(status_when_forced_shut("major", ACT_DEFER), ==, STATUS_INSPECTED);
    g_assert_cmpint(status_when_forced_shut("major", ACT_WAIVE), ==, STATUS_INSPECTED);
}

static void assert_waiting(const Inspection *inspection, const char *expected)
{
    g_autofree char *found = task_describe(inspection, inspection_participant(inspection, READER));

    g_assert_cmpstr(found, ==, expected);
}

static void test_whose_turn(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    assert_waiting(inspection, "Waiting for Moderator to start preparation.");
    advance(inspection);
    act(inspection, SCRIBE, ACT_SUBMIT, "{}");
    assert_waiting(inspection, "Waiting for you, Moderator and Inspector to read the code, write "
                               "notes and submit.");
    write_note(inspection, READER, "n1");
    proceed_to(inspection, PHASE_MEETING);
    assert_waiting(inspection, "Waiting for Moderator to start the meeting.");
    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    assert_waiting(inspection, "Waiting for Scribe to accept or reject each note.");
    log_defect(inspection, "major", "'n1'");
    g_assert_cmpint(task_next(inspection), ==, TASK_END_MEETING);
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':60}");
    assert_waiting(inspection, "Waiting for Moderator to give the verdict.");
    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework','verifier':'%s'}", READER);
    advance(inspection);
    assert_waiting(inspection, "Waiting for Author to fix the open defects and name the commits.");
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    advance(inspection);
    assert_waiting(inspection, "Waiting for you to verify the fixes.");
    g_assert_false(task_is_for(inspection, inspection_participant(inspection, MODERATOR)));
    act(inspection, READER, ACT_VERIFY, "{'label':'D1'}");
    assert_waiting(inspection, "Waiting for Moderator to answer the rest of the checklist.");
    proceed_to(inspection, PHASE_CLOSED);
    assert_waiting(inspection, "Closed on 2027-03-01 10:00 +01:00.");
}

static void test_cancelling_needs_a_reason(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_CANCEL, "{}");
    act(inspection, MODERATOR, ACT_CANCEL, "{'reason':'The module is gone'}");
    assert_waiting(inspection, "Cancelled: The module is gone");
    g_assert_null(inspection_running_meeting(inspection));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/phases/formal", test_formal);
    g_test_add_func("/phases/walkthrough", test_walkthrough);
    g_test_add_func("/phases/desk-check", test_desk_check);
    g_test_add_func("/phases/accept-skips-rework", test_accept_skips_rework);
    g_test_add_func("/phases/overview-only-when-booked", test_overview_only_when_booked);
    g_test_add_func("/phases/booking-moves", test_booking_moves);
    g_test_add_func("/phases/no-phase-is-skipped", test_no_phase_is_skipped);
    g_test_add_func("/phases/meeting-ends-with-a-verdict", test_meeting_ends_with_a_verdict);
    g_test_add_func("/phases/meeting-clock", test_meeting_clock);
    g_test_add_func("/phases/malformed-plans", test_malformed_plans);
    g_test_add_func("/phases/unfinished-confers-nothing", test_unfinished_confers_nothing);
    g_test_add_func("/phases/practice-confers-nothing", test_practice_confers_nothing);
    g_test_add_func("/phases/second-round-owed-confers-nothing",
                    test_second_round_owed_confers_nothing);
    g_test_add_func("/phases/majors-must-be-settled-whatever-is-overridden",
                    test_majors_must_be_settled_whatever_is_overridden);
    g_test_add_func("/phases/whose-turn", test_whose_turn);
    g_test_add_func("/phases/cancelling-needs-a-reason", test_cancelling_needs_a_reason);
    return g_test_run();
}
