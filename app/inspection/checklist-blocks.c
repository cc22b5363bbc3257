/* Finding the questions in paragraphs, list items and tables. */
#include "inspection/checklist-reader.h"

#include <string.h>

enum { SHORT_LINE = 50 }; /* nobody wraps a sentence this early */

/* Lines of a paragraph that belong together. */
typedef struct {
    GString *text;
    int line;
    gboolean marked; /* as an item, by Markdown or otherwise */
} Sentence;

static gboolean has_question_mark(const char *text)
{
    return strchr(text, '?') || strstr(text, "？");
}

static gboolean ends_in(const char *text, const char *characters)
{
    return *text && strchr(characters, text[strlen(text) - 1]);
}

static gsize mark_length(const Reader *reader, const char *text)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;

    if (g_regex_match(reader->mark, text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return end;
}

/* "#Data", which Markdown would want a space in; but not "#if" or "#12". */
static gsize hashes_length(const char *text)
{
    const gsize hashes = strspn(text, "#");

    return g_unichar_isupper(g_utf8_get_char(text + hashes)) ? hashes : 0;
}

static gboolean begins_sentence(const Reader *reader, const char *before, const char *text,
                                gboolean hangs)
{
    if (mark_length(reader, text))
        return TRUE;
    if (hangs)
        return FALSE;
    if (hashes_length(text) || g_regex_match(reader->ending, before, 0, NULL))
        return TRUE;
    return !g_unichar_islower(g_utf8_get_char(text)) &&
           (ends_in(before, ".:!") || g_utf8_strlen(before, -1) < SHORT_LINE);
}

static void sentence_clear(gpointer sentence)
{
    g_string_free(((Sentence *)sentence)->text, TRUE);
}

static GArray *split_sentences(const Reader *reader, const char *text, int line, gboolean in_item)
{
    GArray *sentences = g_array_new(FALSE, FALSE, sizeof(Sentence));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autofree char *before = NULL;
    Sentence last = {0};

    g_array_set_clear_func(sentences, sentence_clear);
    for (int i = 0; lines[i]; i++) {
        char *words = lines_join(lines[i]);
        const char *source = markdown_line(reader->markdown, line + i);
        const gboolean hangs = last.marked && (*source == ' ' || *source == '\t' || *source == '>');

        if (before && !begins_sentence(reader, before, words, hangs)) {
            g_string_append_printf(last.text, " %s", words);
        } else {
            const gsize mark = mark_length(reader, words);
            last = (Sentence){g_string_new(words + mark), line + i, mark || (in_item && i == 0)};
            g_array_append_val(sentences, last);
        }
        g_free(before);
        before = words;
    }
    return sentences;
}

/* A few words that stand for a heading: bold, or before a colon, or in a file with no headings. */
static gboolean is_label(const Reader *reader, const Sentence *sentence)
{
    const char *text = sentence->text->str;
    const char *source = markdown_line(reader->markdown, sentence->line);

    return g_utf8_strlen(text, -1) < SHORT_LINE && !ends_in(text, ".!,;") &&
           g_unichar_isalnum(g_utf8_get_char(text)) && !reader->fresh &&
           (!reader->headed || ends_in(text, ":") || g_str_has_prefix(source, "**"));
}

/* Advice may follow a question, but "Found a slip? Tell us." is none. */
static gboolean asks(const Reader *reader, const char *text)
{
    static const char *const openers[] = {"Is",  "Are",   "Do",     "Does", "Has", "Have",
                                          "Can", "Could", "Should", "Will", NULL};
    g_autofree char *word = g_strndup(text, strcspn(text, " "));

    return g_regex_match(reader->ending, text, 0, NULL) ||
           (g_strv_contains(openers, word) && strstr(text, "? "));
}

/* FALSE if it is only for the reader. */
static gboolean read_sentence(Reader *reader, const Sentence *sentence, const char *source)
{
    Checklist *checklist = reader->checklist;
    const char *text = sentence->text->str;
    const gsize hashes = hashes_length(text);

    if (sentence->marked || asks(reader, text)) {
        reader_add_question(reader, text, source, sentence->line);
    } else if (hashes) {
        reader_add_heading(reader, text + hashes, (int)hashes, sentence->line);
    } else if (strchr(text, '|') && has_question_mark(text) && !strstr(text, "||")) {
        reader_refuse(reader, sentence->line,
                      "This row is in no table. A table has a header, then a line such as "
                      "|---|---| with as many columns, and no empty line.");
    } else if (is_label(reader, sentence)) {
        reader_set_section(reader, text);
        if (!checklist->title && checklist->questions->len == 0 && !ends_in(text, ":"))
            checklist->title = g_strdup(reader->section);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean is_contents_entry(cmark_node *paragraph)
{
    cmark_node *link = cmark_node_first_child(paragraph);

    return cmark_node_get_type(link) == CMARK_NODE_LINK && !cmark_node_next(link) &&
           *cmark_node_get_url(link) == '#';
}

static gboolean has_sublist(cmark_node *paragraph)
{
    for (cmark_node *node = paragraph; node; node = cmark_node_next(node)) {
        if (cmark_node_get_type(node) == CMARK_NODE_LIST)
            return TRUE;
    }
    return FALSE;
}

static void add_detail(Reader *reader, guint index, const char *detail)
{
    char **question = (char **)&reader->checklist->questions->pdata[index];

    if (g_utf8_strlen(*question, -1) > QUESTION_MAX_CHARACTERS) /* and so will be refused */
        return;
    g_autofree char *former = *question;
    g_autofree char *longer =
        g_strconcat(former, ends_in(former, "?.:;,") ? " " : "; ", detail, NULL);

    *question = lines_join(longer);
}

/* An item's user data is the number of the question that it is, or is a detail of. That of a
 * group's paragraph is the section to return to. */
static void read_item(Reader *reader, cmark_node *paragraph, const Sentence *first,
                      const char *source)
{
    cmark_node *item = cmark_node_parent(paragraph);
    cmark_node *above = cmark_node_parent(cmark_node_parent(item));
    guint number = GPOINTER_TO_UINT(cmark_node_get_user_data(above));
    const char *text = first->text->str;

    if (!*text)
        return;
    if (has_question_mark(text) || (number == 0 && !has_sublist(paragraph))) {
        reader_add_question(reader, text, source, first->line);
        number = reader->checklist->questions->len;
    } else if (number > 0) {
        add_detail(reader, number - 1, text);
    } else {
        cmark_node_set_user_data(paragraph, (char *)reader->section);
        reader_set_section(reader, text);
    }
    cmark_node_set_user_data(item, GUINT_TO_POINTER(number));
}

void leave_item(Reader *reader, cmark_node *item)
{
    cmark_node *first = cmark_node_first_child(item);

    if (cmark_node_get_type(first) == CMARK_NODE_PARAGRAPH && cmark_node_get_user_data(first))
        reader->section = cmark_node_get_user_data(first);
}

void read_paragraph(Reader *reader, cmark_node *paragraph)
{
    const gboolean in_item = cmark_node_get_type(cmark_node_parent(paragraph)) == CMARK_NODE_ITEM &&
                             !cmark_node_previous(paragraph);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autofree char *text = markdown_text(paragraph, source);
    g_autoptr(GArray) sentences =
        split_sentences(reader, text, MAX(cmark_node_get_start_line(paragraph), 1), in_item);
    g_autoptr(GString) prose = g_string_new(NULL);
    Checklist *checklist = reader->checklist;

    if (is_contents_entry(paragraph))
        return;
    for (guint i = 0; i < sentences->len && !reader->error; i++) {
        const Sentence *sentence = &g_array_index(sentences, Sentence, i);
        const char *comment = i + 1 == sentences->len ? source->str : "";

        if (in_item && i == 0)
            read_item(reader, paragraph, sentence, comment);
        else if (!read_sentence(reader, sentence, comment) && sentence->text->len > 0)
            g_string_append_printf(prose, " %s", sentence->text->str);
    }
    if (prose->len > 0 && !checklist->about && checklist->questions->len == 0)
        checklist->about = lines_join(prose->str);
}

static char *cell_text(cmark_node *row, int column)
{
    cmark_node *cell = cmark_node_first_child(row);

    for (int i = 0; cell && i < column; i++)
        cell = cmark_node_next(cell);
    g_autofree char *text = cell ? markdown_text(cell, NULL) : g_strdup("");
    return lines_join(text);
}

/* The first column whose header matches, or -1. */
static int find_column(cmark_node *header, const char *pattern)
{
    int column = 0;

    for (cmark_node *cell = cmark_node_first_child(header); cell; cell = cmark_node_next(cell)) {
        g_autofree char *text = cell_text(header, column++);
        if (g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0))
            return column - 1;
    }
    return -1;
}

/* The column with the most question marks, or -1 if there are none. */
static int find_asking_column(cmark_node *header)
{
    int best = -1;
    int most = 0;
    int column = 0;

    for (cmark_node *cell = cmark_node_first_child(header); cell; cell = cmark_node_next(cell)) {
        int count = 0;
        for (cmark_node *row = cmark_node_next(header); row; row = cmark_node_next(row)) {
            g_autofree char *text = cell_text(row, column);
            count += has_question_mark(text) && strchr(text, ' ');
        }
        best = count > most ? column : best;
        most = MAX(most, count);
        column++;
    }
    return best;
}

void read_table(Reader *reader, cmark_node *table)
{
    static const char *const headers[] = {"question", "check|criteri", "^(item|rule)s?$"};
    cmark_node *header = cmark_node_first_child(table);
    const int sections = find_column(header, "^(section|area|category|topic|group)$");
    const char *former = reader->section;
    int questions = find_asking_column(header);

    for (gsize i = 0; questions < 0 && i < G_N_ELEMENTS(headers); i++)
        questions = find_column(header, headers[i]);
    for (cmark_node *row = header; questions >= 0 && (row = cmark_node_next(row));) {
        g_autofree char *section = sections >= 0 ? cell_text(row, sections) : NULL;
        g_autofree char *text = cell_text(row, questions);

        if (section)
            reader_set_section(reader, section);
        reader_add_question(reader, text + mark_length(reader, text), "",
                            cmark_node_get_start_line(row));
    }
    reader->section = former;
}
