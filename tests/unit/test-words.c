/* What people type and read: persons, terms, durations, times and lists. */
#include "inspection/error.h"
#include "inspection/person.h"
#include "inspection/terms.h"
#include "inspection/wording.h"

static void assert_text(char *taken, const char *expected)
{
    g_autofree char *found = taken;

    g_assert_cmpstr(found, ==, expected);
}

static void test_person_is_tidied(void)
{
    static const char *const cases[][2] = {
        {"reader@example.org", "reader@example.org"},
        {" <reader@example.org>\n", "reader@example.org"},
        {"  Reader< reader@example.org > ", "Reader <reader@example.org>"},
        {"\"Reader, Second\" <reader@example.org>", "Reader, Second <reader@example.org>"},
        {"Prüfer <Prüfer@Example.org>", "Prüfer <Prüfer@Example.org>"},
        {"Reader \"Two\" <reader@example.org>", "Reader \"Two\" <reader@example.org>"},
        {"\"A\" or \"B\" <reader@example.org>", "\"A\" or \"B\" <reader@example.org>"},
        {"\" Reader \" <reader@example.org>", "Reader <reader@example.org>"},
        {"\" \" <reader@example.org>", "reader@example.org"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_text(person_parse(cases[i][0], NULL), cases[i][1]);
        assert_text(person_parse(cases[i][1], NULL), cases[i][1]);
    }
}

static void test_not_one_person(void)
{
    static const char *const texts[] = {
        "",
        "Reader",
        "@example.org",
        "reader@",
        "Reader <>",
        "Reader reader@example.org",
        "Reader <reader@example.org",
        "Reader <reader@example.org> and more",
        "a@example.org,b@example.org",
        "A <a@example.org>, B <b@example.org>",
        "<a,b@example.org>",
        "Two\nLines <reader@example.org>",
        "\033[2Jreader@example.org",
        "Reader <reader@example.org\a>",
        "Pr\374fer <reader@example.org>",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GError) error = NULL;
        assert_text(person_parse(texts[i], &error), NULL);
        g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID);
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
    }
}

static void test_address_is_the_identity(void)
{
    assert_text(person_email("Reader <Reader@Example.ORG>"), "reader@example.org");
    g_assert_true(person_same("One <ÉQUIPE@example.org>", "équipe@example.org"));
    g_assert_false(person_same("Reader <a@example.org>", "Reader <b@example.org>"));
}

/* Lower case in context depends on the language, and the same journal must fold alike anywhere. */
static void test_letter_case_has_no_context(void)
{
    g_assert_true(person_same("ΟΔΟΣ@example.org", "οδος@example.org"));
    g_assert_true(person_same("ΟΔΟΣ@example.org", "οδοσ@example.org"));
}

static void test_name_falls_back_to_the_address(void)
{
    assert_text(person_name("Second Reader <reader@example.org>"), "Second Reader");
    assert_text(person_name("reader@example.org"), "reader@example.org");
    assert_text(person_name(" <reader@example.org>"), "reader@example.org");
}

static void test_terms_are_read_back(void)
{
    const Terms *const all[] = {
        &kind_terms,       &phase_terms,   &role_terms,    &severity_terms, &note_kind_terms,
        &note_state_terms, &answer_terms,  &verdict_terms, &rule_terms,     &defect_state_terms,
        &status_terms,     &axis_terms[0], &axis_terms[1], &axis_terms[2],  NULL};

    for (const Terms *const *terms = all; *terms; terms++) {
        for (int value = 0; value < (*terms)->count; value++) {
            g_autofree char *shouted = g_ascii_strup(term_label(*terms, value), -1);
            g_assert_cmpint(term_parse(*terms, term_name(*terms, value), NULL), ==, value);
            g_assert_cmpint(term_parse(*terms, shouted, NULL), ==, value);
        }
        g_assert_null(term_name(*terms, UNSET));
    }
}

static void test_unknown_term_lists_the_choices(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_cmpint(term_parse(&verdict_terms, "ok", &error), ==, UNSET);
    g_assert_cmpstr(error->message, ==,
                    "The verdict cannot be “ok”. Use accept, rework or reinspect.");
}

static void test_durations_and_times(void)
{
    assert_text(words_for_minutes(UNSET), "not recorded");
    assert_text(words_for_minutes(59), "59 min");
    assert_text(words_for_minutes(60), "1 h");
    assert_text(words_for_minutes(163), "2 h 43 min");
    assert_text(words_for_time("2027-03-01T10:00:59-03:30"), "2027-03-01 10:00 -03:30");
    assert_text(words_for_time("2027-03-01T10:00:00Z"), "2027-03-01 10:00 UTC");
}

static void test_lists(void)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);

    for (int i = 1; i <= 10; i++)
        g_ptr_array_add(items, g_strdup_printf("%d", i));
    assert_text(words_for_list(items), "1, 2, 3, 4, 5, 6, 7, 8 and 2 more");
    g_ptr_array_set_size(items, 3);
    assert_text(words_for_list(items), "1, 2 and 3");
    g_ptr_array_set_size(items, 1);
    assert_text(words_for_list(items), "1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/words/person-is-tidied", test_person_is_tidied);
    g_test_add_func("/words/not-one-person", test_not_one_person);
    g_test_add_func("/words/address-is-the-identity", test_address_is_the_identity);
    g_test_add_func("/words/letter-case-has-no-context", test_letter_case_has_no_context);
    g_test_add_func("/words/name-falls-back-to-the-address", test_name_falls_back_to_the_address);
    g_test_add_func("/words/terms-are-read-back", test_terms_are_read_back);
    g_test_add_func("/words/unknown-term-lists-the-choices", test_unknown_term_lists_the_choices);
    g_test_add_func("/words/durations-and-times", test_durations_and_times);
    g_test_add_func("/words/lists", test_lists);
    return g_test_run();
}
