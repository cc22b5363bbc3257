/* Entries, and the fold of journals that came from several desktops. */
#include "fixture.h"
#include "invariants.h"

#include <string.h>

#define ENVELOPE "'kind':'submit','actor':'a@example.org','time':'2027-03-01T10:00:00Z'"

static Entry *parse(const char *quoted, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_take(
        g_strdelimit(g_strconcat(quoted, "\n", NULL), "'", '"'), strlen(quoted) + 1);

    return entry_parse(bytes, error);
}

static void test_entry_is_named_by_its_bytes(void)
{
    g_autoptr(Inspection) empty = inspection_new();
    g_autoptr(Entry) one = foreign_entry(empty, "a@example.org", "x", json_of("{'b':1,'a':'é'}"));
    g_autoptr(Entry) other = foreign_entry(empty, "a@example.org", "x", json_of("{'a':'é','b':1}"));
    const char *expected = "{\"actor\":\"a@example.org\",\"data\":{\"a\":\"é\",\"b\":1},"
                           "\"format\":1,\"kind\":\"x\",\"parents\":[],\"time\":\"" TIME "\"}\n";
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, expected, -1);

    g_assert_cmpstr(one->id, ==, hash);
    g_assert_cmpstr(other->id, ==, hash);
    g_assert_cmpstr(one->says.inspection, ==, hash);
    g_assert_cmpstr(entry_text(one, "a"), ==, "é");
    g_assert_null(entry_text(one, "b"));
}

static void test_damaged_entries(void)
{
    static const char *const texts[] = {
        "",
        "[]",
        "\xff",
        "{'format':1," ENVELOPE ",'parents':[],'data':{}",
        "{'format':1," ENVELOPE ",'parents':[],'data':{}} 1",
        "{'format':1," ENVELOPE ",'parents':[]}",
        "{'format':1," ENVELOPE ",'parents':[1],'data':{}}",
        "{'format':1," ENVELOPE ",'parents':{},'data':{}}",
        "{'format':1," ENVELOPE ",'parents':[],'data':[]}",
        "{'format':1," ENVELOPE ",'parents':[],'data':{'a':1,'a':2}}",
        "{'format':1," ENVELOPE ",'parents':[],'data':{'a':'\\u0000'}}",
        "{'format':'1'," ENVELOPE ",'parents':[],'data':{}}",
        "{'format':1," ENVELOPE ",'parents':[],'data':{}}\n'a text that it does not cite'",
        "{'format':1," ENVELOPE ",'parents':[],'data':{}}\nno signature",
        "{'format':0," ENVELOPE ",'parents':[],'data':{}}",
        "{'format':4294967297," ENVELOPE ",'parents':[],'data':{}}",
        "{'format':1,'kind':'x','actor':'a','time':'2027-03-01T10:00:00','parents':[],'data':{}}",
    };
    g_autoptr(Entry) sound = parse("{'format':1," ENVELOPE ",'parents':[],'data':{}}", NULL);

    g_assert_nonnull(sound);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Entry) entry = parse(texts[i], &error);
        g_assert_null(entry);
        g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED);
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
}

static void test_what_cannot_be_recorded(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_CLOSED);
    g_autofree char *huge = g_strnfill(ENTRY_MAX_BYTES, 'x');

    assert_outcome(FAGAN_ERROR_INVALID, inspection, "\xe9@example.org", ACT_ADDENDUM, NULL,
                   json_of("{'text':'x'}"));
    assert_outcome(FAGAN_ERROR_INVALID, inspection, READER, ACT_ADDENDUM, NULL,
                   json_pack("{so}", "text", json_string_nocheck("caf\xe9")));
    assert_outcome(FAGAN_ERROR_INVALID, inspection, READER, ACT_ADDENDUM, NULL,
                   json_pack("{ss ss}", "text", "x", "more", huge));
}

static void assert_fold_fails(const GPtrArray *entries, FaganError code)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(journal_fold(entries, &error));
    g_assert_error(error, FAGAN_ERROR, (int)code);
}

static void test_no_plan(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();

    assert_fold_fails(entries, FAGAN_ERROR_DAMAGED);
    g_ptr_array_add(entries, inspection->entries->pdata[1]);
    assert_fold_fails(entries, FAGAN_ERROR_DAMAGED);
}

static void test_plan_under_later_rules(void)
{
    g_autoptr(Inspection) empty = inspection_new();
    g_autoptr(GPtrArray) entries = entry_array_new();

    g_ptr_array_add(entries, foreign_entry(empty, MODERATOR, "plan", json_of("{'rules':2}")));
    assert_fold_fails(entries, FAGAN_ERROR_NEWER);
}

static void assert_one_aside(const Inspection *inspection, AsideKind kind)
{
    g_assert_cmpuint(inspection->asides->len, ==, 1);
    const Aside *aside = inspection->asides->pdata[0];
    g_assert_cmpint(aside->kind, ==, kind);
    g_assert_true(inspection_sets_aside(inspection, aside->entry));
    g_assert_true(g_ptr_array_find(inspection->entries, aside->entry, NULL));
    assert_sound(inspection);
}

static void test_refused_import_spares_its_descendants(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) inspection =
        fold_with(start, foreign_entry(start, AUTHOR, "cancel", json_of("{'reason':'No'}")));

    write_note(inspection, READER, "n1");
    write_note(start, SCRIBE, "n2");
    g_autoptr(Inspection) merged = merge_of(inspection, start);
    assert_one_aside(merged, ASIDE_REFUSED);
    g_assert_cmpint(merged->phase, ==, PHASE_PREPARATION);
    g_assert_cmpuint(merged->notes->len, ==, 2);
}

/* Whether its id sorts before the plan's or after it. */
static void test_refused_root_is_shown(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PLANNING);

    json_array_clear(start->heads);
    for (int i = 1; i <= 40; i++) {
        g_autoptr(Inspection) inspection =
            fold_with(start, foreign_entry(start, READER, "submit", json_of("{'minutes':%d}", i)));
        assert_one_aside(inspection, ASIDE_REFUSED);
    }
}

static void test_entry_waits_for_its_parent(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(there, READER, "n1");
    write_note(there, READER, "n2");
    g_autoptr(Inspection) partial = fold_with(here, entry_ref(there->entries->pdata[3]));
    assert_one_aside(partial, ASIDE_REFUSED);
    g_assert_true(json_equal(partial->heads, here->heads));
    g_autoptr(Inspection) whole = fold_with(partial, entry_ref(there->entries->pdata[2]));
    g_assert_cmpuint(whole->asides->len, ==, 0);
    g_assert_cmpuint(whole->notes->len, ==, 2);
}

static void test_unknown_kind_makes_it_read_only(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) inspection =
        fold_with(start, foreign_entry(start, MODERATOR, "no-such-act", json_object()));

    assert_one_aside(inspection, ASIDE_NEWER);
    assert_refused(NEWER, inspection, READER, ACT_SUBMIT, "{}");
}

static void test_later_format_makes_it_read_only(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PLANNING);
    g_autofree char *text =
        g_strdup_printf("{'format':2," ENVELOPE ",'inspection':'%s','parents':['%s'],'data':{}}",
                        start->plan->id, start->plan->id);
    g_autoptr(Inspection) inspection = fold_with(start, parse(text, NULL));

    assert_one_aside(inspection, ASIDE_NEWER);
    assert_refused(NEWER, inspection, MODERATOR, ACT_ADVANCE, "{'to':'preparation'}");
}

static void test_concurrent_preparation_merges(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    g_autoptr(Inspection) there = fork_of(here);

    write_note(here, READER, "n1");
    write_note(there, SCRIBE, "n2");
    g_autoptr(Inspection) merged = merge_of(here, there);
    g_assert_cmpuint(merged->notes->len, ==, 2);
    g_assert_cmpuint(json_array_size(merged->heads), ==, 2);
    act(merged, READER, ACT_SUBMIT, "{}");
    g_assert_cmpuint(json_array_size(merged->heads), ==, 1);
    g_assert_cmpuint(merged->asides->len, ==, 0);
}

static void test_conflict_is_kept_and_withholds_the_status(void)
{
    g_autoptr(Inspection) here = inspection_with_defect("minor");
    g_autoptr(Inspection) there = fork_of(here);

    act(here, MODERATOR, ACT_WAIVE, "{'label':'D1','reason':'Dead code'}");
    act(there, MODERATOR, ACT_DEFER, "{'label':'D1','reason':'Later'}");
    g_autoptr(Inspection) merged = merge_of(here, there);
    act(merged, MODERATOR, ACT_VERDICT, "{'verdict':'accept'}");
    assert_outcome(FAGAN_ERROR_GATE, merged, MODERATOR, ACT_ADVANCE, NULL, next_step(merged));
    assert_outcome(ACCEPTED, merged, MODERATOR, ACT_ADVANCE, "No time", next_step(merged));
    assert_one_aside(merged, ASIDE_CONFLICT);
    g_assert_cmpint(inspection_confers(merged), ==, STATUS_NEVER);
}

static void test_phase_changes_conflict(void)
{
    g_autoptr(Inspection) here = inspection_at(KIND_FORMAL, PHASE_PLANNING);
    g_autoptr(Inspection) there = fork_of(here);

    advance(here);
    proceed_to(there, PHASE_CANCELLED);
    g_autoptr(Inspection) merged = merge_of(here, there);
    assert_one_aside(merged, ASIDE_CONFLICT);
    g_assert_cmpint(merged->phase, ==, PHASE_CANCELLED);
}

/* The inspection closes on one desktop while another, which is behind, acts. Takes the data. */
static Status status_after_late(Inspection *here, const char *actor, ActKind kind, json_t *data)
{
    g_autoptr(Inspection) there = fork_of(here);

    assert_outcome(ACCEPTED, there, actor, kind, NULL, data);
    proceed_to(here, PHASE_CLOSED);
    g_autoptr(Inspection) merged = merge_of(here, there);
    assert_one_aside(merged, ASIDE_LATE);
    g_assert_true(merged->entered[PHASE_CLOSED] == here->entered[PHASE_CLOSED]);
    g_assert_cmpuint(merged->notes->len, ==, here->notes->len);
    return inspection_confers(merged);
}

static Status status_after_late_note(const char *kind, const char *severity)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_PREPARATION);

    return status_after_late(
        inspection, TRAINEE, ACT_NOTE,
        json_of("{'id':'n','kind':'%s','severity':'%s','text':'x'}", kind, severity));
}

static void test_late_major_withholds_the_status(void)
{
    g_assert_cmpint(status_after_late_note("defect", "minor"), ==, STATUS_INSPECTED);
    g_assert_cmpint(status_after_late_note("defect", "major"), ==, STATUS_NEVER);
    g_assert_cmpint(status_after_late_note("defect", "Major"), ==, STATUS_NEVER);
    g_assert_cmpint(status_after_late_note("typo", "major"), ==, STATUS_INSPECTED);
}

static Status status_after_late_act(const char *severity, ActKind kind, const char *data)
{
    g_autoptr(Inspection) inspection = inspection_with_defect(severity);

    act(inspection, MODERATOR, ACT_WAIVE, "{'label':'D1','reason':'Dead code'}");
    proceed_to(inspection, PHASE_FOLLOW_UP);
    return status_after_late(inspection, MODERATOR, kind, json_of("%s", data));
}

static void test_late_reopening_withholds_the_status(void)
{
    const char *data = "{'label':'D1','reason':'It is reachable'}";

    g_assert_cmpint(status_after_late_act("minor", ACT_REOPEN, data), ==, STATUS_INSPECTED);
    g_assert_cmpint(status_after_late_act("major", ACT_REOPEN, data), ==, STATUS_NEVER);
}

static void test_late_reinspect_withholds_the_status(void)
{
    g_assert_cmpint(status_after_late_act("minor", ACT_VERDICT, "{'verdict':'rework'}"), ==,
                    STATUS_INSPECTED);
    g_assert_cmpint(status_after_late_act("minor", ACT_VERDICT, "{'verdict':'reinspect'}"), ==,
                    STATUS_NEVER);
}

static void test_clocks_order_nothing(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_REWORK);
    g_autoptr(json_t) data = json_of("{'verdict':'reinspect'}");
    const Statement statement = {
        .kind = "verdict", .actor = MODERATOR, .time = "1999-01-01T00:00:00Z", .data = data};

    g_assert_nonnull(journal_append(inspection, statement, NULL));
    g_autoptr(Inspection) reread = fork_of(inspection);
    g_assert_cmpint(reread->verdict, ==, VERDICT_REINSPECT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/journal/entry-is-named-by-its-bytes", test_entry_is_named_by_its_bytes);
    g_test_add_func("/journal/damaged-entries", test_damaged_entries);
    g_test_add_func("/journal/what-cannot-be-recorded", test_what_cannot_be_recorded);
    g_test_add_func("/journal/no-plan", test_no_plan);
    g_test_add_func("/journal/plan-under-later-rules", test_plan_under_later_rules);
    g_test_add_func("/journal/refused-import-spares-its-descendants",
                    test_refused_import_spares_its_descendants);
    g_test_add_func("/journal/refused-root-is-shown", test_refused_root_is_shown);
    g_test_add_func("/journal/entry-waits-for-its-parent", test_entry_waits_for_its_parent);
    g_test_add_func("/journal/unknown-kind-makes-it-read-only",
                    test_unknown_kind_makes_it_read_only);
    g_test_add_func("/journal/later-format-makes-it-read-only",
                    test_later_format_makes_it_read_only);
    g_test_add_func("/journal/concurrent-preparation-merges", test_concurrent_preparation_merges);
    g_test_add_func("/journal/conflict-is-kept-and-withholds-the-status",
                    test_conflict_is_kept_and_withholds_the_status);
    g_test_add_func("/journal/phase-changes-conflict", test_phase_changes_conflict);
    g_test_add_func("/journal/late-major-withholds-the-status",
                    test_late_major_withholds_the_status);
    g_test_add_func("/journal/late-reopening-withholds-the-status",
                    test_late_reopening_withholds_the_status);
    g_test_add_func("/journal/late-reinspect-withholds-the-status",
                    test_late_reinspect_withholds_the_status);
    g_test_add_func("/journal/clocks-order-nothing", test_clocks_order_nothing);
    return g_test_run();
}
