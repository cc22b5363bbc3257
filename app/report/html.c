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
        const char *tag =
            line >= block->marked.first && line <= block->marked.last ? "mark" : "span";
        g_autofree char *text = source_line(block->source, line);

        g_string_append_printf(out, "<%s><i>%d</i>", tag, line);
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
    element(out, "h1", "", document->title);
    element(out, "p", " class=\"subtitle\"", document->subtitle);
    g_string_append_c(out, '\n');
    for (guint i = 0; i < document->blocks->len; i++)
        write_block(out, document->blocks->pdata[i]);
    g_string_append(out, "</body>\n</html>\n");
}
