/* Defects: how notes become them, and their states through rework and follow-up. */
#include "fixture.h"

#include "inspection/phases.h"

#define ON_D1 "{'label':'D1','commit':'c2','reason':'Agreed'}"

static Inspection *meeting_with_notes(void)
{
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    write_note(inspection, READER, "r1");
    write_note(inspection, READER, "r2");
    write_note(inspection, INSPECTOR, "i1");
    return inspection;
}

static void test_merge_keeps_every_finder(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();

    log_defect(inspection, "major", "'r1','r2','i1','r1'");
    g_autoptr(GPtrArray) finders = defect_finders(defect_of(inspection, "D1"));
    g_assert_cmpuint(finders->len, ==, 2);
    g_assert_cmpuint(defect_of(inspection, "D1")->notes->len, ==, 3);
    g_assert_cmpstr(note_outcome(note_of(inspection, "i1")), ==, "D1");
}

static void test_withdrawing_undoes_a_merge(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();

    log_defect(inspection, "major", "'r1','i1'");
    act(inspection, SCRIBE, ACT_WITHDRAW_DEFECT, "{'label':'D1'}");
    g_assert_cmpint(inspection_open_notes(inspection), ==, 3);
    assert_refused(INVALID, inspection, SCRIBE, ACT_LOG_DEFECT,
                   "{'label':'D1','severity':'minor','text':'x'}");
    log_defect(inspection, "major", "'r1'");
    log_defect(inspection, "major", "'i1'"); /* on the same line, and still a second defect */
    g_assert_null(defect_of(inspection, "D1"));
    g_assert_cmpstr(defect_of(inspection, "d2")->label, ==, "D2");
    g_assert_cmpstr(defect_of(inspection, "3")->label, ==, "D3");
}

static void test_note_is_in_one_defect(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();

    log_defect(inspection, "major", "'r1'");
    assert_refused(INVALID, inspection, SCRIBE, ACT_LOG_DEFECT,
                   "{'label':'D2','severity':'minor','text':'x','notes':['i1','r1']}");
    assert_refused(NOT_FOUND, inspection, SCRIBE, ACT_LOG_DEFECT,
                   "{'label':'D2','severity':'minor','text':'x','notes':['i1','zz']}");
    assert_refused(INVALID, inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'r1','reason':'No'}");
}

static void test_rejected_note_can_be_taken_up(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();

    assert_refused(INVALID, inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'r1','reason':'Checked above'}");
    g_assert_cmpstr(note_outcome(note_of(inspection, "r1")), ==, "Rejected");
    log_defect(inspection, "minor", "'r1'");
    g_assert_cmpint(note_of(inspection, "r1")->state, ==, NOTE_ACCEPTED);
    g_assert_null(note_of(inspection, "r1")->reason);
}

static void test_amending(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();

    log_defect(inspection, "major", "'r1'");
    assert_refused(INVALID, inspection, SCRIBE, ACT_AMEND_DEFECT,
                   "{'label':'D1','severity':'minor','text':'x','notes':['i1'],'type':'style'}");
    act(inspection, SCRIBE, ACT_AMEND_DEFECT,
        "{'label':'D1','severity':'minor','text':'x','notes':['i1'],'type':'error-handling'}");
    const Defect *defect = defect_of(inspection, "D1");
    g_assert_cmpint(defect->finding.severity, ==, SEVERITY_MINOR);
    g_assert_cmpuint(defect->notes->len, ==, 2);
    g_assert_cmpstr(term_label(&axis_terms[AXIS_TYPE], defect->axes[AXIS_TYPE]), ==,
                    "Error handling");
    g_assert_cmpint(defect->axes[AXIS_CLASS], ==, UNSET);
}

static const ActKind act_for_state[] = {
    [DEFECT_OPEN] = ACT_REOPEN,    [DEFECT_FIXED] = ACT_FIX,    [DEFECT_VERIFIED] = ACT_VERIFY,
    [DEFECT_DEFERRED] = ACT_DEFER, [DEFECT_WAIVED] = ACT_WAIVE,
};

static int move_to(Inspection *inspection, DefectState state)
{
    return attempt(inspection, state == DEFECT_FIXED ? AUTHOR : MODERATOR, act_for_state[state],
                   NULL, json_of(ON_D1));
}

static Inspection *follow_up_with(DefectState state)
{
    Inspection *inspection = inspection_with_defect("major");

    proceed_to(inspection, PHASE_REWORK);
    if (state != DEFECT_OPEN)
        act(inspection, AUTHOR, ACT_FIX, ON_D1);
    advance(inspection);
    if (state > DEFECT_FIXED)
        g_assert_cmpint(move_to(inspection, state), ==, ACCEPTED);
    return inspection;
}

static void test_every_change_of_state(void)
{
    /* To open, fixed, verified, deferred and waived. */
    static const char *const may[] = {
        [DEFECT_OPEN] = "-y-yy",     [DEFECT_FIXED] = "yyyyy",  [DEFECT_VERIFIED] = "y----",
        [DEFECT_DEFERRED] = "y----", [DEFECT_WAIVED] = "y----",
    };

    for (DefectState from = DEFECT_OPEN; from <= DEFECT_WAIVED; from++) {
        for (DefectState to = DEFECT_OPEN; to <= DEFECT_WAIVED; to++) {
            g_autoptr(Inspection) inspection = follow_up_with(from);
            const gboolean allowed = may[from][to] == 'y';

            g_assert_cmpint(move_to(inspection, to), ==, allowed ? ACCEPTED : FAGAN_ERROR_PHASE);
            g_assert_cmpint(defect_of(inspection, "D1")->state, ==, allowed ? to : from);
        }
    }
}

static void test_reasons_and_commits_are_required(void)
{
    g_autoptr(Inspection) inspection = follow_up_with(DEFECT_FIXED);

    assert_refused(INVALID, inspection, AUTHOR, ACT_FIX, "{'label':'D1'}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_REOPEN, "{'label':'D1'}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_DEFER, "{'label':'D1','ticket':'T-1'}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_WAIVE, "{'label':'D1','reason':''}");
    assert_refused(NOT_FOUND, inspection, MODERATOR, ACT_VERIFY, "{'label':'D2'}");
}

static void test_reopening_returns_to_rework(void)
{
    g_autoptr(Inspection) inspection = follow_up_with(DEFECT_VERIFIED);

    act(inspection, MODERATOR, ACT_REOPEN, ON_D1);
    advance(inspection);
    g_assert_cmpint(inspection->phase, ==, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c3'}");
    advance(inspection);
    act(inspection, MODERATOR, ACT_VERIFY, ON_D1);
    proceed_to(inspection, PHASE_CLOSED);
    g_assert_cmpuint(defect_of(inspection, "D1")->history->len, ==, 5);
    g_assert_cmpstr(entry_text(defect_of(inspection, "D1")->fix, "commit"), ==, "c3");
}

static void test_fix_is_frozen_before_it_is_verified(void)
{
    g_autoptr(Inspection) inspection = follow_up_with(DEFECT_FIXED);

    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c3'}");
    assert_refused(PHASE, inspection, MODERATOR, ACT_VERIFY, ON_D1);
    g_assert_cmpint(phase_next(inspection), ==, PHASE_FOLLOW_UP);
    advance(inspection);
    act(inspection, MODERATOR, ACT_VERIFY, ON_D1);
}

static void test_fixes_need_their_revision(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, ON_D1);
    assert_refused(INVALID, inspection, MODERATOR, ACT_ADVANCE, "{'to':'follow-up'}");
    assert_refused(INVALID, inspection, MODERATOR, ACT_ADVANCE,
                   "{'to':'follow-up','rework':{'commit':'c2','lines':1,'files':["
                   "{'path':'a.c','now':'a.c','hash':'h2'},{'path':'z.c'}]}}");
    advance(inspection);
    g_assert_cmpstr(inspection->reworked_commit, ==, "c2");
    g_assert_cmpstr(inspection_material(inspection, "a.c")->reworked_path, ==, "b.c");
}

static void test_reworked_text_is_one_revision(void)
{
    g_autoptr(Inspection) inspection = follow_up_with(DEFECT_FIXED);

    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c3'}");
    act(inspection, MODERATOR, ACT_ADVANCE,
        "{'to':'follow-up','rework':{'commit':'c3','lines':1,'files':[]}}");
    g_assert_null(inspection_material(inspection, "a.c")->reworked_hash);
}

static void test_parking_and_restoring(void)
{
    g_autoptr(Inspection) inspection = meeting_with_notes();
    const Note *note = note_of(inspection, "r1");

    assert_refused(INVALID, inspection, SCRIBE, ACT_RESTORE_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'r1'}");
    g_assert_true(note->parked);
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_RESTORE_NOTE, "{'note':'r1'}");
    g_assert_false(note->parked);

    act(inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_REJECT_NOTE, "{'note':'r1','reason':'No'}");
    g_assert_false(note->parked);
    g_assert_cmpstr(note->reason, ==, "No");
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_RESTORE_NOTE, "{'note':'r1'}");
    g_assert_true(note->state == NOTE_OPEN && !note->reason);

    log_defect(inspection, "major", "'r1','i1'");
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'r1'}");
    act(inspection, SCRIBE, ACT_RESTORE_NOTE, "{'note':'r1'}");
    g_assert_true(note->state == NOTE_OPEN && !note->defect);
    g_assert_cmpuint(defect_of(inspection, "D1")->notes->len, ==, 1);

    act(inspection, READER, ACT_NOTE, "{'id':'t','kind':'typo','text':'Teh'}");
    assert_refused(INVALID, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'t'}");
    assert_refused(NOT_FOUND, inspection, SCRIBE, ACT_PARK_NOTE, "{'note':'zz'}");
    assert_refused(NOT_FOUND, inspection, SCRIBE, ACT_RESTORE_NOTE, "{'note':'zz'}");
}

static void test_a_verification_is_taken_back(void)
{
    g_autoptr(Inspection) inspection = follow_up_with(DEFECT_VERIFIED);
    const Defect *defect = defect_of(inspection, "D1");

    act(inspection, MODERATOR, ACT_VERIFY, "{'label':'D1','undo':true}");
    g_assert_cmpint(defect->state, ==, DEFECT_FIXED);
    g_assert_cmpuint(defect->history->len, ==, 3);
    assert_refused(PHASE, inspection, MODERATOR, ACT_VERIFY, "{'label':'D1','undo':true}");
    assert_refused(NOT_FOUND, inspection, MODERATOR, ACT_VERIFY, "{'label':'D2','undo':true}");
    act(inspection, MODERATOR, ACT_VERIFY, "{'label':'D1'}");
}

/* Each rule that goes through the defects is tried on the last of three. */
static void test_every_defect_counts(void)
{
    g_autoptr(Inspection) inspection = inspection_with_defect("major");

    log_defect(inspection, "major", "");
    log_defect(inspection, "major", "");
    proceed_to(inspection, PHASE_REWORK);
    for (int i = 1; i <= 3; i++)
        act(inspection, AUTHOR, ACT_FIX, "{'label':'D%d','commit':'c2'}", i);
    advance(inspection);
    g_assert_cmpint(inspection->reworked_lines, ==, 10);
    g_assert_cmpint(phase_next(inspection), ==, PHASE_CLOSED);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D3','commit':'c3'}");
    g_assert_cmpint(phase_next(inspection), ==, PHASE_FOLLOW_UP);
    act(inspection, MODERATOR, ACT_REOPEN, "{'label':'D3','reason':'Still wrong'}");
    g_assert_cmpint(phase_next(inspection), ==, PHASE_REWORK);
    advance(inspection);
    advance(inspection);
    g_assert_cmpint(phase_next(inspection), ==, PHASE_CLOSED); /* left open, not reopened again */
}

static void test_an_escape_needs_its_finding(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_CLOSED);

    assert_refused(INVALID, inspection, OUTSIDER, ACT_ESCAPE, "{'text':'Crash'}");
    for (int i = 0; i < 3; i++)
        assert_refused(INVALID, inspection, OUTSIDER, ACT_ESCAPE,
                       "{'severity':'major','text':'Crash','%s':'%020001d'}",
                       (const char *[]){"ticket", "found_at", "commit"}[i], 7);
    act(inspection, OUTSIDER, ACT_ESCAPE, "{'severity':'major','text':'Crash'}");
    g_assert_cmpuint(inspection->escapes->len, ==, 1);
    g_assert_cmpstr(((const Escape *)inspection->escapes->pdata[0])->finding.text, ==, "Crash");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/defects/merge-keeps-every-finder", test_merge_keeps_every_finder);
    g_test_add_func("/defects/withdrawing-undoes-a-merge", test_withdrawing_undoes_a_merge);
    g_test_add_func("/defects/note-is-in-one-defect", test_note_is_in_one_defect);
    g_test_add_func("/defects/rejected-note-can-be-taken-up", test_rejected_note_can_be_taken_up);
    g_test_add_func("/defects/amending", test_amending);
    g_test_add_func("/defects/every-change-of-state", test_every_change_of_state);
    g_test_add_func("/defects/reasons-and-commits-are-required",
                    test_reasons_and_commits_are_required);
    g_test_add_func("/defects/reopening-returns-to-rework", test_reopening_returns_to_rework);
    g_test_add_func("/defects/fix-is-frozen-before-it-is-verified",
                    test_fix_is_frozen_before_it_is_verified);
    g_test_add_func("/defects/fixes-need-their-revision", test_fixes_need_their_revision);
    g_test_add_func("/defects/reworked-text-is-one-revision", test_reworked_text_is_one_revision);
    g_test_add_func("/defects/parking-and-restoring", test_parking_and_restoring);
    g_test_add_func("/defects/a-verification-is-taken-back", test_a_verification_is_taken_back);
    g_test_add_func("/defects/every-defect-counts", test_every_defect_counts);
    g_test_add_func("/defects/an-escape-needs-its-finding", test_an_escape_needs_its_finding);
    return g_test_run();
}
