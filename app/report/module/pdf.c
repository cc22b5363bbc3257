/* How each block of a document is set on paper. */
#include "report/module/writers.h"

#include "report/module/galley.h"

#include <string.h>

enum {
    GAP = 10,     /* between columns */
    INDENT = 10,  /* under a subheading */
    FOLLOWS = 50, /* what must fit after a heading */
    FORM_ROW = 28,
    CHART_WIDTH = 720,
};

static double indent_of(const Galley *galley)
{
    return (int)galley->stripe == NO_INK ? 0 : INDENT;
}

static Row text_row(Galley *galley, Font font, Ink ink, const char *text, double padding,
                    double inset)
{
    const double x = indent_of(galley) + inset;
    Row row = row_new(padding);

    row.indent = indent_of(galley);
    row_add(&row, typecase_set(galley->typecase, font, text, galley->width - x - inset), x, ink);
    return row;
}

static void put_text(Galley *galley, Font font, Ink ink, const char *text, double padding)
{
    const Row row = text_row(galley, font, ink, text, padding, 0);

    galley_put(galley, &row);
}

static void put_headlines(Galley *galley, const Table *headlines)
{
    enum { WIDEST = 120, INSET = 8, SPACE = 6 };
    const guint count = table_rows(headlines);
    const double pitch = MIN((galley->width + SPACE) / MAX(count, 1), WIDEST);
    Row rows[] = {row_new(0), row_new(0)};

    for (guint i = 0; i < count; i++) {
        for (guint part = 0; part < G_N_ELEMENTS(rows); part++)
            row_add(&rows[part],
                    typecase_set(galley->typecase, part ? FONT_FIGURE : FONT_SMALL,
                                 table_cell(headlines, i, part), pitch - SPACE - INSET),
                    i * pitch + INSET, part ? INK_TEXT : INK_DIM);
    }
    const double height = row_height(&rows[0]) + row_height(&rows[1]) + 2 * SPACE;
    galley_need(galley, height);
    for (guint i = 0; i < count; i++)
        galley_box(galley, INK_TINT, i * pitch, pitch - SPACE, height);
    galley_skip(galley, SPACE);
    galley_put(galley, &rows[0]);
    galley_put(galley, &rows[1]);
    galley_skip(galley, count ? 3 * SPACE : 0);
}

static void put_heading(Galley *galley, const Block *block)
{
    static const Ink tones[] = {[TONE_PLAIN] = INK_DIM,
                                [TONE_GOOD] = INK_GOOD,
                                [TONE_PENDING] = INK_PENDING,
                                [TONE_BAD] = INK_BAD};
    const gboolean main = block->type == BLOCK_HEADING;

    galley->stripe = (Ink)NO_INK;
    galley_skip(galley, main ? 14 : 9);
    galley_need(galley, main ? 2 * FOLLOWS : FOLLOWS + 20);
    galley->stripe = main ? (Ink)NO_INK : tones[block->tone];
    Row row = text_row(galley, main ? FONT_HEADING : FONT_SUBHEADING,
                       main ? INK_ACCENT : tones[block->tone], block->text, main ? 2 : 0, 0);
    if (main) {
        row.rule = INK_LINE;
        galley_bookmark(galley, block->text);
    }
    galley_put(galley, &row);
    galley_skip(galley, main ? 4 : 0);
}

static void put_notice(Galley *galley, const Block *block)
{
    Row row = text_row(galley, FONT_BODY, INK_TEXT, block->text, 4, 6);

    row.ground = INK_MARK;
    galley_skip(galley, 3);
    galley_put(galley, &row);
    galley_skip(galley, 3);
}

static void put_facts(Galley *galley, const Table *facts)
{
    const double left = indent_of(galley);
    const double labels = left > 0 ? 66 : 124;

    for (guint i = 0; i < table_rows(facts); i++) {
        Row row = row_new(left > 0 ? 0.5 : 1.25);

        row_add(&row,
                typecase_set(galley->typecase, FONT_CELL, table_cell(facts, i, 0), labels - 4),
                left, INK_DIM);
        row_add(&row,
                typecase_set(galley->typecase, FONT_CELL, table_cell(facts, i, 1),
                             galley->width - left - labels),
                left + labels, INK_TEXT);
        galley_put(galley, &row);
    }
    galley_skip(galley, 3);
}

static double natural_width(Galley *galley, const Table *table, guint column)
{
    enum { LONG_TEXT = 200 };
    double width =
        typecase_set(galley->typecase, FONT_HEADER, table->columns[column].name, G_MAXINT16)->width;

    for (guint row = 0; row < table_rows(table) && width < galley->width; row++) {
        const char *text = table_cell(table, row, column);
        const double needed =
            text && strlen(text) > LONG_TEXT
                ? galley->width
                : typecase_set(galley->typecase, FONT_CELL, text, G_MAXINT16)->width;
        width = MAX(width, needed);
    }
    return MIN(width, galley->width);
}

/* A narrow column gets what it needs, and the wide ones share the rest by their needs. On a form,
 * what is to spare goes to the last column. */
static void choose_widths(Galley *galley, const Table *table, gboolean form, double *widths)
{
    enum { FORM_COLUMN = 70 };
    const guint count = table->n_columns;
    double room = galley->width - indent_of(galley) - GAP * (count - 1);
    gboolean wide[MOST_CELLS] = {0};
    guint sharers = count;
    double wanted = 0;

    for (guint i = 0; i < count; i++) {
        const double natural = natural_width(galley, table, i);
        widths[i] = MAX(natural, form ? FORM_COLUMN : 0);
        wanted += widths[i];
        wide[i] = TRUE;
    }
    for (guint i = 0; wanted <= room && i < count; i++)
        widths[i] += form ? (room - wanted) * (i + 1 == count) : (room - wanted) / count;
    for (guint pass = 0; wanted > room && pass < count; pass++) {
        for (guint i = 0; i < count && sharers > 1; i++) {
            if (!wide[i] || widths[i] > room / sharers)
                continue;
            wide[i] = FALSE;
            room -= widths[i];
            wanted -= widths[i];
            sharers--;
        }
    }
    for (guint i = 0; wanted > room && i < count; i++)
        widths[i] = wide[i] ? (room / sharers + room * widths[i] / wanted) / 2 : widths[i];
}

/* Row -1 is the header. */
static Row table_row(Galley *galley, const Table *table, const double *widths, int number)
{
    Row row = row_new(2.5);
    double x = row.indent = indent_of(galley);

    row.rule = number < 0 ? INK_DIM : INK_LINE;
    for (guint i = 0; i < table->n_columns; i++) {
        const Text *text = typecase_set(
            galley->typecase, number < 0 ? FONT_HEADER : FONT_CELL,
            number < 0 ? table->columns[i].name : table_cell(table, number, i), widths[i]);

        row_add(&row, text,
                table->columns[i].type == COLUMN_NUMBER ? x + widths[i] - text->width : x,
                number < 0 ? INK_DIM : INK_TEXT);
        x += widths[i] + GAP;
    }
    return row;
}

static void put_table(Galley *galley, const Table *table, gboolean form)
{
    double widths[MOST_CELLS] = {0};

    choose_widths(galley, table, form, widths);
    const Row header = table_row(galley, table, widths, -1);
    galley_skip(galley, form ? GAP : 0);
    galley_need(galley,
                row_height(&header) + (form ? MIN(table_rows(table), 4) * FORM_ROW : FOLLOWS));
    galley_put(galley, &header);
    galley->header = &header;
    for (guint i = 0; i < table_rows(table); i++) {
        Row row = table_row(galley, table, widths, (int)i);

        row.least = form ? FORM_ROW : 0;
        galley_put(galley, &row);
    }
    galley->header = NULL;
    galley_skip(galley, 6);
}

static void put_line_of_code(Galley *galley, const Block *block, int line)
{
    enum { NUMBERS = 28, SIGN = 5, CODE = 20 };
    const double left = indent_of(galley) + NUMBERS;
    const int decisions = block_decisions(block, line);
    g_autofree char *text = source_line(block->source, line);
    char digits[16];
    Row row = row_new(block->remarks ? 1 : 0.4);

    g_snprintf(digits, sizeof digits, "%d", line);
    const Text *number = typecase_set(galley->typecase, FONT_CODE, digits, G_MAXINT16);
    row.indent = indent_of(galley);
    row.ground = block->remarks ? (Ink)NO_INK : INK_TINT;
    digits[0] = '\0';
    if (decisions)
        g_snprintf(digits, sizeof digits, "+%d", decisions);
    if (block_adds(block, line) || block_marks(block, line)) {
        row.ground = block_adds(block, line) ? INK_ADDED : INK_MARK;
        g_strlcpy(digits, block_adds(block, line) ? "+" : ">", sizeof digits);
    }
    row_add(&row, number, left - number->width, INK_DIM);
    row_add(&row, typecase_set(galley->typecase, FONT_CODE, digits, CODE), left + SIGN, INK_ACCENT);
    row_add(&row, typecase_set(galley->typecase, FONT_CODE, text, galley->width - left - CODE),
            left + CODE, INK_TEXT);
    galley_put(galley, &row);
    if (!block_remark(block, line))
        return;
    row = text_row(galley, FONT_CELL, INK_TEXT, block_remark(block, line), 1.5, NUMBERS + CODE);
    row.indent = left + CODE - SIGN;
    row.ground = INK_MARK;
    galley_put(galley, &row);
}

/* A short excerpt stays on one page. A longer one says on each what it is. */
static void put_code(Galley *galley, const Block *block)
{
    enum { LINE = 10, KEPT_TOGETHER = 12 };
    const Row caption =
        text_row(galley, block->remarks ? FONT_HEADER : FONT_SMALL, INK_DIM, block->text, 2, 0);
    const int count = block->shown.last - block->shown.first + 1;

    galley_skip(galley, block->remarks ? GAP : 0);
    galley_need(galley, row_height(&caption) + LINE * (count <= KEPT_TOGETHER ? count : 4));
    galley_put(galley, &caption);
    galley->header = row_height(&caption) < FOLLOWS ? &caption : NULL;
    for (int line = block->shown.first; line <= block->shown.last; line++)
        put_line_of_code(galley, block, line);
    galley->header = NULL;
    galley_skip(galley, 3);
}

static void put_chart(Galley *galley, const Block *block)
{
    const Row caption = text_row(galley, FONT_HEADER, INK_DIM, block->text, 3, 0);

    galley_need(galley,
                row_height(&caption) + drawing_height(block->chart) * galley->width / CHART_WIDTH);
    galley_put(galley, &caption);
    galley_draw(galley, drawing_new(block->chart, CHART_WIDTH));
    galley_skip(galley, 6);
}

static void put_block(Galley *galley, const Block *block)
{
    switch (block->type) {
    case BLOCK_HEADING:
    case BLOCK_SUBHEADING:
        put_heading(galley, block);
        break;
    case BLOCK_LEAD:
    case BLOCK_PARAGRAPH:
        put_text(galley, block->type == BLOCK_LEAD ? FONT_LEAD : FONT_BODY, INK_TEXT, block->text,
                 2.5);
        break;
    case BLOCK_NOTICE:
        put_notice(galley, block);
        break;
    case BLOCK_FACTS:
        put_facts(galley, block->table);
        break;
    case BLOCK_TABLE:
    case BLOCK_FORM:
        put_table(galley, block->table, block->type == BLOCK_FORM);
        break;
    case BLOCK_CODE:
        put_code(galley, block);
        break;
    case BLOCK_CHART:
        put_chart(galley, block);
        break;
    }
}

/* A heading stays with the chart under it. */
static void keep_with_chart(Galley *galley, const Block *heading, const Block *next)
{
    if (heading->type == BLOCK_HEADING && next->chart)
        galley_need(galley,
                    FOLLOWS + GAP + drawing_height(next->chart) * galley->width / CHART_WIDTH);
}

gboolean pdf_write(const Document *document, Output *output, GError **error)
{
    g_autoptr(Galley) galley = galley_new(output->paper);
    const GPtrArray *blocks = document->blocks;

    put_text(galley, FONT_SUBHEADING, INK_ACCENT, document->subtitle, 0);
    put_text(galley, FONT_TITLE, INK_TEXT, document->title, 1);
    galley_skip(galley, GAP);
    put_headlines(galley, document->headlines);
    for (guint i = 0; i < blocks->len; i++) {
        if (i + 1 < blocks->len)
            keep_with_chart(galley, blocks->pdata[i], blocks->pdata[i + 1]);
        put_block(galley, blocks->pdata[i]);
    }
    output->unprintable = typecase_unknown(galley->typecase);
    return galley_write(galley, document, output->out, error);
}
