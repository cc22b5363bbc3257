#include "inspection/results.h"

#include "inspection/row.h"

static constexpr int ID_LENGTH = 10;
static constexpr int MOST_CHARACTERS = 300;

/* A crash is a kill, though the schema's own score leaves it out. */
MutantFate mutant_fate(const json_t *mutant)
{
    const char *status = row_text(mutant, "status");

    if (g_strv_contains((const char *const[]){"Killed", "Timeout", "RuntimeError", NULL}, status))
        return MUTANT_KILLED;
    if (g_str_equal(status, "Survived"))
        return MUTANT_SURVIVED;
    return g_str_equal(status, "NoCoverage") ? MUTANT_UNREACHED : MUTANT_UNTRIED;
}

static const char *find_position(const Source *source, const json_t *position)
{
    const int line = row_number(position, "line");

    if (line < 1 || line > source->n_lines)
        return NULL;
    const char *at = source->text + source_line_start(source, line);
    for (int column = 1; column < row_number(position, "column") && *at != '\n'; column++)
        at = g_utf8_next_char(at);
    return at;
}

/* Takes the text. */
static json_t *as_one_line(char *text)
{
    g_autofree char *taken = text;
    g_autoptr(GString) line = g_string_new(NULL);

    for (const char *at = g_strstrip(taken); *at; at++) {
        if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1]))
            g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
    }
    return json_string(line->str);
}

/* It stays the same for as long as the mutant's function does, wherever that stands in its file. */
static json_t *identify(const Source *source, int line, const char *start, const char *end,
                        const json_t *element)
{
    int first = line;
    int last = line;

    for (guint i = 0; source->scan && i < source->scan->functions->len; i++) {
        const Function *function = scan_function(source->scan, i);
        if (function->first_line <= line && line <= function->last_line) {
            first = function->first_line;
            last = function->last_line;
        }
    }
    const char *top = source->text + source_line_start(source, first);
    g_autofree char *whole = g_strdup_printf(
        "%s\n%td %td %s %s\n%.*s", source->path, start - top, end - top,
        row_text(element, "mutatorName"), row_text(element, "replacement"),
        (int)(source_line_start(source, last + 1) - source_line_start(source, first)), top);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    return json_stringn(hash, ID_LENGTH);
}

json_t *mutant_read(const Source *source, const json_t *element)
{
    const json_t *location = json_object_get(element, "location");
    const int line = row_number(json_object_get(location, "start"), "line");
    const char *start = find_position(source, json_object_get(location, "start"));
    const char *end = find_position(source, json_object_get(location, "end"));

    if (!start || !end || end < start)
        return NULL;
    const char *first = start;
    const char *last = end;
    for (int i = 0; i < MOST_CHARACTERS && first > source->text && first[-1] != '\n'; i++)
        first = g_utf8_prev_char(first);
    for (int i = 0; i < MOST_CHARACTERS && *last != '\n'; i++)
        last = g_utf8_next_char(last);
    return json_pack(
        "{so si ss ss so so}", "id", identify(source, line, start, end, element), "line", line,
        "operator", row_text(element, "mutatorName"), "status", row_text(element, "status"),
        "before", as_one_line(g_strndup(first, last - first)), "after",
        as_one_line(g_strdup_printf("%.*s%s%.*s", (int)(start - first), first,
                                    row_text(element, "replacement"), (int)(last - end), end)));
}
