#include "inspection/checklist-reader.h"

#include "inspection/error.h"

#include <string.h>

/* Each form but a true bullet needs a capital after it, since "-1" or "*p" may start a line. */
#define MARK                                                                                       \
    "^(?:(?:[•◦▪●■·☐☑☒□✓✔]|\\[[ xX]\\]|\\[\\] |[-+*](?=\\p{Lu}\\p{Ll}|\\[ ?\\] )|"                 \
    "(?:[–—]|\\(?\\d{1,3}[.)]|\\(?[a-z][.)] |(?:\\d{1,3}\\.){1,4}\\d{1,3}\\.? |Q\\d{1,3}[.:)])"    \
    "(?= ?\\p{Lu})) ?){1,3}"
#define ENDING "[?？][\"”'’)]?(?: ?[(\\[][^?]{0,200}[)\\]])?$"

void reader_refuse(Reader *reader, int line, const char *message)
{
    if (reader->error)
        return;
    reader->line = line;
    reader->error = g_error_new_literal(FAGAN_ERROR, FAGAN_ERROR_INVALID, message);
}

void reader_add_question(Reader *reader, const char *text, const char *source, int line)
{
    Checklist *checklist = reader->checklist;
    g_autofree char *question = lines_join(text);

    if (!*question)
        return;
    if (checklist->questions->len == CHECKLIST_MAX_QUESTIONS)
        reader_refuse(reader, line,
                      "There are more than " G_STRINGIFY(
                          CHECKLIST_MAX_QUESTIONS) " questions. Split the checklist.");
    g_ptr_array_add(checklist->questions, g_steal_pointer(&question));
    g_ptr_array_add(checklist->sections, g_strdup(reader->section));
    g_ptr_array_add(checklist->sources, lines_join(source));
    g_array_append_val(checklist->lines, line);
    reader->fresh = FALSE;
    reader->asks = NULL;
}

/* Each question keeps a copy of its heading, so a long one is cut short. */
void reader_set_section(Reader *reader, const char *text)
{
    enum { MOST = 200 };
    g_autofree char *joined = lines_join(text);
    g_autoptr(GString) section = g_string_new(joined);

    if (g_utf8_strlen(joined, -1) > MOST)
        g_string_append(
            g_string_truncate(section, g_utf8_offset_to_pointer(joined, MOST - 1) - joined), "…");
    else if (g_str_has_suffix(joined, ":"))
        g_string_truncate(section, section->len - 1);
    if (*g_strchomp(section->str))
        reader->section = g_string_chunk_insert(reader->headings, section->str);
}

/* A heading that asks something, and has no questions under it, is a question itself. */
static void settle_heading(Reader *reader)
{
    if (!reader->asks)
        return;
    reader->section = reader->above_asks;
    reader_add_question(reader, reader->asks, "", reader->asks_line);
}

void reader_add_heading(Reader *reader, const char *text, int level, int line)
{
    Checklist *checklist = reader->checklist;
    g_autofree char *heading = lines_join(text);
    const gboolean outranks = level == 1 && !reader->headed && checklist->questions->len == 0;

    if (!*heading)
        return;
    settle_heading(reader);
    const gboolean asks = g_str_has_suffix(heading, "?") && !outranks;
    if (asks) {
        reader->asks = g_string_chunk_insert(reader->headings, heading);
        reader->above_asks = reader->section;
        reader->asks_line = line;
    }
    reader_set_section(reader, heading);
    reader->headed = TRUE;
    reader->fresh = asks || (checklist->title && !outranks);
    if (!reader->fresh) {
        g_free(checklist->title);
        checklist->title = g_strdup(reader->section);
    }
}

static void enter_block(Reader *reader, cmark_iter *walk, cmark_node *node)
{
    if (cmark_node_get_type(node) == CMARK_NODE_HEADING) {
        g_autofree char *text = markdown_text(node, NULL);
        reader_add_heading(reader, text, cmark_node_get_heading_level(node),
                           cmark_node_get_start_line(node));
    } else if (cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH) {
        read_paragraph(reader, node);
    } else if (g_str_equal(cmark_node_get_type_string(node), "table")) {
        read_table(reader, node);
    } else {
        return;
    }
    cmark_iter_reset(walk, node, CMARK_EVENT_EXIT);
}

static void check_lengths(Reader *reader)
{
    const Checklist *checklist = reader->checklist;

    for (guint i = 0; i < checklist->questions->len; i++) {
        if (g_utf8_strlen(checklist->questions->pdata[i], -1) > QUESTION_MAX_CHARACTERS)
            reader_refuse(reader, g_array_index(checklist->lines, int, i),
                          "This question has more than " G_STRINGIFY(
                              QUESTION_MAX_CHARACTERS) " characters. Split it.");
    }
}

static gboolean read_blocks(Checklist *checklist, const Markdown *markdown, int *line,
                            GError **error)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(markdown->document);
    g_autoptr(GStringChunk) headings = g_string_chunk_new(1024);
    g_autoptr(GRegex) mark = g_regex_new(MARK, 0, 0, NULL);
    g_autoptr(GRegex) ending = g_regex_new(ENDING, 0, 0, NULL);
    Reader reader = {.checklist = checklist,
                     .markdown = markdown,
                     .headings = headings,
                     .section = checklist->name,
                     .mark = mark,
                     .ending = ending};

    for (cmark_event_type event;
         !reader.error && (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);

        if (event == CMARK_EVENT_ENTER)
            enter_block(&reader, walk, node);
        else if (cmark_node_get_type(node) == CMARK_NODE_ITEM)
            leave_item(&reader, node);
    }
    settle_heading(&reader);
    check_lengths(&reader);
    *line = reader.line;
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}

static gboolean read_text(Checklist *checklist, int *line, GError **error)
{
    gsize length = 0;
    const char *data = g_bytes_get_data(checklist->text, &length);

    *line = 0;
    if (length > CHECKLIST_MAX_BYTES)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "The checklist “%s” is larger than 200 kB. Split it.", checklist->name);
    g_autoptr(Markdown) markdown = markdown_parse(data, length, line, error);
    if (!markdown || !read_blocks(checklist, markdown, line, error)) {
        g_prefix_error(error, "The checklist “%s”, line %d: ", checklist->name, *line);
        return FALSE;
    }
    return checklist->questions->len > 0 ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "The checklist “%s” has no questions. Start each on a new line with “- ”.",
                  checklist->name);
}

Checklist *checklist_read(const char *name, GBytes *text, int *line, GError **error)
{
    g_autoptr(Checklist) checklist = g_new0(Checklist, 1);

    checklist->name = g_strdup(name);
    checklist->text = g_bytes_ref(text);
    checklist->questions = g_ptr_array_new_with_free_func(g_free);
    checklist->sections = g_ptr_array_new_with_free_func(g_free);
    checklist->sources = g_ptr_array_new_with_free_func(g_free);
    checklist->lines = g_array_new(FALSE, FALSE, sizeof(int));
    if (!read_text(checklist, line, error))
        return NULL;
    if (!checklist->title)
        checklist->title = g_strdup(name);
    return g_steal_pointer(&checklist);
}

Checklist *checklist_parse(const char *name, GBytes *text, GError **error)
{
    return checklist_read(name, text, &(int){0}, error);
}

const char *checklist_heading_before(const Checklist *checklist, guint question)
{
    const char *section = checklist->sections->pdata[question];

    if (question > 0)
        return g_str_equal(section, checklist->sections->pdata[question - 1]) ? NULL : section;
    return g_str_equal(section, checklist->title) || g_str_equal(section, checklist->name)
               ? NULL
               : section;
}

void checklist_free(Checklist *checklist)
{
    g_free(checklist->name);
    g_free(checklist->title);
    g_free(checklist->about);
    g_bytes_unref(checklist->text);
    g_ptr_array_unref(checklist->questions);
    g_ptr_array_unref(checklist->sections);
    g_ptr_array_unref(checklist->sources);
    g_array_unref(checklist->lines);
    g_free(checklist);
}
