#include "inspection/settings.h"

#include "inspection/error.h"

#include <fnmatch.h>
#include <string.h>

static const Term reasons[N_LEFT] = {{"none", "Ranked"},
                                     {"tests", "test or example"},
                                     {"vendored", "vendored"},
                                     {"generated", "generated"},
                                     {"excluded", "excluded by " SETTINGS_PATH}};

const Terms left_terms = {"reason", reasons, N_LEFT};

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

static char *unquote(char *text)
{
    const gsize length = strlen(g_strstrip(text));

    if (length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0]) {
        text[length - 1] = '\0';
        return text + 1;
    }
    return text;
}

static void add_patterns(GPtrArray *patterns, const char *value)
{
    g_auto(GStrv) each = g_strsplit_set(value, ",;", 0);

    for (GStrv item = each; *item; item++) {
        char *pattern = g_strdelimit(unquote(*item), "\\", '/');

        pattern += g_str_has_prefix(pattern, "./");
        if (g_str_has_suffix(pattern, "/"))
            pattern[strlen(pattern) - 1] = '\0';
        if (*pattern)
            g_ptr_array_add(patterns, g_strdup(g_str_equal(pattern, ".") ? "*" : pattern));
    }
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
    for (PathList list = 0; list < N_PATH_LISTS; list++) {
        if (g_str_equal(key, list_names[list])) {
            add_patterns(settings->paths[list], value);
            return TRUE;
        }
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
    for (PathList list = 0; list < N_PATH_LISTS; list++)
        settings->paths[list] = g_ptr_array_new_with_free_func(g_free);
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
    g_free(settings);
}

/* As in .gitignore, a pattern without a slash matches at any depth. */
static gboolean matches(const char *pattern, const char *path)
{
    const gboolean anywhere = g_str_has_prefix(pattern, "**/");
    const gboolean anchored = !anywhere && strchr(pattern, '/');

    pattern += anywhere ? 3 : *pattern == '/';
    const char *gap = strstr(pattern, "/**/");
    g_autofree char *gapless =
        gap ? g_strdup_printf("%.*s%s", (int)(gap - pattern), pattern, gap + 3) : NULL;
    const int flags = FNM_LEADING_DIR | (strstr(pattern, "**") ? 0 : FNM_PATHNAME);
    for (const char *rest = path; rest;) {
        if (fnmatch(pattern, rest, flags) == 0 || (gapless && fnmatch(gapless, rest, flags) == 0))
            return TRUE;
        rest = anchored ? NULL : strchr(rest, '/');
        rest = rest ? rest + 1 : NULL;
    }
    return FALSE;
}

gboolean settings_name(const Settings *settings, PathList list, const char *path)
{
    for (guint i = 0; i < settings->paths[list]->len; i++) {
        if (matches(settings->paths[list]->pdata[i], path))
            return TRUE;
    }
    return FALSE;
}

#define FOLDERS(names) "(^|/)(" names ")/"

static gpointer compile_conventions(gpointer unused)
{
    static const char *const patterns[] = {
        [LEFT_TESTS] =
            FOLDERS("t|tests?|testing|testsuites?|unit_?tests?|regress|fuzz|fuzzers?|fuzzing|"
                    "bench|benchmarks?|examples?|samples|docs?") "|(^|/)tests?[_.-][^/]*$|"
                                                                 "[_-](unit)?tests?\\.[^/]*$",
        [LEFT_VENDORED] =
            FOLDERS("vendor|vendored|deps|(third|3rd)[_-]?party|external|subprojects|node_modules"),
        [LEFT_GENERATED] = FOLDERS("generated") "|\\.(pb|pb-c|tab|yy|gen|generated)\\.[^/]*$",
    };
    static GRegex *compiled[LEFT_GENERATED + 1];

    for (Left left = LEFT_TESTS; left <= LEFT_GENERATED; left++)
        compiled[left] =
            g_regex_new(patterns[left], G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    return compiled;
}

static gboolean says_it_is_generated(GBytes *text)
{
    enum { START = 600 };
    static const char *const marks[] = {"do not edit",
                                        "@generated",
                                        "generated by flex",
                                        "made by gnu bison",
                                        "automatically generated by",
                                        "generated automatically by"};
    char start[START + 1] = {0};
    const char *bytes = g_bytes_get_data(text, NULL);

    for (gsize i = 0; i < MIN(g_bytes_get_size(text), START); i++)
        start[i] = bytes[i] >= 'A' && bytes[i] <= 'Z' ? (char)(bytes[i] - 'A' + 'a') : bytes[i];
    for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (strstr(start, marks[i]))
            return TRUE;
    }
    return FALSE;
}

Left settings_leave_out(const Settings *settings, const char *path, GBytes *text)
{
    static GOnce once = G_ONCE_INIT;
    GRegex *const *conventions = g_once(&once, compile_conventions, NULL);

    for (PathList list = PATHS_INCLUDE; list <= PATHS_MUST_INSPECT; list++) {
        if (g_str_has_suffix(path, "/") ? settings->paths[list]->len > 0
                                        : settings_name(settings, list, path))
            return LEFT_IN;
    }
    if (settings_name(settings, PATHS_EXCLUDE, path))
        return LEFT_BY_TEAM;
    for (Left left = LEFT_TESTS; left <= LEFT_GENERATED; left++) {
        if (g_regex_match(conventions[left], path, 0, NULL))
            return left;
    }
    return text && says_it_is_generated(text) ? LEFT_GENERATED : LEFT_IN;
}

char *settings_describe_paths(const Settings *settings)
{
    GString *text = g_string_new(NULL);

    for (PathList list = 0; list < N_PATH_LISTS; list++) {
        for (guint i = 0; i < settings->paths[list]->len; i++)
            g_string_append_printf(text, "%s=%s\n", list_names[list],
                                   (const char *)settings->paths[list]->pdata[i]);
    }
    return g_string_free(text, FALSE);
}
