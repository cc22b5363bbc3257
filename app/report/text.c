#include "report/text.h"

#include <string.h>

enum { GAP = 2, WIDEST_COLUMN = 60 };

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

static int width_of(const char *text)
{
    int width = (int)plain_length(text);

    for (text += width; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        width += !g_unichar_iszerowidth(c) + g_unichar_iswide(c);
    }
    return width;
}

/* Appends `spaces` spaces, and then `length` bytes of `text`. */
static void append_after_spaces(GString *out, gsize spaces, const char *text, gsize length)
{
    const gsize start = out->len;

    g_string_set_size(out, start + spaces + length);
    memset(out->str + start, ' ', spaces);
    memcpy(out->str + start + spaces, text, length);
}

static void append_on_one_line(GString *out, const char *text)
{
    const gsize start = out->len;

    text_append_safely(out, text);
    for (char *at = out->str + start; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
}

char *text_shorten(const char *text, int most)
{
    GString *line = g_string_new(NULL);

    append_on_one_line(line, text);
    if (g_utf8_strlen(line->str, -1) > most)
        g_string_append(
            g_string_truncate(line, g_utf8_offset_to_pointer(line->str, most - 1) - line->str),
            "…");
    return g_string_free(line, FALSE);
}

/* Row -1 is the header. */
static const char *shown_cell(const Table *table, int row, guint column)
{
    const char *text = row < 0 ? table->columns[column].name : table_cell(table, row, column);

    return text ? text : "-";
}

static void write_row(const Table *table, int row, const int *widths, GString *out)
{
    int owed = 0; /* spaces, after the previous cell */

    for (guint column = 0; column < table->n_columns; column++) {
        const char *text = shown_cell(table, row, column);
        const gsize plain = plain_length(text);
        const int spare = MAX(widths[column] - (int)plain - width_of(text + plain), 0);
        const gboolean right = table->columns[column].type == COLUMN_NUMBER;

        append_after_spaces(out, owed + (right ? spare : 0), text, plain);
        if (text[plain])
            append_on_one_line(out, text + plain);
        owed = GAP + (right ? 0 : spare);
    }
    g_string_append_c(out, '\n');
}

static void write_rows(const Table *table, int first, GString *out)
{
    g_autofree int *widths = g_new0(int, table->n_columns);
    const int rows = (int)table_rows(table);

    for (int row = first; row < rows; row++) {
        for (guint column = 0; column < table->n_columns; column++) {
            const int width = width_of(shown_cell(table, row, column));
            if (width <= WIDEST_COLUMN) /* one long cell should not push every row apart */
                widths[column] = MAX(widths[column], width);
        }
    }
    for (int row = first; row < rows; row++)
        write_row(table, row, widths, out);
}

void text_write_table(const Table *table, GString *out)
{
    write_rows(table, -1, out);
}

static void write_heading(GString *out, const char *prefix, const char *text)
{
    g_string_append(out, prefix);
    append_on_one_line(out, text);
    g_string_append_c(out, '\n');
}

/* Every line gets the prefix, so that nothing a person wrote can pass for a heading. */
static void write_paragraph(GString *out, const char *prefix, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);

    for (GStrv line = lines; *line; line++)
        write_heading(out, prefix, *line);
}

static void write_code(const Block *block, GString *out)
{
    write_heading(out, "\n", block->text);
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        g_autofree char *text = source_line(block->source, line);

        g_string_append_printf(out, "%6d %c%c", line, block_marks(block, line) ? '>' : ' ',
                               block_adds(block, line) ? '+' : ' ');
        text_append_safely(out, text);
        g_string_append_c(out, '\n');
    }
}

static void write_chart(const Block *block, GString *out)
{
    g_autoptr(Table) table = chart_table(block->chart);

    write_heading(out, "\n", block->text);
    text_write_table(table, out);
}

void text_write(const Document *document, GString *out)
{
    write_heading(out, "", document->title);
    write_heading(out, "", document->subtitle);
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];

        switch (block->type) {
        case BLOCK_HEADING:
        case BLOCK_SUBHEADING:
            write_heading(out, block->type == BLOCK_HEADING ? "\n== " : "\n-- ", block->text);
            break;
        case BLOCK_LEAD:
        case BLOCK_PARAGRAPH:
        case BLOCK_NOTICE:
            write_paragraph(out, block->type == BLOCK_NOTICE ? "! " : "  ", block->text);
            break;
        case BLOCK_FACTS:
        case BLOCK_TABLE:
            write_rows(block->table, block->type == BLOCK_FACTS ? 0 : -1, out);
            break;
        case BLOCK_CODE:
            write_code(block, out);
            break;
        case BLOCK_CHART:
            write_chart(block, out);
            break;
        case BLOCK_FORM:
            break;
        }
    }
}
