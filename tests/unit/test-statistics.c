/* The figures of an inspection, checked against one whose arithmetic is done by hand. */
#include "fixture.h"

#include "inspection/statistics.h"

#include <math.h>
#include <string.h>

#define assert_about(found, expected) g_assert_cmpfloat_with_epsilon(found, expected, 0.05)

static const char *person_of(char initial)
{
    static const char *const people[] = {MODERATOR, READER, SCRIBE, INSPECTOR};
    static const char initials[] = "MRSI";

    return people[strchr(initials, initial) - initials];
}

/* `finders` has a word for each defect, with the initial of each person who found it. */
static void write_notes(Inspection *inspection, const char *finders)
{
    for (int i = 0; finders[i]; i++) {
        g_autofree char *id = g_strdup_printf("n%d", i);
        if (finders[i] != ' ')
            write_note(inspection, person_of(finders[i]), id);
    }
}

static void log_notes(Inspection *inspection, const char *finders, guint majors)
{
    for (int i = 0; finders[i]; i += finders[i] == ' ') {
        g_autoptr(GString) ids = g_string_new(NULL);
        for (; finders[i] && finders[i] != ' '; i++)
            g_string_append_printf(ids, "%s'n%d'", ids->len ? "," : "", i);
        log_defect(inspection, inspection->defects->len < majors ? "major" : "minor", ids->str);
    }
}

static void hold_meeting(Inspection *inspection, int minutes)
{
    act(inspection, MODERATOR, ACT_START_MEETING, "{'absent':['%s']}", TRAINEE);
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':%d}", minutes);
}

static Inspection *scenario(void)
{
    const char *finders = "MRSI MRS MR RI SI MI M R R S I I";
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_notes(inspection, finders);
    act(inspection, MODERATOR, ACT_SUBMIT, "{'minutes':170}");
    act(inspection, READER, ACT_SUBMIT, "{'minutes':180}");
    act(inspection, SCRIBE, ACT_SUBMIT, "{'minutes':160}");
    act(inspection, INSPECTOR, ACT_SUBMIT, "{'minutes':165}");
    advance(inspection);
    hold_meeting(inspection, 120);
    hold_meeting(inspection, 44);
    log_notes(inspection, finders, 5);
    log_defect(inspection, "minor", "");
    log_defect(inspection, "minor", "");
    proceed_to(inspection, PHASE_REWORK);
    return inspection;
}

static void test_forecast(void)
{
    const Policy policy = policy_default();
    g_autofree char *forecast = policy_forecast(&policy, 340);

    g_assert_cmpint(policy_minutes(&policy, 340), ==, 163);
    g_assert_cmpint(policy_minutes(&policy, 1), ==, 1);
    g_assert_cmpint(policy_minutes(&policy, 0), ==, 0);
    g_assert_cmpint(policy_meetings(&policy, 250), ==, 1);
    g_assert_cmpint(policy_meetings(&policy, 252), ==, 2);
    g_assert_cmpstr(forecast, ==,
                    "340 code lines: about 2 h 43 min of preparation each, and 2 meetings");
}

static void test_scenario(void)
{
    g_autoptr(Inspection) inspection = scenario();
    g_autoptr(GPtrArray) advice = statistics_advice(inspection);
    const Statistics figures = statistics_of(inspection);

    g_assert_cmpuint(inspection->notes->len, ==, 21);
    g_assert_cmpint(figures.preparation_minutes, ==, 675);
    g_assert_cmpint(lround(figures.preparation_pace), ==, 121);
    g_assert_cmpint(figures.meeting_person_minutes, ==, 820);
    assert_about(figures.meeting_pace, 124.4);
    g_assert_cmpint(figures.defects, ==, 14);
    g_assert_cmpint(figures.majors, ==, 5);
    assert_about(figures.density, 41.2);
    assert_about(figures.hours_per_major, (675 + 820) / 60.0 / 5);
    assert_about(figures.estimated_total, 16.5);
    assert_about(figures.estimated_left, 2.5);
    g_assert_cmpuint(advice->len, ==, 0);
}

static void test_a_meeting_that_stops_short(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);
    const Place scope = ((const ScopeItem *)inspection->scope->pdata[0])->place;

    act(inspection, MODERATOR, ACT_START_MEETING, "{'absent':[]}");
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':60,'path':'a.c','first':%d,'last':%d}",
        scope.first, scope.first);
    g_autoptr(GPtrArray) advice = statistics_advice_on_verdict(inspection);
    assert_about(statistics_of(inspection).meeting_pace, 0);
    g_assert_nonnull(strstr(advice->pdata[advice->len - 1], "after about 0 of 340 code lines"));
}

static char *advice_after_reworking(int lines)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_REWORK);

    act(inspection, MODERATOR, ACT_ADVANCE, "{'to':'follow-up','rework':" REWORK "}", lines);
    return statistics_advise_second_round(inspection);
}

static void test_second_round_above_five_percent(void)
{
    g_autofree char *at_the_limit = advice_after_reworking(17);
    g_autofree char *above = advice_after_reworking(41);

    g_assert_null(at_the_limit);
    g_assert_cmpstr(above, ==,
                    "Rework changed 12.1% of the lines. Above 5%, a second inspection is advised.");
}

/* Only the people in `submitters` prepare, and the meeting accepts all that they find. */
static Inspection *meeting_after(const char *submitters, const char *finders)
{
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_notes(inspection, finders);
    for (; *submitters; submitters++)
        act(inspection, person_of(*submitters), ACT_SUBMIT, "{}");
    assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_ADVANCE, "Ill", next_step(inspection));
    log_notes(inspection, finders, 1);
    return inspection;
}

static void test_chapman_for_two(void)
{
    g_autoptr(Inspection) inspection = meeting_after("RI", "RI RI R I R I R");

    assert_about(statistics_of(inspection).estimated_total, 9);
    assert_about(statistics_of(inspection).estimated_left, 2);
}

static void test_no_estimate_without_overlap(void)
{
    g_autoptr(Inspection) inspection = meeting_after("MRSI", "M RR S I");

    g_assert_true(isnan(statistics_of(inspection).estimated_total));
    g_assert_true(isnan(statistics_of(inspection).estimated_left));
}

static void test_never_less_than_none_left(void)
{
    g_autoptr(Inspection) inspection = meeting_after("RI", "RI");

    log_defect(inspection, "minor", "");
    assert_about(statistics_of(inspection).estimated_left, 0);
}

static void test_only_first_submissions_count(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_notes(inspection, "MR S I");
    act(inspection, READER, ACT_SUBMIT, "{}");
    write_note(inspection, READER, "second-thought");
    act(inspection, READER, ACT_SUBMIT, "{}");
    proceed_to(inspection, PHASE_MEETING);
    write_note(inspection, TRAINEE, "in-the-meeting");
    act(inspection, TRAINEE, ACT_SUBMIT, "{}");
    log_defect(inspection, "major", "'n0','n1'");
    log_defect(inspection, "major", "'n3','second-thought'");
    log_defect(inspection, "major", "'n5','in-the-meeting'");
    g_assert_cmpint(statistics_of(inspection).independent, ==, 4);
    assert_about(statistics_of(inspection).estimated_total, 3 + 2 * 3 / 4.0);
}

static void test_nothing_recorded_is_not_zero(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    const Statistics figures = statistics_of(inspection);

    g_assert_cmpint(figures.preparation_minutes, ==, UNSET);
    g_assert_cmpint(figures.meeting_person_minutes, ==, UNSET);
    g_assert_cmpint(figures.rework_minutes, ==, UNSET);
    g_assert_true(isnan(figures.preparation_pace) && isnan(figures.meeting_pace));
    g_assert_true(isnan(figures.density) && isnan(figures.reworked_percent));
}

static void test_missing_time_is_not_zero(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    assert_refused(INVALID, inspection, READER, ACT_SUBMIT, "{'minutes':0}");
    act(inspection, READER, ACT_SUBMIT, "{}");
    proceed_to(inspection, PHASE_MEETING);
    hold_meeting(inspection, 100);
    log_defect(inspection, "major", "");
    g_assert_cmpint(statistics_of(inspection).untimed, ==, 1);
    assert_about(statistics_of(inspection).preparation_pace, 120);
    g_assert_true(isnan(statistics_of(inspection).hours_per_major));

    act(inspection, READER, ACT_SUBMIT, "{'minutes':100}");
    act(inspection, READER, ACT_SUBMIT, "{'minutes':70}");
    assert_about(statistics_of(inspection).hours_per_major, (4 * 170 + 5 * 100) / 60.0);
}

static void test_running_meeting_is_not_free(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    hold_meeting(inspection, 100);
    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    g_assert_true(isnan(statistics_of(inspection).hours_per_major));
}

static void test_rework_time_is_that_of_the_fixes(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2','minutes':20}");
    act(inspection, MODERATOR, ACT_REOPEN, "{'label':'D1','reason':'No','minutes':99999}");
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c3','minutes':15}");
    g_assert_cmpint(statistics_of(inspection).rework_minutes, ==, 35);
}

static void test_fast_pace_is_advised_against(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    hold_meeting(inspection, 60);
    g_autoptr(GPtrArray) before_the_verdict = statistics_advice(inspection);
    g_assert_cmpuint(before_the_verdict->len, ==, 0);
    proceed_to(inspection, PHASE_REWORK);
    g_autoptr(GPtrArray) advice = statistics_advice(inspection);
    g_assert_cmpuint(advice->len, ==, 1);
    g_assert_true(g_str_has_prefix(advice->pdata[0], "The meeting went at 340 lines an hour."));
}

static void test_a_carried_defect_counts_where_it_was_found(void)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(
        plan, "carried",
        json_of("[{'as':'C1','inspection':'i','label':'D4','from':'i',"
                "'from_label':'D4','reason':'Later','severity':'major','text':'Old'}]"));
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PREPARATION);
    write_notes(inspection, "MR");
    proceed_to(inspection, PHASE_MEETING);
    act(inspection, SCRIBE, ACT_AMEND_DEFECT,
        "{'label':'C1','severity':'major','text':'Old','notes':['n0','n1']}");
    const Statistics figures = statistics_of(inspection);
    g_assert_cmpint(figures.defects + figures.majors, ==, 0);
    g_assert_true(isnan(figures.estimated_total));
    assert_refused(INVALID, inspection, SCRIBE, ACT_WITHDRAW_DEFECT, "{'label':'C1'}");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/statistics/forecast", test_forecast);
    g_test_add_func("/statistics/scenario", test_scenario);
    g_test_add_func("/statistics/second-round-above-five-percent",
                    test_second_round_above_five_percent);
    g_test_add_func("/statistics/chapman-for-two", test_chapman_for_two);
    g_test_add_func("/statistics/no-estimate-without-overlap", test_no_estimate_without_overlap);
    g_test_add_func("/statistics/never-less-than-none-left", test_never_less_than_none_left);
    g_test_add_func("/statistics/only-first-submissions-count", test_only_first_submissions_count);
    g_test_add_func("/statistics/nothing-recorded-is-not-zero", test_nothing_recorded_is_not_zero);
    g_test_add_func("/statistics/missing-time-is-not-zero", test_missing_time_is_not_zero);
    g_test_add_func("/statistics/running-meeting-is-not-free", test_running_meeting_is_not_free);
    g_test_add_func("/statistics/rework-time-is-that-of-the-fixes",
                    test_rework_time_is_that_of_the_fixes);
    g_test_add_func("/statistics/fast-pace-is-advised-against", test_fast_pace_is_advised_against);
    g_test_add_func("/statistics/a-carried-defect-counts-where-it-was-found",
                    test_a_carried_defect_counts_where_it_was_found);
    g_test_add_func("/statistics/a-meeting-that-stops-short", test_a_meeting_that_stops_short);
    return g_test_run();
}
