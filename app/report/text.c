#include "report/text.h"

#include <string.h>

enum { GAP = 2, WIDEST_COLUMN = 60 };

void text_append_safely(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (c != '\r')
            g_string_append_unichar(out,
                                    c == '\n' || c == '\t' || !g_unichar_iscntrl(c) ? c : 0xFFFD);
    }
}

static gboolean is_plain(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return *text == '\0';
}

static int width_of(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = (guchar)*text < 0x80 ? 0 : g_utf8_get_char(text);
        width += c ? !g_unichar_iszerowidth(c) + g_unichar_iswide(c) : 1;
    }
    return width;
}

static void pad(GString *out, int count)
{
    for (int i = 0; i < count; i++)
        g_string_append_c(out, ' ');
}

/* Row -1 is the header. */
static const char *shown_cell(const Table *table, int row, guint column)
{
    const char *text = row < 0 ? table->columns[column].name : table_cell(table, row, column);

    return text ? text : "-";
}

static void write_row(const Table *table, int row, const int *widths, GString *out)
{
    for (guint column = 0; column < table->n_columns; column++) {
        const char *text = shown_cell(table, row, column);
        const int spare = MAX(widths[column] - width_of(text), 0);
        const gboolean right = table->columns[column].type == COLUMN_NUMBER;
        const gsize start = out->len;

        pad(out, right ? spare : 0);
        if (is_plain(text)) {
            g_string_append(out, text);
        } else {
            text_append_safely(out, text);
            g_strdelimit(out->str + start, "\n\t", ' ');
        }
        if (column + 1 < table->n_columns)
            pad(out, GAP + (right ? 0 : spare));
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

static void write_line(GString *out, const char *prefix, const char *text)
{
    g_string_append(out, prefix);
    text_append_safely(out, text);
    g_string_append_c(out, '\n');
}

static void write_code(const Block *block, GString *out)
{
    write_line(out, "", block->text);
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        g_autofree char *text = source_line(block->source, line);
        g_string_append_printf(out, "%6d %c ", line,
                               line >= block->marked.first && line <= block->marked.last ? '>'
                                                                                         : ' ');
        write_line(out, "", text);
    }
}

void text_write(const Document *document, GString *out)
{
    static const char *const prefixes[BLOCK_CODE] = {[BLOCK_HEADING] = "\n== ",
                                                     [BLOCK_SUBHEADING] = "\n-- ",
                                                     [BLOCK_PARAGRAPH] = "",
                                                     [BLOCK_NOTICE] = "! "};

    write_line(out, "", document->title);
    write_line(out, "", document->subtitle);
    g_string_append_c(out, '\n');
    for (guint i = 0; i < document->blocks->len; i++) {
        const Block *block = document->blocks->pdata[i];

        if (block->table)
            write_rows(block->table, block->type == BLOCK_FACTS ? 0 : -1, out);
        else if (block->type == BLOCK_CODE)
            write_code(block, out);
        else
            write_line(out, prefixes[block->type], block->text);
    }
}
