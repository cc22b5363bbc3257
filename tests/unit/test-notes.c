/* Notes: what they may say, who sees them, and drafts. */
#include "fixture.h"

static void test_places(void)
{
    static const struct {
        const char *place;
        int outcome;
    } cases[] = {
        {"", ACCEPTED},
        {",'path':'a.h'", ACCEPTED},
        {",'path':'a.c','first':1,'last':500", ACCEPTED},
        {",'path':'z.c'", FAGAN_ERROR_NOT_FOUND},
        {",'path':'a.c','first':0,'last':1", FAGAN_ERROR_INVALID},
        {",'path':'a.c','first':1,'last':501", FAGAN_ERROR_INVALID},
        {",'path':'a.c','first':9,'last':8", FAGAN_ERROR_INVALID},
        {",'path':'a.c','first':9", FAGAN_ERROR_INVALID},
        {",'path':'a.c','first':'1','last':2", FAGAN_ERROR_INVALID},
        {",'path':'a.c','first':4294967297,'last':4294967297", FAGAN_ERROR_INVALID},
    };
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_outcome(
            cases[i].outcome, inspection, READER, ACT_NOTE, NULL,
            json_of("{'id':'n%zu','kind':'question','text':'Why?'%s}", i, cases[i].place));
}

static void test_content(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autofree char *essay = g_strnfill(20001, 'x');

    assert_refused(INVALID, inspection, READER, ACT_NOTE, "{'id':'n','kind':'defect','text':'x'}");
    assert_refused(INVALID, inspection, READER, ACT_NOTE, "{'id':'n','kind':'typo','text':' '}");
    assert_refused(INVALID, inspection, READER, ACT_NOTE, "{'id':'n','kind':'rant','text':'x'}");
    assert_refused(INVALID, inspection, READER, ACT_NOTE,
                   "{'id':'n','kind':'typo','text':'x','question':3}");
    assert_refused(INVALID, inspection, READER, ACT_NOTE, "{'id':'n','kind':'typo','text':'%s'}",
                   essay);
    act(inspection, READER, ACT_NOTE, "{'id':'n','kind':'typo','text':'%s'}", essay + 1);
    assert_refused(INVALID, inspection, SCRIBE, ACT_NOTE, "{'id':'n','kind':'typo','text':'x'}");
}

/* A draft that was a suspected defect first still carries its severity. */
static void test_question_has_no_severity(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    act(inspection, READER, ACT_NOTE, "{'id':'n','kind':'question','severity':'major','text':'x'}");
    g_assert_cmpint(note_of(inspection, "n")->finding.severity, ==, UNSET);
    g_assert_cmpstr(note_kind_label(note_of(inspection, "n")), ==, "Question");
}

static void test_found_by_the_start_of_the_id(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_note(inspection, READER, "ab12");
    g_assert_null(note_of(inspection, ""));
    write_note(inspection, READER, "ab34");
    g_assert_cmpstr(note_of(inspection, "AB3")->id, ==, "ab34");
    g_assert_null(note_of(inspection, "ab"));
    g_assert_null(note_of(inspection, "ab345"));
}

static void test_reading_order(void)
{
    static const char *const places[] = {
        "'id':'e','path':'a.h','first':1,'last':1", "'id':'d','path':'a.c','first':10,'last':10",
        "'id':'c','path':'a.c','first':9,'last':20", "'id':'b','path':'a.c'", "'id':'a'"};
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
        act(inspection, READER, ACT_NOTE, "{%s,'kind':'question','text':'Why?'}", places[i]);
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);
    g_assert_cmpuint(notes->len, ==, G_N_ELEMENTS(places));
    for (guint i = 0; i < notes->len; i++)
        g_assert_cmpint(((const Note *)notes->pdata[i])->id[0], ==, 'a' + (int)i);
}

static void test_answers(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    assert_refused(INVALID, inspection, READER, ACT_ANSWER, "{'question':0,'answer':'no'}");
    assert_refused(INVALID, inspection, READER, ACT_ANSWER, "{'question':3,'answer':'no'}");
    assert_refused(INVALID, inspection, READER, ACT_ANSWER, "{'question':2,'answer':'maybe'}");
    act(inspection, READER, ACT_ANSWER, "{'question':2,'answer':'yes'}");
    act(inspection, READER, ACT_ANSWER, "{'question':2,'answer':'no'}");
    act(inspection, SCRIBE, ACT_ANSWER, "{'question':2,'answer':'no'}");
    g_assert_cmpint(inspection_count_answers(inspection, 1, ANSWER_NO), ==, 2);
    g_assert_cmpint(inspection_count_answers(inspection, 1, ANSWER_YES), ==, 0);
}

static Inspection *after_the_reader_submits(void)
{
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_note(inspection, READER, "n1");
    act(inspection, READER, ACT_ANSWER, "{'question':1,'answer':'no'}");
    act(inspection, READER, ACT_SUBMIT, "{}");
    return inspection;
}

static gboolean sees_the_note(const Inspection *inspection, const char *viewer)
{
    g_autoptr(Inspection) view = fork_of(inspection);

    inspection_conceal(view, inspection_participant(view, viewer));
    const gboolean sees = view->notes->len > 0;
    g_assert_cmpint(note_of(view, "n1") != NULL, ==, sees);
    g_assert_cmpint(inspection_count_answers(view, 0, ANSWER_NO), ==, sees);
    return sees;
}

static void test_concealed_until_the_viewer_submits(void)
{
    g_autoptr(Inspection) inspection = after_the_reader_submits();

    g_assert_true(sees_the_note(inspection, READER));
    g_assert_false(sees_the_note(inspection, MODERATOR));
    g_assert_false(sees_the_note(inspection, AUTHOR));
    g_assert_false(sees_the_note(inspection, OUTSIDER));
    g_assert_false(sees_the_note(inspection, SCRIBE));
    act(inspection, SCRIBE, ACT_SUBMIT, "{}");
    g_assert_true(sees_the_note(inspection, SCRIBE));
}

static void test_the_meeting_reveals_all(void)
{
    g_autoptr(Inspection) inspection = after_the_reader_submits();

    proceed_to(inspection, PHASE_MEETING);
    g_assert_true(sees_the_note(inspection, TRAINEE));
    g_assert_true(sees_the_note(inspection, OUTSIDER));
}

static void test_cancelling_reveals_nothing(void)
{
    g_autoptr(Inspection) inspection = after_the_reader_submits();

    proceed_to(inspection, PHASE_CANCELLED);
    g_assert_false(sees_the_note(inspection, SCRIBE));
}

static gboolean try_draft(Inspection *inspection, const char *person, const char *path)
{
    g_autoptr(json_t) data = json_of("{'id':'d1','kind':'question','text':'x','path':'%s'}", path);
    const Statement statement = {.kind = "note", .actor = person, .time = TIME, .data = data};

    return journal_try_draft(inspection, statement, NULL);
}

static void test_draft_stays_out_of_the_journal(void)
{
    for (Phase phase = PHASE_PREPARATION; phase <= PHASE_CLOSED; phase++) {
        g_autoptr(Inspection) view = inspection_at(KIND_FORMAL, phase);

        g_assert_false(try_draft(view, READER, "z.c"));
        g_assert_false(try_draft(view, OUTSIDER, "a.c"));
        g_assert_true(try_draft(view, READER, "a.c"));
        g_assert_cmpint(view->phase, ==, phase);
        g_assert_cmpint(note_of(view, "d1")->state, ==, NOTE_DRAFT);
        g_assert_cmpint(inspection_open_notes(view), ==, 0);
        g_autoptr(Inspection) shared = fork_of(view);
        g_assert_cmpuint(shared->notes->len, ==, 0);
    }
}

static void test_no_answer_without_a_checklist(void)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(plan, "checklists", json_array());
    g_autoptr(Inspection) inspection = inspection_from(plan, PHASE_PREPARATION);
    assert_refused(INVALID, inspection, READER, ACT_ANSWER, "{'question':1,'answer':'yes'}");
}

static void test_only_a_first_submission_is_independent(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    const Participant *reader = inspection_participant(inspection, READER);

    write_note(inspection, READER, "before");
    act(inspection, READER, ACT_SUBMIT, "{}");
    g_assert_cmpint(reader->minutes, ==, UNSET);
    write_note(inspection, READER, "after");
    act(inspection, READER, ACT_SUBMIT, "{'minutes':1}");
    act(inspection, READER, ACT_SUBMIT, "{'minutes':20}");
    proceed_to(inspection, PHASE_MEETING);
    write_note(inspection, TRAINEE, "meeting");
    act(inspection, TRAINEE, ACT_SUBMIT, "{}");

    g_assert_cmpint(reader->minutes, ==, 21);
    g_assert_true(reader->independent && note_of(inspection, "before")->independent);
    g_assert_false(note_of(inspection, "after")->independent);
    g_assert_false(note_of(inspection, "meeting")->independent);
    g_assert_false(inspection_participant(inspection, TRAINEE)->independent);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/notes/places", test_places);
    g_test_add_func("/notes/content", test_content);
    g_test_add_func("/notes/question-has-no-severity", test_question_has_no_severity);
    g_test_add_func("/notes/found-by-the-start-of-the-id", test_found_by_the_start_of_the_id);
    g_test_add_func("/notes/reading-order", test_reading_order);
    g_test_add_func("/notes/answers", test_answers);
    g_test_add_func("/notes/concealed-until-the-viewer-submits",
                    test_concealed_until_the_viewer_submits);
    g_test_add_func("/notes/the-meeting-reveals-all", test_the_meeting_reveals_all);
    g_test_add_func("/notes/cancelling-reveals-nothing", test_cancelling_reveals_nothing);
    g_test_add_func("/notes/draft-stays-out-of-the-journal", test_draft_stays_out_of_the_journal);
    g_test_add_func("/notes/no-answer-without-a-checklist", test_no_answer_without_a_checklist);
    g_test_add_func("/notes/only-a-first-submission-is-independent",
                    test_only_a_first_submission_is_independent);
    return g_test_run();
}
