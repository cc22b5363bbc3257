/* Policy: each gate blocks at its limit, and the moderator passes it with a recorded reason. */
#include "fixture.h"

#include "inspection/phases.h"

#define REASON "The release cannot wait"

/* Asserts that one gate blocks the act, and that only a reason gets it through. Takes `data`. */
static void assert_gated(Inspection *inspection, ActKind kind, Rule rule, json_t *data)
{
    const char *moderator = inspection->plan ? holder(inspection, ROLE_MODERATOR) : MODERATOR;
    const guint before = inspection->departures->len;

    assert_outcome(FAGAN_ERROR_GATE, inspection, moderator, kind, NULL, json_deep_copy(data));
    assert_outcome(FAGAN_ERROR_INVALID, inspection, moderator, kind, " \n", json_deep_copy(data));
    assert_outcome(ACCEPTED, inspection, moderator, kind, REASON, data);

    g_autoptr(Inspection) reread = fork_of(inspection);
    g_assert_cmpuint(reread->departures->len, ==, before + 1);
    const Obstacle *departure = reread->departures->pdata[before];
    g_assert_cmpint(departure->rule, ==, rule);
    g_assert_cmpstr(departure->entry->says.override, ==, REASON);
    g_assert_cmpstr(departure->entry->says.kind, ==, act_name(kind));
}

static void assert_plan_gated(Rule rule, json_t *plan)
{
    g_autoptr(Inspection) inspection = inspection_new();

    assert_gated(inspection, ACT_PLAN, rule, plan);
}

static void assert_plan_passes(json_t *plan)
{
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PLANNING);

    g_assert_cmpuint(inspection->departures->len, ==, 0);
}

static json_t *plan_of_size(int lines)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(json_array_get(json_object_get(plan, "scope"), 0), "code_lines",
                        json_integer(lines));
    return plan;
}

static json_t *plan_for(const char *reader, const char *scribe)
{
    json_t *plan = plan_recast(plan_of(KIND_FORMAL), ROLE_INSPECTOR, NULL);

    return plan_recast(plan_recast(plan, ROLE_READER, reader), ROLE_SCRIBE, scribe);
}

static void test_three_participants(void)
{
    assert_plan_passes(plan_for(READER, MODERATOR));
    assert_plan_gated(RULE_PARTICIPANTS, plan_for(MODERATOR, MODERATOR));
}

static void test_author_neither_reads_nor_scribes(void)
{
    assert_plan_gated(RULE_PARTICIPANTS, plan_for(AUTHOR, SCRIBE));
    assert_plan_gated(RULE_PARTICIPANTS, plan_for(READER, AUTHOR));
}

static void test_peer_scribes_a_walkthrough(void)
{
    json_t *plan = plan_recast(plan_of(KIND_WALKTHROUGH), ROLE_MODERATOR, MODERATOR);

    assert_plan_gated(RULE_PARTICIPANTS, plan_recast(plan, ROLE_SCRIBE, AUTHOR));
}

static void test_size(void)
{
    assert_plan_passes(plan_of_size(400));
    assert_plan_gated(RULE_SIZE, plan_of_size(401));
}

static void test_limits_come_from_the_plan(void)
{
    json_t *plan = plan_of_size(450);

    json_object_update_new(json_object_get(plan, "policy"),
                           json_of("{'max_lines':450,'max_meeting_minutes':30}"));
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PLANNING);
    assert_refused(GATE, inspection, MODERATOR, ACT_SCHEDULE, "{'at':'%s','minutes':31}", TIME);
}

static void test_only_the_moderator_overrides(void)
{
    g_autoptr(Inspection) inspection = inspection_new();

    assert_outcome(FAGAN_ERROR_ROLE, inspection, AUTHOR, ACT_PLAN, REASON, plan_of_size(401));
}

static void test_booking_length(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    act(inspection, MODERATOR, ACT_SCHEDULE, "{'at':'%s','minutes':120}", TIME);
    assert_gated(inspection, ACT_SCHEDULE, RULE_MEETING_LENGTH,
                 json_of("{'at':'%s','minutes':121}", TIME));
}

static void test_meeting_length(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':120}");
    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    assert_gated(inspection, ACT_END_MEETING, RULE_MEETING_LENGTH, json_of("{'minutes':121}"));
}

static void test_preparation(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    act(inspection, MODERATOR, ACT_SUBMIT, "{}");
    act(inspection, READER, ACT_SUBMIT, "{}");
    g_autoptr(GPtrArray) obstacles = phase_obstacles(inspection);
    g_assert_cmpuint(obstacles->len, ==, 1);
    /* Neither the author nor the optional inspector is waited for. */
    g_assert_cmpstr(((Obstacle *)obstacles->pdata[0])->cause, ==,
                    "Scribe and Inspector have not submitted.");
    assert_gated(inspection, ACT_ADVANCE, RULE_PREPARATION, next_step(inspection));
}

static void test_notes_before_the_verdict(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    write_note(inspection, READER, "n1");
    assert_gated(inspection, ACT_VERDICT, RULE_NOTES, json_of("{'verdict':'rework'}"));
    advance(inspection); /* the same note needs no second override */
    g_assert_cmpuint(inspection->departures->len, ==, 1);
}

static void test_typos_block_nothing(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, READER, ACT_NOTE, "{'id':'n1','kind':'typo','text':'teh'}");
    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'accept'}");
    g_assert_cmpstr(note_outcome(note_of(inspection, "n1")), ==, "To the author");
}

static void test_note_after_the_verdict(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework'}");
    write_note(inspection, READER, "n1");
    assert_gated(inspection, ACT_ADVANCE, RULE_NOTES, next_step(inspection));
}

static void test_override_covers_only_the_notes_it_saw(void)
{
    for (int accepted = FALSE; accepted <= TRUE; accepted++) {
        g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

        write_note(inspection, READER, "n1");
        assert_gated(inspection, ACT_VERDICT, RULE_NOTES, json_of("{'verdict':'rework'}"));
        if (accepted)
            log_defect(inspection, "minor", "'n1'");
        else
            act(inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'n1','reason':'Checked above'}");
        write_note(inspection, INSPECTOR, "n2");
        assert_gated(inspection, ACT_ADVANCE, RULE_NOTES, next_step(inspection));
    }
}

static void test_notes_of_a_desk_check(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_DESK_CHECK, PHASE_PREPARATION);

    write_note(inspection, AUTHOR, "n1");
    act(inspection, AUTHOR, ACT_SUBMIT, "{}");
    assert_gated(inspection, ACT_ADVANCE, RULE_NOTES, next_step(inspection));
}

static void test_defects_before_closing(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("minor");

    answer_checklist(inspection);
    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    advance(inspection);
    assert_gated(inspection, ACT_ADVANCE, RULE_DEFECTS, next_step(inspection));
}

static void test_accept_is_no_way_round_a_defect(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("minor");

    answer_checklist(inspection);
    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'accept'}");
    assert_gated(inspection, ACT_ADVANCE, RULE_DEFECTS, next_step(inspection));
}

static void test_checklist_before_closing(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_FOLLOW_UP);

    act(inspection, READER, ACT_ANSWER, "{'question':1,'answer':'na'}");
    act(inspection, SCRIBE, ACT_ANSWER, "{'question':1,'answer':'yes'}");
    g_assert_cmpint(inspection_unanswered(inspection), ==, 1);
    assert_gated(inspection, ACT_ADVANCE, RULE_CHECKLIST, next_step(inspection));
}

static void test_each_gate_is_its_own_departure(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("minor");

    proceed_to(inspection, PHASE_FOLLOW_UP);
    assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_ADVANCE, REASON, next_step(inspection));
    g_assert_cmpuint(inspection->departures->len, ==, 2);
}

static void test_needless_override_is_not_recorded(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_ADVANCE, REASON, next_step(inspection));
    g_assert_cmpuint(inspection->departures->len, ==, 0);
    g_assert_null(inspection->entered[PHASE_PREPARATION]->says.override);
}

static void test_override_excuses_no_bad_data(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    assert_outcome(FAGAN_ERROR_INVALID, inspection, MODERATOR, ACT_SCHEDULE, REASON,
                   json_of("{'at':'soon','minutes':121}"));
}

static void test_entry_criteria_are_passed_once(void)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(plan, "criteria", json_of("[{'text':'Builds'},{'text':'Linted'}]"));
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PLANNING);
    act(inspection, MODERATOR, ACT_SCHEDULE, "{'at':'%s','minutes':30,'overview':true}", TIME);
    act(inspection, AUTHOR, ACT_CRITERION, "{'criterion':1,'answer':'yes'}");
    act(inspection, AUTHOR, ACT_CRITERION, "{'criterion':2,'answer':'no'}");
    assert_gated(inspection, ACT_ADVANCE, RULE_ENTRY, next_step(inspection));
    g_assert_cmpint(inspection->phase, ==, PHASE_OVERVIEW);
    advance(inspection);
}

static void test_late_entries_are_settled_first(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(there, TRAINEE, "late");
    proceed_to(here, PHASE_REWORK);
    g_autoptr(Inspection) merged = merge_of(here, there);
    assert_gated(merged, ACT_ADVANCE, RULE_ASIDES, next_step(merged));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gates/three-participants", test_three_participants);
    g_test_add_func("/gates/author-neither-reads-nor-scribes",
                    test_author_neither_reads_nor_scribes);
    g_test_add_func("/gates/peer-scribes-a-walkthrough", test_peer_scribes_a_walkthrough);
    g_test_add_func("/gates/size", test_size);
    g_test_add_func("/gates/limits-come-from-the-plan", test_limits_come_from_the_plan);
    g_test_add_func("/gates/only-the-moderator-overrides", test_only_the_moderator_overrides);
    g_test_add_func("/gates/booking-length", test_booking_length);
    g_test_add_func("/gates/meeting-length", test_meeting_length);
    g_test_add_func("/gates/preparation", test_preparation);
    g_test_add_func("/gates/notes-before-the-verdict", test_notes_before_the_verdict);
    g_test_add_func("/gates/typos-block-nothing", test_typos_block_nothing);
    g_test_add_func("/gates/note-after-the-verdict", test_note_after_the_verdict);
    g_test_add_func("/gates/override-covers-only-the-notes-it-saw",
                    test_override_covers_only_the_notes_it_saw);
    g_test_add_func("/gates/notes-of-a-desk-check", test_notes_of_a_desk_check);
    g_test_add_func("/gates/defects-before-closing", test_defects_before_closing);
    g_test_add_func("/gates/accept-is-no-way-round-a-defect", test_accept_is_no_way_round_a_defect);
    g_test_add_func("/gates/checklist-before-closing", test_checklist_before_closing);
    g_test_add_func("/gates/each-gate-is-its-own-departure", test_each_gate_is_its_own_departure);
    g_test_add_func("/gates/needless-override-is-not-recorded",
                    test_needless_override_is_not_recorded);
    g_test_add_func("/gates/override-excuses-no-bad-data", test_override_excuses_no_bad_data);
    g_test_add_func("/gates/entry-criteria-are-passed-once", test_entry_criteria_are_passed_once);
    g_test_add_func("/gates/late-entries-are-settled-first", test_late_entries_are_settled_first);
    return g_test_run();
}
