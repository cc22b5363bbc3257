#include "report/text.h"

#include "report/columns.h"

#include <string.h>

/* Overrides and isolates make text read in another order than a compiler takes it in. A
 * noncharacter makes XML ill-formed. */
static gboolean steers(gunichar c)
{
    return (g_unichar_iscntrl(c) && c != '\n' && c != '\t') || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069) || (c >= 0xFDD0 && c <= 0xFDEF) || (c & 0xFFFE) == 0xFFFE;
}

/* The length of the printable ASCII that `text` starts with. */
static gsize plain_length(const char *text)
{
    gsize length = 0;

    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    return length;
}

void text_append_safely(GString *out, const char *text)
{
    const gsize plain = plain_length(text);

    g_string_append_len(out, text, (gssize)plain);
    if (!text[plain])
        return;
    g_autofree char *valid = g_utf8_make_valid(text + plain, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = *at == '\f' ? ' ' : g_utf8_get_char(at);
        if (c != '\r')
            g_string_append_unichar(out, steers(c) ? 0xFFFD : c);
    }
}

void text_append_on_one_line(GString *out, const char *text)
{
    const gsize start = out->len;

    text_append_safely(out, text);
    for (char *at = out->str + start; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
}

char *text_shorten(const char *text, int most)
{
    GString *line = g_string_new(NULL);

    text_append_on_one_line(line, text);
    if (g_utf8_strlen(line->str, -1) > most)
        g_string_append(
            g_string_truncate(line, g_utf8_offset_to_pointer(line->str, most - 1) - line->str),
            "…");
    return g_string_free(line, FALSE);
}

static void write_heading(const char *mark, const char *text, Screen screen, GString *out)
{
    g_autofree char *heading = g_strconcat(mark, text, NULL);

    columns_write_bold(heading, screen, g_string_append_c(out, '\n'));
}

/* Every line gets the prefix, so that nothing a person wrote can pass for a heading. */
static void write_paragraph(const char *prefix, const char *text, Screen screen, GString *out)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);

    for (GStrv line = lines; *line; line++)
        columns_write_wrapped(prefix, *line, screen, out);
}

static void write_code(const Block *block, Screen screen, GString *out)
{
    write_heading("", block->text, screen, out);
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        g_autofree char *text = source_line(block->source, line);

        g_string_append_printf(out, "%6d %c%c", line, block_marks(block, line) ? '>' : ' ',
                               block_adds(block, line) ? '+' : ' ');
        text_append_safely(out, text);
        g_string_append_c(out, '\n');
    }
}

static void write_chart(const Block *block, Screen screen, GString *out)
{
    g_autoptr(Table) table = chart_table(block->chart);

    write_heading("", block->text, screen, out);
    columns_write(table, screen, out);
}

void text_write(const Document *document, Screen screen, GString *out)
{
    columns_write_bold(document->title, screen, out);
    columns_write_wrapped("", document->subtitle, screen, out);
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];

        switch (block->type) {
        case BLOCK_HEADING:
        case BLOCK_SUBHEADING:
            write_heading(block->type == BLOCK_HEADING ? "== " : "-- ", block->text, screen, out);
            break;
        case BLOCK_LEAD:
        case BLOCK_PARAGRAPH:
        case BLOCK_NOTICE:
            write_paragraph(block->type == BLOCK_NOTICE ? "! " : "  ", block->text, screen, out);
            break;
        case BLOCK_FACTS:
            columns_write_bare(block->table, screen, out);
            break;
        case BLOCK_TABLE:
            columns_write(block->table, screen, out);
            break;
        case BLOCK_CODE:
            write_code(block, screen, out);
            break;
        case BLOCK_CHART:
            write_chart(block, screen, out);
            break;
        case BLOCK_FORM:
            break;
        }
    }
}
