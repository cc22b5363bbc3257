#include "inspection/settings.h"

#include "inspection/error.h"
#include "inspection/settings-line.h"

#include <glib/gi18n.h>
#include <string.h>

enum { MOST_CRITERIA = 100 };

// clang-format off
const ListSpec list_specs[N_LISTS] = {
    [PATHS_EXCLUDE] = {"exclude", N_("Excluded paths"),
        N_("Left out of the ranking and the release check")},
    [PATHS_INCLUDE] = {"include", N_("Included paths"),
        N_("Ranked and checked, though they look like tests, or vendored or generated code")},
    [PATHS_MUST_INSPECT] = {"must_inspect", N_("Paths that must be inspected"),
        N_("The release check wants every function there inspected or waived")},
    [LIST_CRITERIA] = {"entry", N_("Entry criteria"),
        N_("What the moderator confirms before an inspection leaves planning")},
    [LIST_TARGETS + TESTS_AT_ENTRY] = {"entry_tests", N_("Tests at entry"),
        N_("What the tests must reach in the scope before an inspection leaves planning")},
    [LIST_TARGETS + TESTS_AT_EXIT] = {"exit_tests", N_("Tests at exit"),
        N_("What they must reach, with the fixes, before it closes")},
};
// clang-format on

static gboolean set_number(Settings *settings, Setting setting, const char *value, guint *given,
                           GError **error)
{
    if (!value_check((Key)setting, value, error))
        return FALSE;
    const int number = (int)g_ascii_strtoll(value, NULL, 10);
    if (*given & BIT(setting) && settings->policy.value[setting] != number)
        return refuse(error, FAGAN_ERROR_INVALID, "%s has another value further up. Keep one.",
                      setting_specs[setting].name);
    *given |= BIT(setting);
    settings->policy.value[setting] = number;
    return TRUE;
}

static GPtrArray *items_of(const Settings *settings, int list)
{
    if (list < N_PATH_LISTS)
        return settings->paths[list];
    return list == LIST_CRITERIA ? settings->criteria : settings->targets[list - LIST_TARGETS];
}

static gboolean add_value(Settings *settings, Key key, const char *value, GError **error)
{
    GPtrArray *items = items_of(settings, key - N_SETTINGS);

    if (!value_check(key, value, error))
        return FALSE;
    if (key < KEY_CRITERIA)
        g_ptr_array_add(items, pattern_new(value, NULL));
    else if (!g_ptr_array_find_with_equal_func(items, value, g_str_equal, NULL))
        g_ptr_array_add(items, g_strdup(value));
    return key < KEY_CRITERIA || items->len <= MOST_CRITERIA ||
           refuse(error, FAGAN_ERROR_INVALID, "There are more than %d %s.", MOST_CRITERIA,
                  key == KEY_CRITERIA ? "entry criteria. Move some to a checklist"
                                      : "targets. Keep one for each measure");
}

static gboolean read_line(Settings *settings, const TextLine *line, guint *given, GError **error)
{
    Assignment found;

    if (memchr(line->start, '\0', line->end - line->start))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "It is binary or UTF-16. Save the file as UTF-8.");
    if (!assignment_read(line, &found, error))
        return FALSE;
    if (found.key == KEY_NONE)
        return TRUE;
    g_auto(GStrv) values = values_split(found.key, found.value, found.value_end - found.value);
    if (found.key < N_SETTINGS)
        return set_number(settings, (Setting)found.key, *values ? *values : "", given, error);
    for (GStrv value = values; *value; value++) {
        if (!add_value(settings, found.key, *value, error))
            return FALSE;
    }
    return TRUE;
}

Settings *settings_read(const char *text, gsize length, int *line, GError **error)
{
    g_autoptr(Settings) settings = g_new(Settings, 1);
    guint given = 0;

    *line = 0;
    settings->policy = policy_default();
    for (TestGate gate = 0; gate < N_TEST_GATES; gate++)
        settings->targets[gate] = g_ptr_array_new_with_free_func(g_free);
    settings->criteria = g_ptr_array_new_with_free_func(g_free);
    for (PathList list = 0; list < N_PATH_LISTS; list++)
        settings->paths[list] = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free);
    if (length > SETTINGS_MAX_BYTES) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    SETTINGS_PATH " is larger than 200 kB. Name folders, not their files.");
        return NULL;
    }
    g_autoptr(GArray) lines = lines_split(text, length);
    for (guint i = 0; i < lines->len; i++) {
        if (!read_line(settings, &g_array_index(lines, TextLine, i), &given, error)) {
            *line = (int)i + 1;
            g_prefix_error(error, SETTINGS_PATH ", line %d: ", *line);
            return NULL;
        }
    }
    return g_steal_pointer(&settings);
}

Settings *settings_parse(const char *text, gsize length, GError **error)
{
    return settings_read(text, length, &(int){0}, error);
}

void settings_free(Settings *settings)
{
    for (int list = 0; list < N_LISTS; list++)
        g_ptr_array_unref(items_of(settings, list));
    g_free(settings);
}

char *settings_describe_paths(const Settings *settings)
{
    GString *text = g_string_new(NULL);

    for (PathList list = 0; list < N_PATH_LISTS; list++) {
        for (guint i = 0; i < settings->paths[list]->len; i++)
            g_string_append_printf(text, "%s=%s\n", list_specs[list].name,
                                   ((const Pattern *)settings->paths[list]->pdata[i])->text);
    }
    return g_string_free(text, FALSE);
}

GPtrArray *settings_list(const Settings *settings, int list)
{
    const GPtrArray *items = items_of(settings, list);
    GPtrArray *values = g_ptr_array_new_null_terminated(items->len + 1, NULL, TRUE);

    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(values, list >= LIST_CRITERIA ? items->pdata[i]
                                                      : ((Pattern *)items->pdata[i])->text);
    return values;
}

gboolean settings_equal(const Settings *one, const Settings *other)
{
    for (int list = 0; list < N_LISTS; list++) {
        g_autoptr(GPtrArray) values = settings_list(one, list);
        g_autoptr(GPtrArray) others = settings_list(other, list);

        if (!g_strv_equal((const char *const *)values->pdata, (const char *const *)others->pdata))
            return FALSE;
    }
    return memcmp(&one->policy, &other->policy, sizeof one->policy) == 0;
}
