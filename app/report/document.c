#include "report/document.h"

static void block_free(gpointer data)
{
    Block *block = data;

    g_free(block->text);
    g_clear_pointer(&block->table, table_free);
    g_clear_pointer(&block->source, source_unref);
    g_free(block);
}

Document *document_new(const char *title, char *subtitle)
{
    Document *document = g_new(Document, 1);

    document->title = g_strdup(title);
    document->subtitle = subtitle;
    document->blocks = g_ptr_array_new_with_free_func(block_free);
    return document;
}

void document_free(Document *document)
{
    g_free(document->title);
    g_free(document->subtitle);
    g_ptr_array_unref(document->blocks);
    g_free(document);
}

static Block *add_block(Document *document, BlockType type)
{
    Block *block = g_new0(Block, 1);

    block->type = type;
    g_ptr_array_add(document->blocks, block);
    return block;
}

void document_add(Document *document, BlockType type, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_block(document, type)->text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

Table *document_add_table(Document *document, const Column *columns)
{
    return add_block(document, BLOCK_TABLE)->table = table_new(columns);
}

Table *document_add_facts(Document *document)
{
    static const Column columns[] = {{"Label", COLUMN_TEXT}, {"Value", COLUMN_TEXT}, {0}};

    return add_block(document, BLOCK_FACTS)->table = table_new(columns);
}

void facts_add(Table *facts, const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    table_text(facts, label);
    table_take(facts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void document_add_code(Document *document, const char *caption, Source *source, Place marked)
{
    enum { CONTEXT = 3, MOST_LINES = 60 };
    Block *block = add_block(document, BLOCK_CODE);
    const int first = MAX(marked.first - CONTEXT, 1);
    const int last = MIN(marked.last + CONTEXT, source->n_lines);

    marked.path = source->path;
    g_autofree char *place = place_format(marked);
    block->text = g_strdup_printf("%s: %s%s", caption, place,
                                  last >= first + MOST_LINES ? " (its first lines)" : "");
    block->source = source_ref(source);
    block->marked = marked;
    block->shown = (Place){source->path, first, MIN(last, first + MOST_LINES - 1)};
}

void document_add_listing(Document *document, Source *source, Place lines)
{
    Block *block = add_block(document, BLOCK_CODE);

    lines.path = source->path;
    block->text = place_format(lines);
    block->source = source_ref(source);
    block->shown = lines;
}
