/* What counts as a fix, what a change weighs, and how that is put into words. */
#include "inspection/risk.h"

static void test_fixes_are_told_by_their_messages(void)
{
    static const char *const fixes[] = {
        "Fix the parser",
        "http: avoid a use-after-free",
        "PREVENT a hang",
        "Check the length\n\nFixes #12",
        "Check the length\n\n  Fixes: 0123abc (\"Add it\")",
        "Check the length\n\nReported-by: A",
        "Check the length\n\nThis is CVE-2024-1.",
        "Fix a leak\n\nAdd a test for it.",
        "\xff leak",
    };
    static const char *const others[] = {
        "",
        "Add a prefix",
        "Debug the trace",
        "Fix a typo",
        "tests: fix a leak",
        "Fix -Wshadow",
        "Add a parser\n\nIt fixes nothing yet.",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(fixes); i++)
        g_assert_true(message_tells_of_fix(fixes[i]));
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        g_assert_false(message_tells_of_fix(others[i]));
}

static double weight_of(double age, gboolean fix, int lines_then)
{
    const FunctionEdit edit = {.kind = EDIT_CHANGED, .code_lines = lines_then};
    Activity activity = {0};

    activity_add(&activity, &(Function){.code_lines = 20}, &(Touch){age, fix, &edit});
    return activity.weight;
}

static void test_weights(void)
{
    g_assert_cmpfloat(weight_of(0, FALSE, 20), ==, 1);
    g_assert_cmpfloat(weight_of(2, FALSE, 20), ==, 0.25);
    g_assert_cmpfloat(weight_of(2, TRUE, 20), ==, 0.5);
    g_assert_cmpfloat(weight_of(0, FALSE, 80), ==, 0.25);
    g_assert_cmpfloat(weight_of(0, FALSE, 5), ==, 1);
}

static void test_formula(void)
{
    const Function function = {.complexity = 10, .n_calls = 6};
    const Surroundings file = {.weight = 8, .complexity = 32};
    const Surroundings project = {.weight = 63, .complexity = 512};

    g_assert_cmpfloat(risk_of(&(Activity){.weight = 3}, &function, file, project), ==, 4.25);
}

static void test_advice(void)
{
    g_assert_cmpint(risk_advice(0.099), ==, KIND_FORMAL);
    g_assert_cmpint(risk_advice(0.1), ==, KIND_WALKTHROUGH);
    g_assert_cmpint(risk_advice(0.399), ==, KIND_WALKTHROUGH);
    g_assert_cmpint(risk_advice(0.4), ==, KIND_DESK_CHECK);
}

/* A letter for each commit: written, changed or fixed. Capitals are from before this year. */
static void assert_described(const char *commits, gboolean at_least, const char *expected)
{
    Activity activity = {0};

    for (const char *p = commits; *p; p++) {
        const char letter = g_ascii_tolower(*p);
        const FunctionEdit edit = {.kind = letter == 'w' ? EDIT_WRITTEN : EDIT_CHANGED};

        activity_add(&activity, &(Function){0}, &(Touch){letter != *p, letter != 'c', &edit});
    }
    g_autofree char *words = activity_describe(&activity, at_least);
    g_assert_cmpstr(words, ==, expected);
}

static void test_words(void)
{
    assert_described("", FALSE, "unchanged for three years");
    assert_described("w", FALSE, "written this year");
    assert_described("W", FALSE, "written in the two years before this one");
    assert_described("WFc", FALSE, "changed once this year");
    assert_described("Cf", FALSE, "fixed once this year");
    assert_described("wc", FALSE, "changed twice this year");
    assert_described("Fcf", FALSE, "changed twice this year, 1 of them a fix");
    assert_described("CFF", FALSE,
                     "changed 3 times in the two years before this one, 2 of them fixes");
    assert_described("f", TRUE, "fixed at least once this year");
    assert_described("cc", TRUE, "changed at least twice this year");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/risk/fixes-are-told-by-their-messages",
                    test_fixes_are_told_by_their_messages);
    g_test_add_func("/risk/weights", test_weights);
    g_test_add_func("/risk/formula", test_formula);
    g_test_add_func("/risk/advice", test_advice);
    g_test_add_func("/risk/words", test_words);
    return g_test_run();
}
