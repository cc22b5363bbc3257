#include "evidence/analysis.h"

#include "inspection/error.h"

static constexpr int MOST_CHARACTERS = 2000;

static json_t *text_new(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *start =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_CHARACTERS));

    return json_string(g_strstrip(start));
}

void analysis_add(json_t *rows, const char *tool, const char *path, gint64 line, const char *rule,
                  const char *level, const char *message)
{
    json_array_append_new(
        rows, json_pack("{so so si so so so}", "tool", text_new(tool), "path", text_new(path),
                        "line", line > 0 && line < G_MAXINT ? (int)line : 0, "rule", text_new(rule),
                        "level", text_new(level), "message", text_new(message)));
}

json_t *analysis_read(GBytes *bytes, GError **error)
{
    gsize length = 0;
    const char *text = g_bytes_get_data(bytes, &length);
    json_auto_t *rows = json_array();
    gsize start = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;

    while (start < length && g_ascii_isspace(text[start]))
        start++;
    if (start == length || (text[start] != '{' && text[start] != '<')) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    start == length ? "it is empty"
                                    : "it is neither SARIF nor cppcheck's XML, in UTF-8");
        return NULL;
    }
    if (!(text[start] == '{' ? sarif_read : cppcheck_read)(text + start, length - start, rows,
                                                           error))
        return NULL;
    if (json_array_size(rows) <= MOST_FINDINGS)
        return g_steal_pointer(&rows);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID, "it has more than %d findings",
                MOST_FINDINGS);
    return NULL;
}
