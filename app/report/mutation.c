#include "report/weakness.h"

#include "inspection/results.h"
#include "inspection/row.h"
#include "inspection/wording.h"

const Column survivor_columns[] = {{"place and id", COLUMN_TEXT}, {"survivor", COLUMN_TEXT}, {0}};

typedef struct {
    Table *sheet;
    Table *survivors;
    int fates[MUTANT_KILLED + 1];
} Count;

void table_add_survivor(Table *table, const char *path, const json_t *mutant)
{
    table_take(table, g_strdup_printf("%s:%d", path, row_number(mutant, "line")));
    table_take(table, g_strconcat("- ", row_text(mutant, "before"), NULL));
    table_text(table, row_text(mutant, "id"));
    table_take(table, g_strconcat("+ ", row_text(mutant, "after"), NULL));
}

static void add_mutant(Count *count, const Source *source, const json_t *element)
{
    g_autoptr(json_t) mutant = mutant_read(source, element);

    table_text(count->sheet, source->path);
    table_number(count->sheet, row_number(mutant, "line"));
    table_text(count->sheet, row_text(mutant, "operator"));
    table_text(count->sheet, row_text(mutant, "status"));
    table_text(count->sheet, row_text(mutant, "before"));
    table_text(count->sheet, row_text(mutant, "after"));
    table_text(count->sheet, row_text(mutant, "id"));
    count->fates[mutant_fate(mutant)]++;
    if (mutant_fate(mutant) == MUTANT_SURVIVED)
        table_add_survivor(count->survivors, source->path, mutant);
}

static void add_omissions(Document *document, const json_t *config)
{
    for (size_t i = 0, told = 0; i < row_count(config, "functions"); i++) {
        const json_t *row = row_item(config, "functions", i);

        if (!*row_text(row, "reason"))
            continue;
        if (told++ == 0)
            document_add(document, BLOCK_HEADING, "Not measured");
        document_add(document, BLOCK_PARAGRAPH, "%s, at %s:%d. %s", row_text(row, "function"),
                     row_text(row, "path"), row_number(row, "line"), row_text(row, "reason"));
    }
}

Document *mutation_compose(json_t *result)
{
    static const Column columns[] = {{"path", COLUMN_TEXT},     {"line", COLUMN_NUMBER},
                                     {"operator", COLUMN_TEXT}, {"status", COLUMN_TEXT},
                                     {"original", COLUMN_TEXT}, {"mutant", COLUMN_TEXT},
                                     {"id", COLUMN_TEXT},       {0}};
    const json_t *config = json_object_get(result, "config");
    Document *document = document_new(
        "Mutants", g_strdup_printf("Of commit %.*s, by “%s”", SHORT_ID, row_text(config, "commit"),
                                   row_text(config, "test")));
    g_autoptr(Table) survivors = table_new(survivor_columns);
    Count count = {.sheet = document_add_sheet(document, "Mutants", columns),
                   .survivors = survivors};
    const char *path = NULL;
    json_t *file = NULL;

    document->data = json_incref(result);
    json_object_foreach(json_object_get(result, "files"), path, file)
    {
        g_autoptr(GBytes) bytes =
            g_bytes_new_static(row_text(file, "source"), strlen(row_text(file, "source")));
        g_autoptr(Source) source = source_new(path, bytes);

        for (size_t i = 0; i < row_count(file, "mutants"); i++)
            add_mutant(&count, source, row_item(file, "mutants", i));
    }
    const int tried =
        count.fates[MUTANT_KILLED] + count.fates[MUTANT_SURVIVED] + count.fates[MUTANT_UNREACHED];
    g_autofree char *score =
        tried ? words_for_percent(count.fates[MUTANT_KILLED], tried) : g_strdup("not measured");
    document_add(document, BLOCK_LEAD,
                 "Of %d mutant%s, the tests killed %d (%s), let %d survive, and never reached %d.",
                 tried, plural(tried), count.fates[MUTANT_KILLED], score,
                 count.fates[MUTANT_SURVIVED], count.fates[MUTANT_UNREACHED]);
    if (count.fates[MUTANT_UNTRIED] > 0)
        document_add(document, BLOCK_NOTICE,
                     "Left out: %d marked equivalent, or in code that the build itself runs.",
                     count.fates[MUTANT_UNTRIED]);
    Table *shown =
        count.fates[MUTANT_SURVIVED] ? document_add_table(document, survivor_columns) : NULL;
    for (guint i = 0; i < table_rows(survivors); i++)
        table_copy_row(shown, survivors, i);
    add_omissions(document, config);
    return document;
}
