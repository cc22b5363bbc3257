#include "metrics/source.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* U+2028 and U+2029 break a line for Pango, but not for a compiler. */
static void blank_separators(GString *text)
{
    const char *end = text->str + text->len;

    for (char *at = text->str; (at = memchr(at, '\xE2', end - at)); at++) {
        if (at[1] == '\x80' && (at[2] == '\xA8' || at[2] == '\xA9'))
            at[0] = at[1] = at[2] = ' ';
    }
}

static void split_lines(Source *source, const char *text)
{
    GString *lines = g_string_sized_new(strlen(text) + 1);
    guint offset = 0;

    g_array_append_val(source->starts, offset);
    while (*text) {
        const gsize length = strcspn(text, "\r\n");

        g_string_append_len(lines, text, (gssize)length);
        g_string_append_c(lines, '\n');
        offset = lines->len;
        g_array_append_val(source->starts, offset);
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    blank_separators(lines);
    source->n_lines = (int)source->starts->len - 1;
    source->text = g_string_free(lines, FALSE);
}

Source *source_new_with(const char *path, GBytes *bytes, ScanParts parts)
{
    Source *source = g_atomic_rc_box_new0(Source);
    const Language language = language_of_path(path);
    gsize length = 0;
    const char *data = g_bytes_get_data(bytes, &length);
    g_autofree char *text = g_utf8_make_valid(length ? data : "", (gssize)length);

    source->path = g_strdup(path);
    source->starts = g_array_new(FALSE, FALSE, sizeof(guint));
    split_lines(source, text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? 3 : 0));
    if (language != LANGUAGE_OTHER)
        source->scan = scan_parts(data, length, language, parts);
    return source;
}

Source *source_new(const char *path, GBytes *bytes)
{
    return source_new_with(path, bytes, SCAN_ALL);
}

char *source_hash(const Source *source)
{
    const XXH128_hash_t hash =
        XXH3_128bits(source->text, source_line_start(source, source->n_lines + 1));

    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x",
                           (guint64)hash.high64, (guint64)hash.low64);
}

Source *source_ref(Source *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void source_clear(gpointer data)
{
    Source *source = data;

    g_free(source->path);
    g_free(source->text);
    g_array_unref(source->starts);
    g_clear_pointer(&source->scan, scan_free);
}

void source_unref(Source *source)
{
    g_atomic_rc_box_release_full(source, source_clear);
}

static const char *line_start(const Source *source, int line)
{
    return source->text + g_array_index(source->starts, guint, line - 1);
}

char *source_line(const Source *source, int line)
{
    g_return_val_if_fail(line >= 1 && line <= source->n_lines, NULL);

    return g_strndup(line_start(source, line),
                     line_start(source, line + 1) - line_start(source, line) - 1);
}

int source_code_lines(const Source *source, int first, int last)
{
    int count = 0;

    if (source->scan)
        return scan_count_lines(source->scan, first, last, LINE_CODE);
    for (int line = MAX(first, 1); line <= MIN(last, source->n_lines); line++) {
        const char *start = line_start(source, line);
        count += start[strspn(start, " \t\f\v")] != '\n';
    }
    return count;
}

gsize source_line_start(const Source *source, int line)
{
    return g_array_index(source->starts, guint, line - 1);
}

int source_line_at(const Source *source, gsize offset)
{
    int line = 1;

    for (int last = source->n_lines; line < last;) {
        const int middle = (line + last + 1) / 2;
        if (source_line_start(source, middle) <= offset)
            line = middle;
        else
            last = middle - 1;
    }
    return line;
}
