/* Places, where they go when a file is edited, and what the record makes of the rework. */
#include "fixture.h"

#include "inspection/record.h"

#include <string.h>

static void test_format(void)
{
    static const struct {
        Place place;
        const char *text;
    } cases[] = {{{"a.c", 3, 9}, "a.c:3-9"},
                 {{"a.c", 3, 3}, "a.c:3"},
                 {{"a.c", 3, 2}, "a.c:3"},
                 {{"a.c", 0, 0}, "a.c"},
                 {{NULL, 0, 0}, "no place"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = place_format(cases[i].place);
        g_assert_cmpstr(text, ==, cases[i].text);
    }
}

static void test_parse_lines(void)
{
    static const char *const bad[] = {"",   "-",  "3-",  "-3", "3-4-5",
                                      "+3", " 3", "\v3", "3x", "2147483648"};
    Place place = {0};

    g_assert_true(place_parse_lines(&place, "7") && place.first == 7 && place.last == 7);
    g_assert_true(place_parse_lines(&place, "3-9") && place.first == 3 && place.last == 9);
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_true(!place_parse_lines(&place, bad[i]) && place.first == 3 && place.last == 9);
}

static GArray *hunks_of(Hunk hunk)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));

    return g_array_append_val(hunks, hunk);
}

static void test_follow(void)
{
    static const struct {
        Hunk hunk;
        int first, last;
        gboolean touches;
    } cases[] = {
        {{10, 0, 10, 2}, 12, 14, FALSE}, /* inserted above */
        {{11, 0, 11, 2}, 10, 14, TRUE},  /* within */
        {{13, 0, 13, 2}, 10, 12, FALSE}, /* below */
        {{7, 3, 7, 0}, 7, 9, FALSE},     /* deleted above */
        {{10, 3, 10, 0}, 10, 9, TRUE},   /* all of it */
        {{8, 3, 8, 5}, 8, 14, TRUE},     /* replaced across its start */
        {{12, 3, 12, 1}, 10, 12, TRUE},  /* and across its end */
    };
    const Place place = {"a.c", 10, 12};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) hunks = hunks_of(cases[i].hunk);
        g_assert_cmpint(place_follow(place, hunks).first, ==, cases[i].first);
        g_assert_cmpint(place_follow(place, hunks).last, ==, cases[i].last);
        g_assert_cmpint(place_touched_by(place, &cases[i].hunk), ==, cases[i].touches);
        g_assert_cmpint(place_follow((Place){"a.c", 0, 0}, hunks).first, ==, 0);
    }
}

enum { OLD_LINES = 16 };

/* Edits a file at random. Each line of the new file is the Place of the old lines it stands for. */
static void edit_at_random(GRand *random, GArray *hunks, GArray *lines)
{
    for (int old = 1; old <= OLD_LINES; old++) {
        Hunk hunk = {old, g_rand_int_range(random, 0, 4), (int)lines->len + 1, 0};

        hunk.new_count = g_rand_int_range(random, hunk.old_count == 0, 4);
        if (g_rand_int_range(random, 0, 3) == 0 && old + hunk.old_count <= OLD_LINES + 1) {
            const Place replaced = {NULL, old, old + hunk.old_count - 1};
            g_array_append_val(hunks, hunk);
            for (int i = 0; i < hunk.new_count; i++)
                g_array_append_val(lines, replaced);
            old += hunk.old_count;
        }
        const Place kept = {NULL, old, old};
        if (old <= OLD_LINES)
            g_array_append_val(lines, kept);
    }
}

/* The place comes after the lines wholly before it, and holds those that stand for part of it. */
static Place follow_naively(Place place, const GArray *lines)
{
    int before = 0;
    int within = 0;

    for (guint i = 0; i < lines->len; i++) {
        const Place origin = g_array_index(lines, Place, i);
        before += origin.last < place.first;
        within += origin.last >= place.first && origin.first <= place.last;
    }
    return (Place){NULL, before + 1, before + within};
}

static void test_follow_matches_a_naive_model(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 300; round++) {
        g_autoptr(GArray) hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));
        g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Place));

        edit_at_random(random, hunks, lines);
        for (Place place = {"a.c", 1, 1}; place.first <= OLD_LINES; place.first++) {
            for (place.last = place.first; place.last <= OLD_LINES; place.last++) {
                const Place expected = follow_naively(place, lines);
                g_assert_cmpint(place_follow(place, hunks).first, ==, expected.first);
                g_assert_cmpint(place_follow(place, hunks).last, ==, expected.last);
            }
        }
    }
}

static Source *source_of(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return source_new(path, bytes);
}

#define OUTSIDE "int f(void)\n{\n    return 1;\n}\n"
#define INSIDE(statements) "int g(void)\n{\n" statements "}\n"

/* Only g(), on lines 5 to 8, is in the scope. D1 is on its line 7, and is fixed. */
static Record *record_reworked_to(const char *text, Hunk hunk)
{
    json_t *plan = plan_of(KIND_FORMAL);

    json_object_set_new(
        plan, "scope",
        json_of("[{'path':'a.c','first':5,'last':8,'function':'g','code_lines':4}]"));
    Inspection *inspection = inspection_from(plan, PHASE_MEETING);
    log_defect(inspection, "major", "");
    proceed_to(inspection, PHASE_REWORK);
    act(inspection, AUTHOR, ACT_FIX, "{'label':'D1','commit':'c2'}");
    advance(inspection);

    Record *record = record_new(inspection, NULL);
    RecordFile *file =
        record_file_new(source_of("a.c", OUTSIDE INSIDE("    return 2;\n")),
                        text ? source_of("b.c", text) : NULL, text ? hunks_of(hunk) : NULL);
    g_hash_table_insert(record->files, file->frozen->path, file);
    return record;
}

static void assert_rework(const Record *record, int lines, const char *now, const char *doubt)
{
    const Defect *defect = defect_of(record->inspection, "D1");
    g_autofree char *place = place_format(record_follow(record, defect->finding.place));

    g_assert_cmpint(record_file_reworked_lines(record_file(record, "a.c"), record->inspection), ==,
                    lines);
    g_assert_cmpstr(place, ==, now);
    g_assert_cmpstr(record_doubt_fix(record, defect), ==, doubt);
}

static void test_rework_counts_code_lines(void)
{
    g_autoptr(Record) record = record_reworked_to(
        OUTSIDE INSIDE("    /* why */\n    check();\n    return 3;\n"), (Hunk){7, 1, 7, 3});

    assert_rework(record, 2, "b.c:7-9", NULL);
}

static void test_rework_elsewhere_is_doubted(void)
{
    g_autoptr(Record) record =
        record_reworked_to("int x;\n" OUTSIDE INSIDE("    return 2;\n"), (Hunk){1, 0, 1, 1});

    assert_rework(record, 0, "b.c:8", "The rework changed nothing near this defect.");
}

static void test_rework_deletes_the_file(void)
{
    g_autoptr(Record) record = record_reworked_to(NULL, (Hunk){0});

    assert_rework(record, 4, "no place", "The reworked revision no longer has this file.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/places/format", test_format);
    g_test_add_func("/places/parse-lines", test_parse_lines);
    g_test_add_func("/places/follow", test_follow);
    g_test_add_func("/places/follow-matches-a-naive-model", test_follow_matches_a_naive_model);
    g_test_add_func("/places/rework-counts-code-lines", test_rework_counts_code_lines);
    g_test_add_func("/places/rework-elsewhere-is-doubted", test_rework_elsewhere_is_doubted);
    g_test_add_func("/places/rework-deletes-the-file", test_rework_deletes_the_file);
    return g_test_run();
}
