#include "report/document.h"

static const Column fact_columns[] = {{"Label", COLUMN_TEXT}, {"Value", COLUMN_TEXT}, {0}};

static void block_free(gpointer data)
{
    Block *block = data;

    g_free(block->text);
    g_clear_pointer(&block->table, table_free);
    g_clear_pointer(&block->chart, chart_free);
    g_clear_pointer(&block->remarks, g_hash_table_unref);
    g_clear_pointer(&block->source, source_unref);
    g_clear_pointer(&block->hunks, g_array_unref);
    g_free(block);
}

Document *document_new(const char *title, char *subtitle)
{
    Document *document = g_new0(Document, 1);

    document->title = g_strdup(title);
    document->subtitle = subtitle;
    document->headlines = table_new(fact_columns);
    document->blocks = g_ptr_array_new_with_free_func(block_free);
    document->sheets = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    return document;
}

void document_free(Document *document)
{
    g_free(document->title);
    g_free(document->subtitle);
    table_free(document->headlines);
    g_ptr_array_unref(document->blocks);
    g_free(document->foot);
    g_free(document->day);
    g_ptr_array_unref(document->sheets);
    json_decref(document->data);
    g_free(document);
}

static Block *add_block(Document *document, BlockType type)
{
    Block *block = g_new0(Block, 1);

    block->type = type;
    block->topic = document->topic;
    g_ptr_array_add(document->blocks, block);
    return block;
}

Block *document_add(Document *document, BlockType type, const char *format, ...)
{
    Block *block = add_block(document, type);
    va_list arguments;

    va_start(arguments, format);
    block->text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return block;
}

Table *document_add_table(Document *document, const Column *columns)
{
    return add_block(document, BLOCK_TABLE)->table = table_new(columns);
}

Table *document_add_facts(Document *document)
{
    return add_block(document, BLOCK_FACTS)->table = table_new(fact_columns);
}

Table *document_add_form(Document *document, const Column *columns)
{
    return add_block(document, BLOCK_FORM)->table = table_new(columns);
}

Table *document_add_sheet(Document *document, const char *name, const Column *columns)
{
    Table *sheet = table_new(columns);

    sheet->name = name;
    g_ptr_array_add(document->sheets, sheet);
    return sheet;
}

Chart *document_add_chart(Document *document, const char *caption, const Chart *model)
{
    return document_add(document, BLOCK_CHART, "%s", caption)->chart = chart_new(model);
}

void facts_add(Table *facts, const char *label, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    table_text(facts, label);
    table_take(facts, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Grows `shown` over the edits near it, and returns those. A fix often lies beside its defect. */
static GArray *take_in_edits(Place *shown, const GArray *hunks)
{
    enum { NEAR = 15 };
    GArray *near = g_array_new(FALSE, FALSE, sizeof(Hunk));
    const int from = shown->first - NEAR;
    const int to = shown->last + NEAR;

    for (guint i = 0; i < hunks->len; i++) {
        const Hunk hunk = g_array_index(hunks, Hunk, i);
        const int last = hunk.new_first + hunk.new_count - 1;

        if (last >= from && hunk.new_first <= to) {
            g_array_append_val(near, hunk);
            shown->first = CLAMP(hunk.new_first, from, shown->first);
            shown->last = CLAMP(last, shown->last, to);
        }
    }
    return near;
}

void document_add_code(Document *document, const char *caption, Source *source, Place marked,
                       const GArray *hunks)
{
    enum { CONTEXT = 3, MOST_LINES = 60 };
    Block *block = add_block(document, BLOCK_CODE);
    Place shown = marked;

    block->hunks = hunks ? take_in_edits(&shown, hunks) : NULL;
    const int first = MAX(shown.first - CONTEXT, 1);
    const int last = MIN(shown.last + CONTEXT, source->n_lines);
    marked.path = source->path;
    g_autofree char *place = place_format(marked);
    block->text = g_strdup_printf("%s: %s%s", caption, place,
                                  last >= first + MOST_LINES ? " (its first lines)" : "");
    block->source = source_ref(source);
    block->marked = marked;
    block->shown = (Place){source->path, first, MIN(last, first + MOST_LINES - 1)};
}

Block *document_add_listing(Document *document, Source *source, Place lines)
{
    Block *block = add_block(document, BLOCK_CODE);

    lines.path = source->path;
    block->text = place_format(lines);
    block->source = source_ref(source);
    block->shown = lines;
    return block;
}

gboolean block_marks(const Block *block, int line)
{
    return line >= block->marked.first && line <= block->marked.last;
}

gboolean block_adds(const Block *block, int line)
{
    for (guint i = 0; block->hunks && i < block->hunks->len; i++) {
        const Hunk *hunk = &g_array_index(block->hunks, Hunk, i);
        if (line >= hunk->new_first && line < hunk->new_first + hunk->new_count)
            return TRUE;
    }
    return FALSE;
}

int block_decisions(const Block *block, int line)
{
    const GArray *all =
        block->remarks && block->source->scan ? block->source->scan->decisions : NULL;
    guint first = 0;
    int count = 0;

    for (guint end = all ? all->len : 0; first < end;) {
        const guint middle = (first + end) / 2;
        if (g_array_index(all, Decision, middle).line < line)
            first = middle + 1;
        else
            end = middle;
    }
    while (all && first + count < all->len &&
           g_array_index(all, Decision, first + count).line == line)
        count++;
    return count;
}

const char *block_remark(const Block *block, int line)
{
    return block->remarks ? g_hash_table_lookup(block->remarks, GINT_TO_POINTER(line)) : NULL;
}
