/* Reading entry criteria, and changing one setting in a team's text. */
#include "inspection/settings.h"

#include <string.h>

static Settings *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    Settings *settings = settings_parse(text, strlen(text), &error);

    g_assert_no_error(error);
    return settings;
}

/* The new text, or the error's message. */
static char *edit(const char *text, SettingEdit how, const char *name, const char *value)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) edited = settings_edit(bytes, how, name, value, &error);

    return edited ? g_strndup(g_bytes_get_data(edited, NULL), g_bytes_get_size(edited))
                  : g_strdup(error->message);
}

static void test_criteria(void)
{
    static const char *const cases[][2] = {
        {"entry = No #if 0 is left, nor \"TODO\"", "No #if 0 is left, nor \"TODO\""},
        {"Entry=#include and # are rare; x = y", "#include and # are rare; x = y"},
        {"entry = #pragma once is used\t# agreed", "#pragma once is used"},
        {"entry = 'It builds'  # agreed", "It builds"},
        {"entry = \"A\" or \"B\"\nentry =\nentry = \"A\" or \"B\"", "\"A\" or \"B\""},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Settings) settings = parse(cases[i][0]);
        g_autoptr(Settings) none = parse("");
        g_assert_cmpuint(settings->criteria->len, ==, 1);
        g_assert_cmpstr(settings->criteria->pdata[0], ==, cases[i][1]);
        g_assert_false(settings_equal(settings, none));
    }
}

static void test_edits_keep_the_rest(void)
{
    static const struct {
        const char *text;
        SettingEdit how;
        const char *name, *value, *expected;
    } cases[] = {
        {"", EDIT_SET, "Max-Lines", "9", "max_lines = 9\n"},
        {"\xEF\xBB\xBF[a]\r\n  PACE=50 # caf\xe9\r\n", EDIT_SET, "pace", "60",
         "\xEF\xBB\xBF[a]\r\n  PACE=60 # caf\xe9\r\n"},
        {"# a\r\n# b", EDIT_SET, "pace", "60", "# a\r\n# b\r\npace = 60\r\n"},
        {"pace = fast\npace = 70 # b\n", EDIT_SET, "pace", "60", "pace = 60\n# b\n"},
        {"pace = # a", EDIT_SET, "pace", "60", "pace = 60 # a"},
        {"# a\npace = 50\n# b\n", EDIT_RESET, "pace", NULL, "# a\n# b\n"},
        {"entry = A\npace = 50", EDIT_ADD, "entry", "B,\n #if  # 0",
         "entry = A\nentry = B, #if # 0\npace = 50"},
        {"entry = A\nentry = B", EDIT_REMOVE, "entry", "A", "entry = B"},
        {"exclude = 'a'; b; c # d\n", EDIT_REMOVE, "exclude", "b", "exclude = a, c # d\n"},
        {"exclude = a\nexclude = b\n", EDIT_SET, "exclude", "c, d", "exclude = c, d\n"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = edit(cases[i].text, cases[i].how, cases[i].name, cases[i].value);
        g_assert_cmpstr(found, ==, cases[i].expected);
    }
}

/* Against a model, in which a number is its last value and a list is a set of bits. */
static void test_random_edits(void)
{
    static const char *const values[] = {"a#b", "b c", "é", "*.c"};
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autofree char *text = g_strdup("# First\r\npace = 125 # Second\r\n; Third");
    Policy policy = policy_default();
    guint listed[N_LISTS] = {0};

    for (int round = 0; round < 500; round++) {
        const SettingSpec *spec = &setting_specs[g_rand_int_range(random, 0, N_SETTINGS)];
        const gboolean reset = g_rand_boolean(random);
        const int number = g_rand_int_range(random, spec->least, spec->most + 1);
        const int list = g_rand_int_range(random, 0, LIST_TARGETS);
        const int value = g_rand_int_range(random, 0, G_N_ELEMENTS(values));
        g_autofree char *typed = g_strdup_printf("%d", number);
        g_autofree char *between = edit(text, reset ? EDIT_RESET : EDIT_SET, spec->name, typed);

        g_free(text);
        text = edit(between, listed[list] & BIT(value) ? EDIT_REMOVE : EDIT_ADD,
                    list_specs[list].name, values[value]);
        policy.value[spec - setting_specs] = reset ? spec->fallback : number;
        listed[list] ^= BIT(value);
        g_autoptr(Settings) settings = parse(text);
        g_autoptr(GPtrArray) found = settings_list(settings, list);
        g_assert_cmpmem(&settings->policy, sizeof policy, &policy, sizeof policy);
        for (guint i = 0; i < G_N_ELEMENTS(values); i++)
            g_assert_cmpint(g_ptr_array_find_with_equal_func(found, values[i], g_str_equal, NULL),
                            ==, (listed[list] & BIT(i)) != 0);
        g_assert_true(g_str_has_prefix(text, "# First\r\n"));
        g_assert_true(strstr(text, "# Second\r\n") && strstr(text, "; Third"));
    }
}

static void test_targets(void)
{
    static const char *const same[] = {"mcdc 90", "MC/DC 90%", "mcdc >= 90 %", "MCDC coverage: 90%",
                                       "mcdc≥90"};
    static const char *const wrong[] = {"mcdc",     "90",        "mcdc 0",  "mcdc 101",
                                        "mcdc 0.9", "mcdc < 90", "lines 90"};
    g_autoptr(Settings) settings = parse("exit_tests = line 80%, all uses 50; mutants 70 # Why\n");
    TestTarget target;

    for (gsize i = 0; i < G_N_ELEMENTS(same); i++) {
        g_assert_true(target_parse(same[i], &target, NULL));
        g_assert_cmpstr(target.measure, ==, "mcdc");
        g_assert_cmpint(target.percent, ==, 90);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++)
        g_assert_false(target_parse(wrong[i], &target, NULL));
    g_assert_cmpuint(settings->targets[TESTS_AT_EXIT]->len, ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/settings/targets", test_targets);
    g_test_add_func("/settings/criteria", test_criteria);
    g_test_add_func("/settings/edits-keep-the-rest", test_edits_keep_the_rest);
    g_test_add_func("/settings/random-edits", test_random_edits);
    return g_test_run();
}
