#include "report/weakness.h"

#include "inspection/row.h"
#include "inspection/wording.h"

typedef struct {
    Table *sheet;
    Table *survivors;
    int killed;
    int survived;
    int unreached;
    int others;
} Count;

static gsize offset_of(const Source *source, const json_t *position)
{
    return g_utf8_offset_to_pointer(source->text +
                                        source_line_start(source, row_number(position, "line")),
                                    row_number(position, "column") - 1) -
           source->text;
}

/* The lines that the mutant touches, as one; with a replacement, as it leaves them. */
static char *spell_lines(const Source *source, const json_t *location, const char *replacement)
{
    const gsize first =
        source_line_start(source, row_number(json_object_get(location, "start"), "line"));
    const gsize start = offset_of(source, json_object_get(location, "start"));
    const char *end = source->text + offset_of(source, json_object_get(location, "end"));
    g_autoptr(GString) text = g_string_new_len(
        source->text + first, (gssize)(replacement ? start - first : end - source->text - first));

    g_string_append_len(g_string_append(text, replacement ? replacement : ""), end,
                        (gssize)strcspn(end, "\n"));
    g_auto(GStrv) words = g_regex_split_simple("\\s+", g_strstrip(text->str), 0, 0);
    return g_strjoinv(" ", words);
}

static void add_mutant(Count *count, const Source *source, const json_t *mutant)
{
    const json_t *location = json_object_get(mutant, "location");
    const int line = row_number(json_object_get(location, "start"), "line");
    const char *status = row_text(mutant, "status");
    g_autofree char *before = spell_lines(source, location, NULL);
    g_autofree char *after = spell_lines(source, location, row_text(mutant, "replacement"));

    table_text(count->sheet, source->path);
    table_number(count->sheet, line);
    table_text(count->sheet, row_text(mutant, "mutatorName"));
    table_text(count->sheet, status);
    table_text(count->sheet, before);
    table_text(count->sheet, after);
    if (g_str_equal(status, "Killed") || g_str_equal(status, "Timeout"))
        count->killed++;
    else if (g_str_equal(status, "NoCoverage"))
        count->unreached++;
    else if (!g_str_equal(status, "Survived"))
        count->others++;
    else {
        count->survived++;
        table_take(count->survivors, g_strdup_printf("%s:%d", source->path, line));
        table_take(count->survivors, g_strconcat("- ", before, NULL));
        table_text(count->survivors, "");
        table_take(count->survivors, g_strconcat("+ ", after, NULL));
    }
}

static void add_omissions(Document *document, const json_t *config)
{
    for (size_t i = 0; i < row_count(config, "not_measured"); i++) {
        const json_t *row = row_item(config, "not_measured", i);

        if (i == 0)
            document_add(document, BLOCK_HEADING, "Not measured");
        document_add(document, BLOCK_PARAGRAPH, "%s, at %s:%d. %s", row_text(row, "function"),
                     row_text(row, "path"), row_number(row, "line"), row_text(row, "reason"));
    }
}

Document *mutation_compose(json_t *result)
{
    static const Column columns[] = {{"path", COLUMN_TEXT},
                                     {"line", COLUMN_NUMBER},
                                     {"operator", COLUMN_TEXT},
                                     {"status", COLUMN_TEXT},
                                     {"original", COLUMN_TEXT},
                                     {"mutant", COLUMN_TEXT},
                                     {0}};
    static const Column survivor_columns[] = {
        {"place", COLUMN_TEXT}, {"survivor", COLUMN_TEXT}, {0}};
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
    const int tried = count.killed + count.survived + count.unreached;
    g_autofree char *score =
        tried ? words_for_percent(count.killed, tried) : g_strdup("not measured");
    document_add(document, BLOCK_LEAD,
                 "Of %d mutant%s, the tests killed %d (%s), let %d survive, and never reached %d.",
                 tried, plural(tried), count.killed, score, count.survived, count.unreached);
    if (count.others > 0)
        document_add(document, BLOCK_NOTICE,
                     "%d more are not measured, because the build itself runs their code.",
                     count.others);
    Table *shown = count.survived ? document_add_table(document, survivor_columns) : NULL;
    for (guint i = 0; i < table_rows(survivors); i++)
        table_copy_row(shown, survivors, i);
    add_omissions(document, config);
    return document;
}
