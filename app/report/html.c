#include "report/html.h"

#include "report/drawing.h"
#include "report/text.h"

#include <gio/gio.h>

/* The only way that text gets into the page. `attributes` holds no one's text, and starts with a
 * space. */
static void element(GString *out, const char *tag, const char *attributes, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);

    text_append_safely(safe, text ? text : "");
    g_autofree char *escaped = g_markup_escape_text(safe->str, (gssize)safe->len);
    g_string_append_printf(out, "<%s%s>%s</%s>", tag, attributes, escaped, tag);
}

static const char *alignment(const Table *table, guint column)
{
    return table->columns[column].type == COLUMN_NUMBER ? " class=\"number\"" : "";
}

static void write_table(GString *out, const Table *table, BlockType type)
{
    const gboolean facts = type == BLOCK_FACTS;

    g_string_append_printf(
        out, facts ? "<table class=\"facts\">" : "<table class=\"rows%s\"><thead><tr>",
        type == BLOCK_FORM ? " form" : "");
    for (guint column = 0; !facts && column < table->n_columns; column++)
        element(out, "th", alignment(table, column), table->columns[column].name);
    g_string_append(out, facts ? "<tbody>\n" : "</tr></thead><tbody>\n");
    for (guint row = 0; row < table_rows(table); row++) {
        g_string_append(out, "<tr>");
        for (guint column = 0; column < table->n_columns; column++)
            element(out, facts && column == 0 ? "th" : "td", alignment(table, column),
                    table_cell(table, row, column));
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table>");
}

static void write_code(GString *out, const Block *block)
{
    g_string_append(out, block->remarks ? "<figure class=\"listing\">" : "<figure>");
    element(out, "figcaption", "", block->text);
    g_string_append(out, "<pre>");
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        const char *tag = block_marks(block, line) ? "mark" : "span";
        g_autofree char *text = source_line(block->source, line);

        g_string_append_printf(out, "<%s%s><i>%d</i>", tag,
                               block_adds(block, line) ? " class=\"added\"" : "", line);
        if (block->remarks)
            g_string_append_printf(out, block_decisions(block, line) ? "<b>+%d</b>" : "<b></b>",
                                   block_decisions(block, line));
        element(out, "code", "", text);
        g_string_append_printf(out, "</%s>", tag);
        if (block_remark(block, line))
            element(out, "em", "", block_remark(block, line));
    }
    g_string_append(out, "</pre></figure>");
}

static void write_shape(GString *out, const Shape *shape)
{
    static const char *const inks[N_INKS] = {
        [INK_TEXT] = "ink",  [INK_DIM] = "dim",   [INK_LINE] = "line", [INK_ACCENT] = "accent",
        [INK_SOFT] = "soft", [INK_BAND] = "band", [INK_BAD] = "bad"};
    static const char *const anchors[] = {"start", "middle", "end"};
    const char *ink = inks[shape->ink];
    const double x = shape->x;
    const double y = shape->y;
    const double r = shape->dx;

    if (shape->kind == SHAPE_TEXT) {
        g_autofree char *attributes =
            g_strdup_printf(" class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"", ink, x, y,
                            anchors[shape->anchor]);
        element(out, "text", attributes, shape->text);
        return;
    }
    g_string_append_printf(out, "<path class=\"%s", ink);
    if (shape->kind == SHAPE_BOX)
        g_string_append_printf(out, " box\" d=\"M%.2f %.1fh%.2fv%.1fh%.2fz\">", x, y, r, shape->dy,
                               -r);
    else if (shape->kind == SHAPE_DOT)
        g_string_append_printf(out, "\" d=\"M%.1f %.1fa%g %g 0 1 0 0 .01z\">", x + r, y, r, r);
    else if (shape->kind == SHAPE_DIAMOND)
        g_string_append_printf(out, "\" d=\"M%.1f %.1fl%g %g %g %g %g %gz\">", x, y - r, r, r, -r,
                               r, -r, -r);
    else
        g_string_append_printf(out, " %s\" d=\"M%.1f %.1fl%.1f %.1f\">",
                               shape->kind == SHAPE_DASHES ? "dashes" : "stroke", x, y, r,
                               shape->dy);
    if (shape->text)
        element(out, "title", "", shape->text);
    g_string_append(out, "</path>");
}

static void write_chart(GString *out, const Block *block)
{
    enum { WIDTH = 720 };
    g_autoptr(Drawing) drawing = drawing_new(block->chart, WIDTH);

    g_string_append(out, "<figure>");
    element(out, "figcaption", "", block->text);
    g_string_append_printf(out, "<svg viewBox=\"0 0 %d %.0f\">", WIDTH, drawing->height);
    for (guint i = 0; i < drawing->shapes->len; i++)
        write_shape(out, &g_array_index(drawing->shapes, Shape, i));
    g_string_append(out, "</svg></figure>");
}

static void write_block(GString *out, const Block *block)
{
    switch (block->type) {
    case BLOCK_HEADING:
        element(out, "h2", "", block->text);
        break;
    case BLOCK_SUBHEADING:
        element(out, "h3", "", block->text);
        break;
    case BLOCK_LEAD:
        element(out, "p", " class=\"lead\"", block->text);
        break;
    case BLOCK_PARAGRAPH:
    case BLOCK_NOTICE:
        element(out, "p", block->type == BLOCK_NOTICE ? " class=\"notice\"" : "", block->text);
        break;
    case BLOCK_FACTS:
    case BLOCK_TABLE:
    case BLOCK_FORM:
        write_table(out, block->table, block->type);
        break;
    case BLOCK_CHART:
        write_chart(out, block);
        break;
    case BLOCK_CODE:
        write_code(out, block);
        break;
    }
    g_string_append_c(out, '\n');
}

static void write_header(GString *out, const Document *document)
{
    g_string_append(out, "<header>\n");
    element(out, "p", " class=\"subtitle\"", document->subtitle);
    element(out, "h1", "", document->title);
    g_string_append(out, "\n<dl>");
    for (guint row = 0; row < table_rows(document->headlines); row++) {
        g_string_append(out, "<div>");
        element(out, "dt", "", table_cell(document->headlines, row, 0));
        element(out, "dd", "", table_cell(document->headlines, row, 1));
        g_string_append(out, "</div>");
    }
    g_string_append(out, "</dl>\n</header>\n");
}

/* What stands under a subheading is an article, up to the next heading of either kind. */
static void write_blocks(GString *out, const GPtrArray *blocks)
{
    static const char *const tones[] = {[TONE_PLAIN] = "plain",
                                        [TONE_GOOD] = "good",
                                        [TONE_PENDING] = "pending",
                                        [TONE_BAD] = "bad"};
    const char *closing = "";

    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];

        if (block->type == BLOCK_HEADING || block->type == BLOCK_SUBHEADING) {
            g_string_append(out, closing);
            closing = block->type == BLOCK_SUBHEADING ? "</article>\n" : "";
        }
        if (block->type == BLOCK_SUBHEADING)
            g_string_append_printf(out, "<article class=\"%s\">\n", tones[block->tone]);
        write_block(out, block);
    }
    g_string_append(out, closing);
}

void html_write(const Document *document, GString *out)
{
    g_autoptr(GBytes) style = g_resources_lookup_data("/org/fagan/app/report/report.css", 0, NULL);

    g_string_append(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                         "<meta name=\"viewport\" content=\"width=device-width\">\n"
                         "<meta http-equiv=\"Content-Security-Policy\" "
                         "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    element(out, "title", "", document->title);
    g_string_append_printf(out, "\n<style>\n%s</style>\n</head>\n<body>\n",
                           (const char *)g_bytes_get_data(style, NULL));
    write_header(out, document);
    write_blocks(out, document->blocks);
    element(out, "footer", "", document->foot);
    g_string_append(out, "\n</body>\n</html>\n");
}
