#include "inspection/settings-line.h"

#include "inspection/error.h"

#include <string.h>

enum { MOST_CHARACTERS = 500 };

const char *key_name(Key key)
{
    return key < N_SETTINGS ? setting_specs[key].name : list_specs[key - N_SETTINGS].name;
}

Key key_parse(const char *name, GError **error)
{
    g_autofree char *typed = lines_join(name);
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(typed, -1), "- ", '_');
    g_autoptr(GString) known = g_string_new(NULL);

    for (Key key = 0; key < N_KEYS; key++) {
        if (g_str_equal(plain, key_name(key)))
            return key;
        g_string_append_printf(known, "%s%s", key ? ", " : "", key_name(key));
    }
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "There is no setting “%s”. There are %s.",
                typed, known->str);
    return KEY_NONE;
}

/* The length of the space that starts at `at`, or 0. */
static gsize space_at(const char *at, const char *end)
{
    if (end - at > 1 && memcmp(at, NO_BREAK_SPACE, 2) == 0)
        return 2;
    return at < end && g_ascii_isspace(*at);
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (space_at(at, end))
        at += space_at(at, end);
    return at;
}

/* A criterion is prose about C, in which " #" is common, so its remark stands further off. */
static gboolean begins_remark(Key key, const char *gap, const char *at, const char *end)
{
    if (key == KEY_CRITERIA)
        return *at == '#' && (*gap == '\t' || gap + space_at(gap, end) < at) &&
               (at + 1 == end || space_at(at + 1, end));
    return *at == '#' || (*at == ';' && key < N_SETTINGS);
}

static Assignment find_value(Key key, const char *start, const char *end)
{
    const char *value = skip_spaces(start, end);

    for (const char *at = start; at < end;) {
        const char *word = skip_spaces(at, end);

        if (word > at && (word == end || begins_remark(key, at, word, end)))
            return (Assignment){key, MIN(value, at), at, word};
        at = word + 1;
    }
    return (Assignment){key, value, end, end};
}

gboolean assignment_read(const TextLine *line, Assignment *assignment, GError **error)
{
    const char *start = skip_spaces(line->start, line->end);

    *assignment = (Assignment){KEY_NONE, start, start, start};
    if (start == line->end || *start == '#' || *start == ';')
        return TRUE;
    const char *end = find_value(KEY_NONE, start, line->end).value_end;
    const char *equals = memchr(start, '=', end - start);
    if (*start == '[' && end[-1] == ']')
        return TRUE;
    g_autofree char *name = g_utf8_make_valid(start, (equals ? equals : end) - start);
    if (!equals)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "“%s” is not a setting. Write name = value, or put # before a remark.", name);
    const Key key = key_parse(name, error);
    if (key != KEY_NONE)
        *assignment = find_value(key, equals + 1, line->end);
    return key != KEY_NONE;
}

/* Quotes may stand around each item of a list, or around all of it. */
static char *unquote(char *text)
{
    gsize length = strlen(text);

    if (length > 0 && strchr("\"'", text[length - 1]))
        text[--length] = '\0';
    return g_strstrip(text + (length > 0 && strchr("\"'", text[0])));
}

static gboolean is_one_quotation(const char *text)
{
    const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;

    return closing && !closing[1];
}

GStrv values_split(Key key, const char *text, gssize length)
{
    g_autoptr(GString) whole = g_string_new_len(text, length);
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();

    g_string_replace(whole, NO_BREAK_SPACE, " ", 0);
    const gboolean several = key >= N_SETTINGS && key != KEY_CRITERIA;
    if (several && g_regex_match_simple("^\\[\\s*[\"'].*\\]$", whole->str, G_REGEX_RAW, 0))
        g_string_erase(g_string_truncate(whole, whole->len - 1), 0, 1); /* as JSON has a list */
    g_auto(GStrv) items = g_strsplit_set(whole->str, several ? ",;" : "", 0);
    for (GStrv item = items; *item; item++) {
        g_autofree char *prose = key == KEY_CRITERIA ? lines_join(*item) : NULL;
        const char *value = prose ? prose : unquote(g_strstrip(*item));

        if (prose && is_one_quotation(prose))
            value = unquote(prose);
        if (*value)
            g_strv_builder_add(values, value);
    }
    return g_strv_builder_end(values);
}

gboolean value_check(Key key, const char *value, GError **error)
{
    if (!g_utf8_validate(value, -1, NULL))
        return refuse(error, FAGAN_ERROR_INVALID, "It is not UTF-8. Save the file as UTF-8.");
    if (key < N_SETTINGS) {
        const SettingSpec *spec = &setting_specs[key];
        return g_ascii_string_to_signed(value, 10, spec->least, spec->most, NULL, NULL) ||
               refuse(error, FAGAN_ERROR_INVALID,
                      "%s takes a whole number from %d to %d, not “%s”.", spec->name, spec->least,
                      spec->most, value);
    }
    if (key == KEY_CRITERIA)
        return g_utf8_strlen(value, -1) <= MOST_CHARACTERS ||
               refuse(error, FAGAN_ERROR_INVALID,
                      "An entry criterion has at most %d characters. Split it.", MOST_CHARACTERS);
    if (key > KEY_CRITERIA)
        return target_parse(value, &(TestTarget){}, error);
    Pattern *pattern = pattern_new(value, error);
    if (!pattern)
        return FALSE;
    pattern_free(pattern);
    return TRUE;
}
