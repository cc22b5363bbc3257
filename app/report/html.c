#include "report/html.h"

#include "report/text.h"

#include <gio/gio.h>

/* The only way that text gets into the page. `attributes` is static, and starts with a space. */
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

static void write_table(GString *out, const Table *table, gboolean facts)
{
    g_string_append(out, facts ? "<table class=\"facts\">" : "<table class=\"rows\"><thead><tr>");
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
    g_string_append(out, "<figure>");
    element(out, "figcaption", "", block->text);
    g_string_append(out, "<pre>");
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        const char *tag = block_marks(block, line) ? "mark" : "span";
        g_autofree char *text = source_line(block->source, line);

        g_string_append_printf(out, "<%s%s><i>%d</i>", tag,
                               block_adds(block, line) ? " class=\"added\"" : "", line);
        element(out, "code", "", text);
        g_string_append_printf(out, "</%s>", tag);
    }
    g_string_append(out, "</pre></figure>");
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
    case BLOCK_PARAGRAPH:
    case BLOCK_NOTICE:
        element(out, "p", block->type == BLOCK_NOTICE ? " class=\"notice\"" : "", block->text);
        break;
    case BLOCK_FACTS:
    case BLOCK_TABLE:
        write_table(out, block->table, block->type == BLOCK_FACTS);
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
    g_string_append(out, "</body>\n</html>\n");
}
