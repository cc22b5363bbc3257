/* The hard rules: who may do what, and when. No override passes any of them. */
#include "fixture.h"

#include <string.h>

#define PLEA "We are short of people"

/* Roles: Moderator, Author, Reader, Scribe, Inspector, Verifier; * for outsiders too.
 * Phases: pLanning, Overview, Preparation, Meeting, Rework, Follow-up, Closed, X for cancelled. */
static const char role_letters[] = "MARSIV";
static const char phase_letters[] = "LOPMRFCX";

// clang-format off
static const struct {
    const char *roles;
    const char *phases[3]; /* formal, walkthrough, desk check */
} allowed[N_ACTS] = {
    [ACT_BASELINE] =        {"MA",     {"LO",     "L",   "L"}},
    [ACT_ATTACH] =          {"MA",     {"LOPM",   "LM",  "LP"}},
    [ACT_DETACH] =          {"MA",     {"LOPM",   "LM",  "LP"}},
    [ACT_CRITERION] =       {"MA",     {"LO",     "L",   "L"}},
    [ACT_ASSIGN] =          {"M",      {"LOPMRF", "LMR", "LPR"}},
    [ACT_EXCUSE] =          {"M",      {"LOPM",   "LM",  "LP"}},
    [ACT_SCHEDULE] =        {"M",      {"LOPM",   "LM",  "LP"}},
    [ACT_UNSCHEDULE] =      {"M",      {"LOPMRF", "LMR", "LPR"}},
    [ACT_SET_DUE] =         {"M",      {"MRF",    "MR",  "PR"}},
    [ACT_ADVANCE] =         {"M",      {"LOPMRF", "LMR", "LPR"}},
    [ACT_CANCEL] =          {"M",      {"LOPMRF", "LMR", "LPR"}},
    [ACT_NOTE] =            {"MARSIV", {"PM",     "LM",  "P"}},
    [ACT_ANSWER] =          {"MARSIV", {"PMRF",   "LMR", "PR"}},
    [ACT_SUBMIT] =          {"MARSIV", {"PM",     "LM",  "P"}},
    [ACT_START_MEETING] =   {"M",      {"M",      "M",   "P"}},
    [ACT_END_MEETING] =     {"M",      {"M",      "M",   "P"}},
    [ACT_LOG_DEFECT] =      {"S",      {"M",      "M",   "P"}},
    [ACT_AMEND_DEFECT] =    {"S",      {"M",      "M",   "P"}},
    [ACT_WITHDRAW_DEFECT] = {"S",      {"M",      "M",   "P"}},
    [ACT_REJECT_NOTE] =     {"S",      {"M",      "M",   "P"}},
    [ACT_PARK_NOTE] =       {"S",      {"M",      "M",   "P"}},
    [ACT_RESTORE_NOTE] =    {"S",      {"M",      "M",   "P"}},
    [ACT_VERDICT] =         {"M",      {"MRF",    "MR",  "PR"}},
    [ACT_FIX] =             {"A",      {"RF",     "R",   "R"}},
    [ACT_VERIFY] =          {"MV",     {"F",      "R",   "R"}},
    [ACT_REOPEN] =          {"MV",     {"MRF",    "MR",  "PR"}},
    [ACT_DEFER] =           {"MV",     {"MRF",    "MR",  "PR"}},
    [ACT_WAIVE] =           {"MV",     {"MRF",    "MR",  "PR"}},
    [ACT_RESULTS] =         {"MARSIV", {"LOPMRF", "LMR", "LPR"}},
    [ACT_EQUIVALENT] =      {"MARSIV", {"LOPMRF", "LMR", "LPR"}},
    [ACT_ADDENDUM] =        {"MARSIV", {"C",      "C",   "C"}},
    [ACT_ESCAPE] =          {"*",      {"C",      "C",   "C"}},
    [ACT_SETTLE] =          {"M",      {"LOPMRFCX", "LMRCX", "LPRCX"}},
    [ACT_REDACT] =          {"*",      {"LOPMRFCX", "LMRCX", "LPRCX"}},
};
// clang-format on

static int expected_outcome(const Inspection *inspection, ActKind kind, const char *person)
{
    const Participant *participant = inspection_participant(inspection, person);

    if (!strchr(allowed[kind].phases[inspection->kind], phase_letters[inspection->phase]))
        return FAGAN_ERROR_PHASE;
    if (*allowed[kind].roles == '*')
        return ACCEPTED;
    for (Role role = ROLE_MODERATOR; participant && role <= ROLE_VERIFIER; role++) {
        if (participant->roles & BIT(role) && strchr(allowed[kind].roles, role_letters[role]))
            return ACCEPTED;
    }
    return FAGAN_ERROR_ROLE;
}

static void check_every_act(Inspection *inspection, const char *person)
{
    for (ActKind kind = ACT_PLAN + 1; kind < N_ACTS; kind++) {
        const int expected = expected_outcome(inspection, kind, person);

        if (act_permitted(inspection, kind, person, NULL) != (expected == ACCEPTED))
            g_error("%s by %s in %s of a %s", act_name(kind), person,
                    term_name(&phase_terms, inspection->phase),
                    term_name(&kind_terms, inspection->kind));
        if (expected != ACCEPTED)
            assert_outcome(expected, inspection, person, kind, PLEA, json_object());
    }
}

static void check_matrix(Kind kind, const char *phases)
{
    static const char *const people[] = {MODERATOR, AUTHOR,  READER,  SCRIBE,
                                         INSPECTOR, TRAINEE, OUTSIDER};

    for (; *phases; phases++) {
        const Phase phase = (Phase)(strchr(phase_letters, *phases) - phase_letters);
        g_autoptr(Inspection) inspection = inspection_at(kind, phase);

        if (kind != KIND_DESK_CHECK && phase >= PHASE_MEETING && phase < PHASE_CLOSED)
            act(inspection, holder(inspection, ROLE_MODERATOR), ACT_VERDICT,
                "{'verdict':'rework','verifier':'%s'}", INSPECTOR);
        for (gsize i = 0; i < G_N_ELEMENTS(people); i++)
            check_every_act(inspection, people[i]);
    }
}

static void test_formal_matrix(void)
{
    check_matrix(KIND_FORMAL, "LOPMRFCX");
}

static void test_walkthrough_matrix(void)
{
    check_matrix(KIND_WALKTHROUGH, "LMRCX");
}

static void test_desk_check_matrix(void)
{
    check_matrix(KIND_DESK_CHECK, "LPRCX");
}

static void test_author_never_moderates(void)
{
    const char *const guises[] = {AUTHOR, "author@example.org", "Lead <AUTHOR@Example.org>"};
    g_autoptr(Inspection) inspection = inspection_new();

    for (gsize i = 0; i < G_N_ELEMENTS(guises); i++)
        assert_outcome(FAGAN_ERROR_RULE, inspection, AUTHOR, ACT_PLAN, PLEA,
                       plan_recast(plan_of(KIND_FORMAL), ROLE_MODERATOR, guises[i]));
}

static void test_author_never_verifies(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    assert_outcome(FAGAN_ERROR_RULE, inspection, MODERATOR, ACT_VERDICT, PLEA,
                   json_of("{'verdict':'rework','verifier':'%s'}", AUTHOR));
    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    advance(inspection);
    assert_outcome(FAGAN_ERROR_ROLE, inspection, AUTHOR, ACT_VERIFY, PLEA,
                   json_of("{'label':'D1'}"));
}

static void test_plan_names_no_verifier(void)
{
    g_autoptr(Inspection) inspection = inspection_new();

    assert_outcome(FAGAN_ERROR_INVALID, inspection, MODERATOR, ACT_PLAN, PLEA,
                   plan_recast(plan_of(KIND_FORMAL), ROLE_VERIFIER, AUTHOR));
}

static void test_new_verifier_replaces_the_old(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework','verifier':'%s'}", READER);
    act(inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework','verifier':'%s'}", SCRIBE);
    assert_refused(ROLE, inspection, MODERATOR, ACT_VERDICT, "{'verdict':'rework','verifier':'%s'}",
                   OUTSIDER);
    assert_refused(ROLE, inspection, READER, ACT_WAIVE, "{'label':'D1','reason':'Dead code'}");
    act(inspection, SCRIBE, ACT_WAIVE, "{'label':'D1','reason':'Dead code'}");
}

static void test_moderator_or_author_plans(void)
{
    g_autoptr(Inspection) inspection = inspection_new();

    assert_outcome(FAGAN_ERROR_ROLE, inspection, READER, ACT_PLAN, PLEA, plan_of(KIND_FORMAL));
    assert_outcome(FAGAN_ERROR_ROLE, inspection, OUTSIDER, ACT_PLAN, PLEA, plan_of(KIND_FORMAL));
    assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_PLAN, NULL, plan_of(KIND_FORMAL));
    assert_outcome(FAGAN_ERROR_INVALID, inspection, MODERATOR, ACT_PLAN, PLEA,
                   plan_of(KIND_FORMAL));
}

static void test_closed_record_takes_only_addenda(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_CLOSED);

    assert_outcome(FAGAN_ERROR_PHASE, inspection, MODERATOR, ACT_VERDICT, PLEA,
                   json_of("{'verdict':'reinspect'}"));
    assert_refused(INVALID, inspection, READER, ACT_ADDENDUM, "{'text':' '}");
    act(inspection, READER, ACT_ADDENDUM, "{'text':'Line 7 is fine after all'}");
    g_assert_cmpuint(inspection->addenda->len, ==, 1);
    g_assert_cmpint(inspection_confers(inspection), ==, STATUS_INSPECTED);
}

static void test_refusal_names_the_holder(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);
    g_autoptr(GError) error = NULL;

    g_assert_false(act_permitted(inspection, ACT_LOG_DEFECT, "reader@example.org", &error));
    g_assert_cmpstr(error->message, ==,
                    "Only the scribe, " SCRIBE ", can log a defect. You are acting as " READER ".");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/roles/formal-matrix", test_formal_matrix);
    g_test_add_func("/roles/walkthrough-matrix", test_walkthrough_matrix);
    g_test_add_func("/roles/desk-check-matrix", test_desk_check_matrix);
    g_test_add_func("/roles/author-never-moderates", test_author_never_moderates);
    g_test_add_func("/roles/author-never-verifies", test_author_never_verifies);
    g_test_add_func("/roles/plan-names-no-verifier", test_plan_names_no_verifier);
    g_test_add_func("/roles/new-verifier-replaces-the-old", test_new_verifier_replaces_the_old);
    g_test_add_func("/roles/moderator-or-author-plans", test_moderator_or_author_plans);
    g_test_add_func("/roles/closed-record-takes-only-addenda",
                    test_closed_record_takes_only_addenda);
    g_test_add_func("/roles/refusal-names-the-holder", test_refusal_names_the_holder);
    return g_test_run();
}
