/* Changing one setting in the text that a team wrote. */
#include "inspection/settings-line.h"

#include "inspection/error.h"

#include <string.h>

typedef struct {
    SettingEdit edit;
    Key key;
    const char *typed;
    GStrv values; /* what `typed` reads as */
    GString *out;
    gsize after_last; /* in `out`, of the lines that name the key; or 0 */
    gboolean done;
} Editing;

static void write_with_value(GString *out, const TextLine *line, const Assignment *found,
                             const char *value)
{
    g_string_append_len(out, line->start, found->value - line->start);
    if (found->value == found->value_end && found->value[-1] == '=')
        g_string_append_c(out, ' ');
    g_string_append(out, value);
    g_string_append_len(out, found->value_end, line->next - found->value_end);
}

static void write_remark_alone(GString *out, const TextLine *line, const Assignment *found)
{
    if (found->remark < line->end)
        g_string_append_len(out, found->remark, line->next - found->remark);
}

static void write_without_values(Editing *editing, const TextLine *line, const Assignment *found)
{
    g_auto(GStrv) had = values_split(found->key, found->value, found->value_end - found->value);
    g_autoptr(GString) kept = g_string_new(NULL);
    gboolean removed = FALSE;

    for (GStrv value = had; *value; value++) {
        if (g_strv_contains((const char *const *)editing->values, *value))
            removed = editing->done = TRUE;
        else /* without quotes, a # would begin a remark */
            g_string_append_printf(kept, **value == '#' ? "%s\"%s\"" : "%s%s",
                                   kept->len ? ", " : "", *value);
    }
    if (!removed)
        g_string_append_len(editing->out, line->start, line->next - line->start);
    else if (kept->len > 0)
        write_with_value(editing->out, line, found, kept->str);
    else
        write_remark_alone(editing->out, line, found);
}

static void write_line(Editing *editing, const TextLine *line)
{
    Assignment found;

    assignment_read(line, &found, NULL); /* a mistake stays, and is named in the end */
    if (found.key != editing->key || editing->edit == EDIT_ADD) {
        g_string_append_len(editing->out, line->start, line->next - line->start);
    } else if (editing->edit == EDIT_REMOVE) {
        write_without_values(editing, line, &found);
    } else if (editing->edit == EDIT_SET && !editing->done) {
        write_with_value(editing->out, line, &found, editing->typed);
        editing->done = TRUE;
    } else {
        write_remark_alone(editing->out, line, &found);
    }
    if (found.key == editing->key)
        editing->after_last = editing->out->len;
}

static void write_new_line(Editing *editing)
{
    GString *out = editing->out;
    const gboolean at_end = editing->after_last == 0 || editing->after_last == out->len;
    g_autofree char *line = g_strconcat(key_name(editing->key), " = ", editing->typed,
                                        lines_ending(out->str, out->len), NULL);

    if (at_end)
        lines_finish(out);
    g_string_insert(out, at_end ? -1 : (gssize)editing->after_last, line);
}

static gboolean check_values(const Editing *editing, GError **error)
{
    const char *name = key_name(editing->key);

    if (editing->key < N_SETTINGS && editing->edit != EDIT_SET)
        return refuse(error, FAGAN_ERROR_INVALID, "%s is a number, not a list. Set it instead.",
                      name);
    if (editing->key < N_SETTINGS)
        return value_check(editing->key, editing->typed, error);
    if (!*editing->values)
        return refuse(error, FAGAN_ERROR_INVALID, "Give a value for %s.", name);
    if (editing->edit == EDIT_REMOVE)
        return TRUE;
    if (editing->key != KEY_CRITERIA && (*editing->typed == '#' || strstr(editing->typed, " #")))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The # in “%s” would begin a remark. Write ? or [#] for it.", editing->typed);
    for (GStrv value = editing->values; *value; value++) {
        if (!value_check(editing->key, *value, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_listed(const Editing *editing, const char *text, gsize length)
{
    g_autoptr(Settings) settings = settings_parse(text, length, NULL);
    g_autoptr(GPtrArray) had = settings ? settings_list(settings, editing->key - N_SETTINGS) : NULL;

    for (GStrv value = editing->values; had && *value; value++) {
        if (!g_ptr_array_find_with_equal_func(had, *value, g_str_equal, NULL))
            return FALSE;
    }
    return had != NULL;
}

static gboolean write_all(Editing *editing, const char *text, gsize length, GError **error)
{
    g_autoptr(GArray) lines = lines_split(text, length);
    const char *name = key_name(editing->key);

    if (editing->edit == EDIT_ADD && is_listed(editing, text, length))
        return refuse(error, FAGAN_ERROR_INVALID, "%s has “%s” already.", name, editing->typed);
    g_string_append_len(editing->out, text,
                        lines->len ? g_array_index(lines, TextLine, 0).start - text
                                   : (gssize)length);
    for (guint i = 0; i < lines->len; i++)
        write_line(editing, &g_array_index(lines, TextLine, i));
    if (editing->edit == EDIT_REMOVE && !editing->done)
        return refuse(error, FAGAN_ERROR_NOT_FOUND, "%s has no “%s”. Give it as it is listed.",
                      name, editing->typed);
    if (editing->edit != EDIT_RESET && !editing->done)
        write_new_line(editing);
    return TRUE;
}

GBytes *settings_edit(GBytes *text, SettingEdit edit, const char *name, const char *value,
                      GError **error)
{
    const Key key = key_parse(name, error);
    gsize length = 0;
    const char *data = g_bytes_get_data(text, &length);

    if (key == KEY_NONE)
        return NULL;
    g_autofree char *typed = lines_join(value ? value : "");
    g_auto(GStrv) values = values_split(key, typed, -1);
    g_autoptr(GString) out = g_string_new(NULL);
    Editing editing = {.edit = edit, .key = key, .typed = typed, .values = values, .out = out};
    if ((edit != EDIT_RESET && !check_values(&editing, error)) ||
        !write_all(&editing, length ? data : "", length, error))
        return NULL;
    g_autoptr(Settings) result = settings_parse(out->str, out->len, error);
    if (!result)
        g_prefix_error(error, "Nothing was changed. ");
    return result ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}
