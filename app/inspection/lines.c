#include "inspection/lines.h"

#include <string.h>

static gsize mark_length(const char *text, gsize length)
{
    const gsize mark = strlen(BYTE_ORDER_MARK);

    return length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
}

static TextLine line_at(const char *start, const char *stop)
{
    const char *end = start;

    while (end < stop && *end != '\n' && *end != '\r')
        end++;
    const gboolean pair = stop - end > 1 && end[0] == '\r' && end[1] == '\n';
    return (TextLine){start, end, end + (end < stop) + pair};
}

GArray *lines_split(const char *text, gsize length)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(TextLine));

    for (gsize at = mark_length(text, length); at < length;) {
        const TextLine line = line_at(text + at, text + length);
        g_array_append_val(lines, line);
        at = line.next - text;
    }
    return lines;
}

const char *lines_ending(const char *text, gsize length)
{
    const TextLine first = length ? line_at(text, text + length) : (TextLine){0};

    if (first.next == first.end || *first.end == '\n')
        return "\n";
    return first.next - first.end == 2 ? "\r\n" : "\r";
}

void lines_finish(GString *text)
{
    if (text->len > mark_length(text->str, text->len) && text->str[text->len - 1] != '\n' &&
        text->str[text->len - 1] != '\r')
        g_string_append(text, lines_ending(text->str, text->len));
}

char *lines_for_editing(GBytes *text)
{
    gsize length = 0;
    const char *data = g_bytes_get_data(text, &length);
    const gsize mark = mark_length(data, length);
    g_autofree char *valid = length ? g_utf8_make_valid(data + mark, length - mark) : NULL;
    GString *plain = g_string_new(valid);

    g_string_replace(plain, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(plain, FALSE), "\r", '\n');
}

GBytes *lines_as_before(const char *edited, GBytes *former)
{
    gsize length = 0;
    const char *data = g_bytes_get_data(former, &length);
    GString *text = g_string_new(mark_length(data, length) ? BYTE_ORDER_MARK : "");

    g_string_append(text, edited);
    g_string_replace(text, "\r\n", "\n", 0);
    g_string_replace(text, "\n", lines_ending(data, length), 0);
    return g_string_free_to_bytes(text);
}

char *lines_join(const char *text)
{
    GString *joined = g_string_new(NULL);

    for (const char *p = text; *p; p++) {
        const gboolean no_break = p[0] == NO_BREAK_SPACE[0] && p[1] == NO_BREAK_SPACE[1];

        if (!no_break && *p != ' ' && !g_ascii_iscntrl(*p))
            g_string_append_c(joined, *p);
        else if (joined->len > 0 && joined->str[joined->len - 1] != ' ')
            g_string_append_c(joined, ' ');
        p += no_break;
    }
    return g_strchomp(g_string_free(joined, FALSE));
}
