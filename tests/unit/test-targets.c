/* Attached test results, and the targets that they must meet. */
#include "fixture.h"

#include "inspection/testing.h"

#include <string.h>

#define RESULTS                                                                                    \
    "{'kind':'mutants','tool':'%s','commit':'%s','hash':'h','text':'x','functions':[%s]}"
#define ONE_OF_FOUR                                                                                \
    "{'function':'f','figures':{'mutants':{'covered':1,'total':4}},'survivors':[{'id':'ab1'},{'"   \
    "id':'ab2'},{'id':'c'}]}"
#define ALL "{'function':'f','figures':{'mutants':{'covered':4,'total':4}}}"

static Inspection *with_target(const char *gate, Phase phase)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(plan, gate, json_of("['mutants 50']"));
    return inspection_from(plan, phase);
}

static void assert_lacks(const Inspection *inspection, TestGate gate, const char *words)
{
    g_autoptr(GPtrArray) obstacles = obstacle_array_new();

    gate_tests(inspection, gate, inspection_tested_commit(inspection), obstacles);
    g_assert_cmpuint(obstacles->len, ==, words != NULL);
    if (words && !strstr(((const Obstacle *)obstacles->pdata[0])->cause, words))
        g_error("%s", ((const Obstacle *)obstacles->pdata[0])->cause);
}

static void test_equivalents_leave_the_score(void)
{
    g_autoptr(Inspection) inspection = with_target("entry_tests", PHASE_PLANNING);

    assert_outcome(FAGAN_ERROR_GATE, inspection, MODERATOR, ACT_ADVANCE, NULL,
                   next_step(inspection));
    assert_refused(NOT_FOUND, inspection, READER, ACT_EQUIVALENT, "{'mutant':'c','reason':'x'}");
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", inspection->commit, ONE_OF_FOUR);
    assert_lacks(inspection, TESTS_AT_ENTRY, "They reach 1/4 (25%).");
    assert_refused(INVALID, inspection, READER, ACT_EQUIVALENT, "{'mutant':'ab','reason':'x'}");
    assert_refused(INVALID, inspection, READER, ACT_EQUIVALENT, "{'mutant':'c'}");
    assert_refused(INVALID, inspection, READER, ACT_EQUIVALENT, "{'mutant':'c','undo':true}");
    act(inspection, READER, ACT_EQUIVALENT, "{'mutant':'C','reason':'x'}");
    assert_lacks(inspection, TESTS_AT_ENTRY, "1/3 (33%), with 1 more marked equivalent.");
    act(inspection, AUTHOR, ACT_EQUIVALENT, "{'mutant':'ab1','reason':'x'}");
    assert_lacks(inspection, TESTS_AT_ENTRY, NULL);
    act(inspection, MODERATOR, ACT_EQUIVALENT, "{'mutant':'ab1','undo':true}");
    assert_lacks(inspection, TESTS_AT_ENTRY, "1/3");
    assert_lacks(inspection, TESTS_AT_EXIT, NULL);
}

static void test_the_latest_results_with_the_measure_count(void)
{
    g_autoptr(Inspection) inspection = with_target("entry_tests", PHASE_PLANNING);
    const char *commit = inspection->commit;

    assert_refused(INVALID, inspection, READER, ACT_RESULTS, RESULTS, "t", "other", ALL);
    assert_refused(INVALID, inspection, READER, ACT_RESULTS, RESULTS, "t", commit, "");
    assert_refused(INVALID, inspection, READER, ACT_RESULTS, RESULTS, "t", commit,
                   "{'figures':{'line':{'covered':2,'total':1}}}");
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", commit,
        ALL ",{'function':'g'},{'function':'h'}");
    assert_lacks(inspection, TESTS_AT_ENTRY, "4/4 (100%), but it is not measured in g and 1 more.");
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", commit, ALL);
    act(inspection, READER, ACT_RESULTS, RESULTS, "u", commit,
        "{'figures':{'line':{'covered':0,'total':1}}}");
    g_autoptr(GPtrArray) standing = inspection_standing_results(inspection);
    g_assert_cmpuint(standing->len, ==, 2);
    g_assert_true(standing->pdata[0] == inspection->results->pdata[1]);
    advance(inspection);
}

static void test_a_fix_needs_results_of_its_own(void)
{
    g_autoptr(Inspection) inspection = with_target("exit_tests", PHASE_MEETING);

    act(inspection, READER, ACT_RESULTS, RESULTS, "t", inspection->commit, ALL);
    assert_lacks(inspection, TESTS_AT_EXIT, NULL);
    log_defect(inspection, "major", "");
    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    assert_lacks(inspection, TESTS_AT_EXIT, "at commit c2. No attached result");
    advance(inspection);
    act(inspection, MODERATOR, ACT_VERIFY, "{'label':'D1'}");
    answer_checklist(inspection);
    assert_outcome(FAGAN_ERROR_GATE, inspection, MODERATOR, ACT_ADVANCE, NULL,
                   next_step(inspection));
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", "c2", ALL);
    advance(inspection);
    g_assert_cmpint(inspection->phase, ==, PHASE_CLOSED);
}

static void test_results_need_each_field(void)
{
    static const char *const fields[] = {"kind", "tool", "commit", "hash", "text", "functions"};
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
        json_t *data = json_of(RESULTS, "t", inspection->commit, ALL);

        json_object_del(data, fields[i]);
        assert_outcome(FAGAN_ERROR_INVALID, inspection, READER, ACT_RESULTS, NULL, data);
    }
    g_assert_null(inspection->tested);
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", inspection->commit, ALL "," ONE_OF_FOUR);
    g_assert_true(inspection->tested == inspection->results->pdata[0]);
    act(inspection, READER, ACT_EQUIVALENT, "{'mutant':'ab2','reason':'x'}");
    g_assert_true(inspection->tested == g_hash_table_lookup(inspection->equivalents, "ab2"));
}

static void test_every_target_and_function_counts(void)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(plan, "entry_tests", json_of("['mutants 50','line 10']"));
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PLANNING);
    act(inspection, READER, ACT_RESULTS, RESULTS, "t", inspection->commit, ALL "," ONE_OF_FOUR);
    assert_lacks(inspection, TESTS_AT_ENTRY, "must reach line 10%");
    act(inspection, READER, ACT_EQUIVALENT, "{'mutant':'c','reason':'x'}");
    const Figure figure =
        target_figure(inspection, (TestTarget){"mutants", 50}, inspection->commit);
    g_assert_true(figure.covered == 5 && figure.total == 7 && figure.equivalent == 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/targets/equivalents-leave-the-score", test_equivalents_leave_the_score);
    g_test_add_func("/targets/the-latest-results-with-the-measure-count",
                    test_the_latest_results_with_the_measure_count);
    g_test_add_func("/targets/a-fix-needs-results-of-its-own", test_a_fix_needs_results_of_its_own);
    g_test_add_func("/targets/results-need-each-field", test_results_need_each_field);
    g_test_add_func("/targets/every-target-and-function-counts",
                    test_every_target_and_function_counts);
    return g_test_run();
}
