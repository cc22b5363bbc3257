/* What did not see what, and what the moderator does about it. */
#include "fixture.h"
#include "invariants.h"

#include "inspection/redaction.h"
#include "inspection/settling.h"

#include <string.h>

static Aside *aside_at(const Inspection *inspection, guint index)
{
    g_assert_cmpuint(index, <, inspection->asides->len);
    return inspection->asides->pdata[index];
}

static int settle(Inspection *inspection, const char *actor, guint index, gboolean apply)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const int outcome = attempt(
        inspection, actor, ACT_SETTLE, NULL,
        json_pack("{ss sb}", "entry", aside_at(inspection, index)->entry->id, "apply", apply));

    assert_sound(inspection);
    if (outcome == ACCEPTED && json_array_size(inspection->heads) == 1)
        assert_folds_alike(inspection, random);
    return outcome;
}

static Inspection *with_late_note(Phase phase)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(there, TRAINEE, "late");
    proceed_to(here, phase);
    return merge_of(here, there);
}

static void test_a_late_note_joins_the_meeting(void)
{
    g_autoptr(Inspection) inspection = with_late_note(PHASE_MEETING);

    g_assert_cmpint(inspection_count_awaiting(inspection), ==, 1);
    g_assert_cmpint(settle(inspection, TRAINEE, 0, TRUE), ==, FAGAN_ERROR_ROLE);
    g_assert_cmpint(settle(inspection, MODERATOR, 0, TRUE), ==, ACCEPTED);
    g_assert_cmpint(note_of(inspection, "late")->state, ==, NOTE_OPEN);
    g_assert_cmpstr(note_of(inspection, "late")->by->person, ==, TRAINEE);
    g_assert_cmpint(inspection_count_awaiting(inspection), ==, 0);
    g_assert_cmpint(settle(inspection, MODERATOR, 0, FALSE), ==, FAGAN_ERROR_INVALID);
}

static void test_after_the_meeting_it_becomes_a_defect(void)
{
    g_autoptr(Inspection) inspection = with_late_note(PHASE_REWORK);

    g_assert_cmpint(settle(inspection, MODERATOR, 0, TRUE), ==, ACCEPTED);
    g_assert_true(note_of(inspection, "late")->defect == defect_of(inspection, "D1"));
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    g_assert_cmpint(defect_of(inspection, "D1")->state, ==, DEFECT_FIXED);
}

static void test_after_the_close_it_has_escaped(void)
{
    for (int apply = FALSE; apply <= TRUE; apply++) {
        g_autoptr(Inspection) inspection = with_late_note(PHASE_CLOSED);

        g_assert_cmpint(inspection_confers(inspection), ==, STATUS_NEVER);
        g_assert_cmpint(settle(inspection, MODERATOR, 0, apply), ==, ACCEPTED);
        g_assert_cmpuint(inspection->escapes->len, ==, apply);
        g_assert_cmpuint(inspection->notes->len + inspection->defects->len, ==, 0);
        g_assert_cmpint(inspection_confers(inspection), ==, STATUS_INSPECTED);
    }
}

#define AMEND "{'label':'D1','severity':'minor','text':'%s'}"

static void test_two_edits_conflict(void)
{
    g_autoptr(Inspection) here = inspection_with_defect("minor");
    g_autoptr(Inspection) there = fork_of(here);

    act(here, SCRIBE, ACT_AMEND_DEFECT, AMEND, "Here");
    act(there, SCRIBE, ACT_AMEND_DEFECT, AMEND, "There");
    g_autoptr(Inspection) merged = merge_of(here, there);
    const char *other = entry_text(aside_at(merged, 0)->entry, "text");
    g_assert_cmpint(aside_at(merged, 0)->kind, ==, ASIDE_CONFLICT);
    g_assert_cmpstr(defect_of(merged, "D1")->finding.text, ==,
                    g_str_equal(other, "Here") ? "There" : "Here");
    g_assert_cmpint(settle(merged, MODERATOR, 0, TRUE), ==, ACCEPTED);
    g_assert_cmpstr(defect_of(merged, "D1")->finding.text, ==, other);
}

static void test_the_same_submission_counts_once(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(here, READER, "n");
    act(here, READER, ACT_SUBMIT, "{'minutes':30}");
    fixture_time = "2030-01-01T00:00:00Z";
    write_note(there, READER, "n");
    act(there, READER, ACT_SUBMIT, "{'minutes':30}");
    fixture_time = TIME;
    g_autoptr(Inspection) merged = merge_of(here, there);
    g_assert_cmpuint(merged->notes->len, ==, 1);
    g_assert_cmpint(inspection_participant(merged, READER)->minutes, ==, 30);
    g_assert_cmpuint(merged->asides->len, ==, 2);
    g_assert_cmpint(inspection_count_awaiting(merged), ==, 0);
}

/* Each desktop then defers or waives its own D1. */
static Inspection *with_twins(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_MEETING);
    g_autoptr(Inspection) there = fork_of(here);

    log_defect(here, "major", "");
    act(here, MODERATOR, ACT_DEFER, "{'label':'D1','reason':'Later'}");
    log_defect(there, "minor", "");
    act(there, MODERATOR, ACT_WAIVE, "{'label':'D1','reason':'Dead code'}");
    return merge_of(here, there);
}

static void test_twins_keep_their_number_and_their_history(void)
{
    g_autoptr(Inspection) merged = with_twins();
    g_autofree char *next = inspection_next_label(merged);

    g_assert_null(defect_of(merged, "D1"));
    for (int i = 0; i < 2; i++) {
        const Defect *defect = defect_of(merged, i ? "d1B" : "1a");
        g_assert_cmpint(defect->state, ==,
                        defect->finding.severity == SEVERITY_MAJOR ? DEFECT_DEFERRED
                                                                   : DEFECT_WAIVED);
    }
    g_assert_cmpstr(next, ==, "D2");
    g_assert_cmpint(inspection_count_awaiting(merged), ==, 1);
}

static void test_a_twin_is_kept_or_withdrawn(void)
{
    for (int keep = FALSE; keep <= TRUE; keep++) {
        g_autoptr(Inspection) merged = with_twins();

        g_assert_cmpint(settle(merged, MODERATOR, 0, keep), ==, ACCEPTED);
        g_assert_cmpuint(merged->defects->len, ==, 1 + keep);
        g_assert_nonnull(defect_of(merged, "D1a"));
    }
}

static void test_of_two_closes_the_moderator_may_choose_the_other(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_FOLLOW_UP);
    g_autoptr(Inspection) there = fork_of(here);

    proceed_to(here, PHASE_CLOSED);
    act(there, READER, ACT_ANSWER, "{'question':1,'answer':'no'}");
    proceed_to(there, PHASE_CLOSED);
    g_autoptr(Inspection) merged = merge_of(here, there);
    g_assert_true(merged->entered[PHASE_CLOSED] == here->entered[PHASE_CLOSED]);
    g_assert_cmpint(inspection_confers(merged), ==, STATUS_NEVER);
    g_assert_cmpint(settle(merged, MODERATOR, merged->asides->len - 1, TRUE), ==, ACCEPTED);
    g_assert_true(merged->entered[PHASE_CLOSED] == there->entered[PHASE_CLOSED]);
    g_assert_cmpint(inspection_count_answers(merged, 0, ANSWER_NO), ==, 1);
    g_assert_cmpstr(aside_outcome(merged, aside_at(merged, merged->asides->len - 1)), ==,
                    "Replaced");
    g_assert_cmpint(inspection_count_awaiting(merged), ==, 0);
    g_assert_cmpint(inspection_confers(merged), ==, STATUS_INSPECTED);
}

static void test_a_forgotten_cancellation_does_not_undo_a_close(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PLANNING);
    g_autoptr(Inspection) there = fork_of(here);

    proceed_to(here, PHASE_CLOSED);
    proceed_to(there, PHASE_CANCELLED);
    g_autoptr(Inspection) merged = merge_of(here, there);
    g_assert_cmpint(merged->phase, ==, PHASE_CLOSED);
    g_assert_cmpuint(merged->asides->len, ==, 1);
}

static void test_an_unknown_entry_can_be_dismissed(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) inspection =
        fold_with(start, foreign_entry(start, READER, "no-such-act", json_object()));

    g_assert_cmpint(settle(inspection, MODERATOR, 0, TRUE), ==, FAGAN_ERROR_INVALID);
    g_assert_cmpint(settle(inspection, MODERATOR, 0, FALSE), ==, ACCEPTED);
    write_note(inspection, READER, "n");
}

static int redact(Inspection *inspection, const char *actor, const char *what)
{
    return attempt(inspection, actor, ACT_REDACT, NULL,
                   json_pack("{so ss}", "hashes", redaction_of_item(inspection, what, NULL),
                             "reason", "A key"));
}

static void test_who_may_redact(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    write_note(inspection, READER, "first");
    write_note(inspection, AUTHOR, "copy"); /* of its words */
    g_assert_cmpint(redact(inspection, AUTHOR, "copy"), ==, FAGAN_ERROR_ROLE);
    g_assert_cmpint(redact(inspection, OUTSIDER, "first"), ==, FAGAN_ERROR_ROLE);
    g_assert_cmpint(redact(inspection, READER, "first"), ==, ACCEPTED);
    g_assert_cmpint(redact(inspection, MODERATOR, "first"), ==, ACCEPTED);
}

static void test_a_redaction_is_never_late(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(there, READER, "secret");
    g_assert_cmpint(redact(there, READER, "secret"), ==, ACCEPTED);
    proceed_to(here, PHASE_CLOSED);
    g_autoptr(Inspection) merged = merge_of(here, there);
    g_assert_cmpuint(merged->redactions->len, ==, 1);
}

static void test_an_entry_keeps_its_id_without_its_text(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    write_note(inspection, READER, "secret");
    g_assert_cmpint(redact(inspection, READER, "secret"), ==, ACCEPTED);
    const Entry *whole = note_of(inspection, "secret")->entry;
    g_autoptr(GHashTable) redacted = inspection_redacted(inspection);
    g_autoptr(Entry) bare = entry_revise(whole, NULL, NULL, redacted, NULL);
    g_autoptr(Entry) mended = entry_revise(bare, NULL, whole, NULL, NULL);

    g_assert_cmpstr(bare->id, ==, whole->id);
    g_assert_cmpstr(entry_text(bare, "text"), ==, REMOVED_TEXT);
    g_assert_null(memmem(g_bytes_get_data(bare->bytes, NULL), g_bytes_get_size(bare->bytes),
                         "Off by one", strlen("Off by one")));
    g_assert_true(g_bytes_equal(mended->bytes, whole->bytes));
}

static void test_a_tangle_is_refused(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(GPtrArray) entries = entry_array_new();

    for (guint i = 0; i < start->entries->len; i++)
        g_ptr_array_add(entries, entry_ref(start->entries->pdata[i]));
    for (int i = 1; i <= 2100; i++) {
        g_ptr_array_add(entries,
                        foreign_entry(start, READER, "submit", json_of("{'minutes':%d}", i)));
        g_autoptr(Graph) graph = i == 1900 || i == 2100 ? graph_new(entries) : NULL;
        if (graph)
            g_assert_cmpint(journal_check_size(graph, NULL), ==, i == 1900);
    }
}

/* The entries' ids order them, so other times give both orders. */
static void test_an_acceptance_contests_a_rejection(void)
{
    for (int second = 0; second < 16; second++) {
        g_autofree char *time = g_strdup_printf("2027-03-01T10:00:%02dZ", second);
        g_autoptr(Inspection) here = inspection_with_defect("minor");

        write_note(here, READER, "a");
        write_note(here, READER, "b");
        g_autoptr(Inspection) there = fork_of(here);
        fixture_time = time;
        act(there, SCRIBE, ACT_REJECT_NOTE, "{'note':'b','reason':'No'}");
        fixture_time = TIME;
        act(here, SCRIBE, second % 2 ? ACT_LOG_DEFECT : ACT_AMEND_DEFECT,
            "{'label':'D%d','severity':'major','text':'x','notes':['a','b']}", 1 + second % 2);

        g_autoptr(Inspection) merged = merge_of(here, there);
        const Aside *aside = aside_at(merged, 0);
        const Defect *defect = note_of(merged, "b")->defect;
        g_assert_true(aside->kind == ASIDE_CONFLICT && entry_text(aside->entry, "reason"));
        g_assert_false(g_ptr_array_find(merged->applied, aside->entry, NULL));
        g_assert_cmpuint(defect->notes->len, ==, 2);
        g_assert_cmpint(settle(merged, MODERATOR, 0, TRUE), ==, ACCEPTED);
        g_assert_cmpint(note_of(merged, "b")->state, ==, NOTE_REJECTED);
        g_assert_cmpuint(defect->notes->len, ==, 1);
    }
}

static void test_an_applied_amendment_keeps_what_it_left(void)
{
    static const char *const amendment =
        "{'label':'D1','severity':'%s','text':'%s','path':'a.c','first':%d,'last':9,'question':%d,"
        "'type':'%s','left':{'%s':true}}";
    static const char *const fields[] = {"severity", "text", "place", "question", "type"};

    for (guint left = 0; left < G_N_ELEMENTS(fields); left++) {
        g_autoptr(Inspection) here = inspection_with_defect("minor");
        g_autoptr(Inspection) there = fork_of(here);

        act(here, SCRIBE, ACT_AMEND_DEFECT, amendment, "major", "A", 1, 1, "logic", fields[left]);
        act(there, SCRIBE, ACT_AMEND_DEFECT, amendment, "minor", "B", 2, 2, "data", fields[left]);
        g_autoptr(Inspection) merged = merge_of(here, there);
        const Defect *now = defect_of(merged, "D1");
        const Defect was = *now;
        g_assert_cmpint(settle(merged, MODERATOR, 0, TRUE), ==, ACCEPTED);
        const gboolean kept[] = {
            now->finding.severity == was.finding.severity,
            now->finding.text == was.finding.text,
            now->finding.place.first == was.finding.place.first,
            now->finding.question == was.finding.question,
            now->axes[AXIS_TYPE] == was.axes[AXIS_TYPE],
        };
        for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
            g_assert_cmpint(kept[i], ==, i == left);
    }
}

static gboolean chain_fits(const Inspection *start, const char *kind, guint total)
{
    g_autoptr(GPtrArray) entries = entry_array_new();
    g_autoptr(json_t) data = json_object();

    for (guint i = 0; i < start->entries->len; i++)
        g_ptr_array_add(entries, entry_ref(start->entries->pdata[i]));
    while (entries->len < total) {
        g_autoptr(json_t) parents =
            json_pack("[s]", ((const Entry *)entries->pdata[entries->len - 1])->id);
        g_ptr_array_add(entries, entry_new(&(Statement){.kind = kind,
                                                        .inspection = start->plan->id,
                                                        .actor = MODERATOR,
                                                        .time = TIME,
                                                        .parents = parents,
                                                        .data = data},
                                           NULL));
    }
    g_autoptr(Graph) graph = graph_new(entries);
    return journal_check_size(graph, NULL);
}

static void test_a_journal_ends_at_its_limits(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    g_assert_true(chain_fits(start, "advance", JOURNAL_MAX_SEALS));
    g_assert_false(chain_fits(start, "advance", JOURNAL_MAX_SEALS + 1));
    g_assert_true(chain_fits(start, "submit", JOURNAL_MAX_ENTRIES));
    g_assert_false(chain_fits(start, "submit", JOURNAL_MAX_ENTRIES + 1));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settling/a-late-note-joins-the-meeting", test_a_late_note_joins_the_meeting);
    g_test_add_func("/settling/after-the-meeting-it-becomes-a-defect",
                    test_after_the_meeting_it_becomes_a_defect);
    g_test_add_func("/settling/after-the-close-it-has-escaped",
                    test_after_the_close_it_has_escaped);
    g_test_add_func("/settling/two-edits-conflict", test_two_edits_conflict);
    g_test_add_func("/settling/the-same-submission-counts-once",
                    test_the_same_submission_counts_once);
    g_test_add_func("/settling/twins-keep-their-number-and-their-history",
                    test_twins_keep_their_number_and_their_history);
    g_test_add_func("/settling/a-twin-is-kept-or-withdrawn", test_a_twin_is_kept_or_withdrawn);
    g_test_add_func("/settling/of-two-closes-the-moderator-may-choose-the-other",
                    test_of_two_closes_the_moderator_may_choose_the_other);
    g_test_add_func("/settling/a-forgotten-cancellation-does-not-undo-a-close",
                    test_a_forgotten_cancellation_does_not_undo_a_close);
    g_test_add_func("/settling/an-unknown-entry-can-be-dismissed",
                    test_an_unknown_entry_can_be_dismissed);
    g_test_add_func("/settling/who-may-redact", test_who_may_redact);
    g_test_add_func("/settling/a-redaction-is-never-late", test_a_redaction_is_never_late);
    g_test_add_func("/settling/an-entry-keeps-its-id-without-its-text",
                    test_an_entry_keeps_its_id_without_its_text);
    g_test_add_func("/settling/a-tangle-is-refused", test_a_tangle_is_refused);
    g_test_add_func("/settling/an-acceptance-contests-a-rejection",
                    test_an_acceptance_contests_a_rejection);
    g_test_add_func("/settling/an-applied-amendment-keeps-what-it-left",
                    test_an_applied_amendment_keeps_what_it_left);
    g_test_add_func("/settling/a-journal-ends-at-its-limits", test_a_journal_ends_at_its_limits);
    return g_test_run();
}
