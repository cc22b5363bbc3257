#include "inspection/settings.h"

#include "inspection/error.h"

#include <string.h>

#define NO_BREAK_SPACE "\xC2\xA0"

static const char *const list_names[N_PATH_LISTS] = {"exclude", "include", "must_inspect"};

static char *known_keys(void)
{
    GString *keys = g_string_new(NULL);

    for (Setting setting = 0; setting < N_SETTINGS; setting++)
        g_string_append_printf(keys, "%s, ", setting_specs[setting].name);
    for (PathList list = 0; list < N_PATH_LISTS; list++)
        g_string_append_printf(keys, "%s%s", list ? ", " : "", list_names[list]);
    return g_string_free(keys, FALSE);
}

/* Quotes may stand around each item of a list, or around all of it. */
static char *unquote(char *text)
{
    gsize length = strlen(g_strstrip(text));

    if (length > 0 && strchr("\"'", text[length - 1]))
        text[--length] = '\0';
    return text + (length > 0 && strchr("\"'", text[0]));
}

static gboolean add_patterns(GPtrArray *patterns, const char *value, GError **error)
{
    g_auto(GStrv) each = g_strsplit_set(value, ",;", 0);

    for (GStrv item = each; *item; item++) {
        const char *text = unquote(*item);

        if (!*text)
            continue;
        Pattern *pattern = pattern_new(text, error);
        if (!pattern)
            return FALSE;
        g_ptr_array_add(patterns, pattern);
    }
    return TRUE;
}

static gboolean set_number(Settings *settings, Setting setting, const char *value, guint *given,
                           GError **error)
{
    const SettingSpec *spec = &setting_specs[setting];
    gint64 number = 0;

    if (!g_ascii_string_to_signed(value, 10, spec->least, spec->most, &number, NULL))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "%s takes a whole number from %d to %d, not “%s”.", spec->name, spec->least,
                      spec->most, value);
    if (*given & BIT(setting) && settings->policy.value[setting] != number)
        return refuse(error, FAGAN_ERROR_INVALID, "%s has another value further up. Keep one.",
                      spec->name);
    *given |= BIT(setting);
    settings->policy.value[setting] = (int)number;
    return TRUE;
}

/* GKeyFile gets one line at a time, so that a mistake has a line number and a key may repeat. */
static gboolean read_line(Settings *settings, const char *line, guint *given, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *grouped = g_strconcat("[line]\n", line, NULL);

    if (!g_utf8_validate(line, -1, NULL))
        return refuse(error, FAGAN_ERROR_INVALID, "It is not UTF-8. Save the file as UTF-8.");
    if (!g_key_file_load_from_data(file, grouped, -1, G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is not a setting. Write name = value, or put # before a remark.", line);
    g_auto(GStrv) keys = g_key_file_get_keys(file, "line", NULL, NULL);
    if (!keys || !keys[0])
        return TRUE;
    g_autofree char *value = g_key_file_get_value(file, "line", keys[0], NULL);
    g_autofree char *key = g_strdelimit(g_ascii_strdown(keys[0], -1), "- ", '_');
    if (g_str_equal(key, "entry")) {
        if (*value)
            g_ptr_array_add(settings->criteria, g_steal_pointer(&value));
        return TRUE;
    }
    for (PathList list = 0; list < N_PATH_LISTS; list++) {
        if (g_str_equal(key, list_names[list]))
            return add_patterns(settings->paths[list], value, error);
    }
    for (Setting setting = 0; setting < N_SETTINGS; setting++) {
        if (g_str_equal(key, setting_specs[setting].name))
            return set_number(settings, setting, unquote(value), given, error);
    }
    g_autofree char *known = known_keys();
    return refuse(error, FAGAN_ERROR_INVALID, "There is no setting “%s”. There are %s.", keys[0],
                  known);
}

static char *without_remark(char *line)
{
    for (char *p = line; *p; p++) {
        if (*p == '#' && (p == line || g_ascii_isspace(p[-1]))) {
            *p = '\0';
            break;
        }
    }
    return *g_strstrip(line) == ';' ? line + strlen(line) : line;
}

Settings *settings_parse(const char *text, gsize length, GError **error)
{
    g_autoptr(Settings) settings = g_new(Settings, 1);
    guint given = 0;

    settings->policy = policy_default();
    settings->criteria = g_ptr_array_new_with_free_func(g_free);
    for (PathList list = 0; list < N_PATH_LISTS; list++)
        settings->paths[list] = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_free);
    if (length == 0)
        return g_steal_pointer(&settings);
    if (length > SETTINGS_MAX_BYTES || memchr(text, '\0', length)) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, SETTINGS_PATH " is %s.",
                    length > SETTINGS_MAX_BYTES
                        ? "larger than 200 kB. Name folders, not their files"
                        : "binary or UTF-16. Save it as UTF-8");
        return NULL;
    }
    g_autoptr(GString) whole = g_string_new_len(text, (gssize)length);
    g_string_replace(whole, "\r\n", "\n", 0);
    g_string_replace(whole, NO_BREAK_SPACE, " ", 0);
    g_auto(GStrv) lines = g_strsplit_set(
        whole->str + (g_str_has_prefix(whole->str, "\xEF\xBB\xBF") ? 3 : 0), "\r\n", 0);
    for (int i = 0; lines[i]; i++) {
        if (!read_line(settings, without_remark(lines[i]), &given, error)) {
            g_prefix_error(error, SETTINGS_PATH ", line %d: ", i + 1);
            return NULL;
        }
    }
    return g_steal_pointer(&settings);
}

void settings_free(Settings *settings)
{
    for (PathList list = 0; list < N_PATH_LISTS; list++)
        g_ptr_array_unref(settings->paths[list]);
    g_ptr_array_unref(settings->criteria);
    g_free(settings);
}

char *settings_describe_paths(const Settings *settings)
{
    GString *text = g_string_new(NULL);

    for (PathList list = 0; list < N_PATH_LISTS; list++) {
        for (guint i = 0; i < settings->paths[list]->len; i++)
            g_string_append_printf(text, "%s=%s\n", list_names[list],
                                   ((const Pattern *)settings->paths[list]->pdata[i])->text);
    }
    return g_string_free(text, FALSE);
}

gboolean settings_equal(const Settings *one, const Settings *other)
{
    g_autofree char *paths = settings_describe_paths(one);
    g_autofree char *other_paths = settings_describe_paths(other);

    return memcmp(&one->policy, &other->policy, sizeof one->policy) == 0 &&
           g_str_equal(paths, other_paths);
}
