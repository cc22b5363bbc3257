#include "report/markdown.h"

#include "report/text.h"

#include <string.h>

/* The hosts look for mentions, references and addresses in the rendered text, where a backslash is
 * gone. A comment cuts that text in two. */
#define CUT "<!-- -->"

static gboolean is_word(char c)
{
    return g_ascii_isalnum(c);
}

/* Whether what starts with this character would become a link, a mention or an emoji. */
static gboolean starts_reference(const char *at)
{
    enum { LONGEST_EMOJI = 60 };
    gsize name = 0;

    if (*at != ':')
        return strchr("@#", *at) ? at[1] && !g_ascii_isspace(at[1])
                                 : strchr("!%^&~$", *at) && (is_word(at[1]) || at[1] == '"');
    while (name < LONGEST_EMOJI &&
           (is_word(at[name + 1]) || (at[name + 1] && strchr("_+-", at[name + 1]))))
        name++;
    return at[1] == '/' || (name > 0 && at[name + 1] == ':');
}

static gboolean is_markup(const char *text, const char *at)
{
    if (at == text && g_ascii_ispunct(*at))
        return TRUE;
    if (*at == '_')
        return !is_word(at[-1]) || !is_word(at[1]);
    if (*at == '.' || *at == ')')
        return (g_ascii_isdigit(at[-1]) && text + strspn(text, "0123456789") == at &&
                !is_word(at[1])) ||
               (at - text >= 3 && g_ascii_strncasecmp(at - 3, "www.", 4) == 0);
    return strchr("\\`*[]<>&|~${#", *at) != NULL;
}

/* The only way that text gets into the file, code apart. It stays on one line. */
static void append_text(GString *out, const char *typed)
{
    g_autoptr(GString) safe = g_string_new(NULL);

    text_append_safely(safe, typed ? typed : "");
    const char *text = g_strstrip(safe->str);
    for (const char *at = text; *at; at++) {
        const gboolean reference = starts_reference(at);

        if (*at == '\n') {
            g_string_append(out, "<br>");
            continue;
        }
        if (reference || is_markup(text, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
        if (reference)
            g_string_append(out, CUT);
    }
}

static void write_line(GString *out, const char *before, const char *text)
{
    g_string_append(out, before);
    append_text(out, text);
    g_string_append(out, "\n\n");
}

static void write_table(GString *out, const Table *table)
{
    for (guint column = 0; column < table->n_columns; column++) {
        g_string_append(out, "| ");
        append_text(out, table->columns[column].name);
        g_string_append_c(out, ' ');
    }
    g_string_append(out, "|\n");
    for (guint column = 0; column < table->n_columns; column++)
        g_string_append(out, table->columns[column].type == COLUMN_NUMBER ? "|--:" : "|---");
    g_string_append(out, "|\n");
    for (guint row = 0; row < table_rows(table); row++) {
        for (guint column = 0; column < table->n_columns; column++) {
            g_string_append(out, "| ");
            append_text(out, table_cell(table, row, column));
            g_string_append_c(out, ' ');
        }
        g_string_append(out, "|\n");
    }
    g_string_append_c(out, '\n');
}

static void write_facts(GString *out, const Table *facts)
{
    for (guint row = 0; row < table_rows(facts); row++) {
        g_string_append(out, "- ");
        if (*table_cell(facts, row, 0)) {
            g_string_append(out, "**");
            append_text(out, table_cell(facts, row, 0));
            g_string_append(out, ":** ");
        }
        append_text(out, table_cell(facts, row, 1));
        g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

/* Each line starts with its number, so none can end the fence. As a diff, its marks get colours. */
static void write_code(GString *out, const Block *block)
{
    write_line(out, "", block->text);
    g_string_append(out, "```diff\n");
    for (int line = block->shown.first; line <= block->shown.last; line++) {
        g_autofree char *text = source_line(block->source, line);
        const char mark = block_marks(block, line) ? '!' : ' ';

        g_string_append_printf(out, "%c%5d  ", block_adds(block, line) ? '+' : mark, line);
        text_append_safely(out, text);
        g_string_append_c(out, '\n');
    }
    g_string_append(out, "```\n\n");
}

static void write_block(GString *out, const Block *block)
{
    static const char *const starts[] = {[BLOCK_HEADING] = "## ",
                                         [BLOCK_SUBHEADING] = "### ",
                                         [BLOCK_LEAD] = "",
                                         [BLOCK_PARAGRAPH] = "",
                                         [BLOCK_NOTICE] = "> "};
    g_autoptr(Table) figures = block->chart ? chart_table(block->chart) : NULL;

    if (block->type <= BLOCK_NOTICE)
        write_line(out, starts[block->type], block->text);
    else if (block->type == BLOCK_FACTS)
        write_facts(out, block->table);
    else if (block->type == BLOCK_CODE)
        write_code(out, block);
    if (figures)
        write_line(out, "", block->text);
    if (figures || block->type == BLOCK_TABLE)
        write_table(out, figures ? figures : block->table);
}

void markdown_write(const Document *document, GString *out)
{
    write_line(out, "# ", document->title);
    write_line(out, "", document->subtitle);
    for (guint i = 0; i < document->blocks->len; i++)
        write_block(out, document->blocks->pdata[i]);
    g_string_truncate(out, out->len - 1);
}
