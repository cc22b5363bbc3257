#include "inspection/markdown.h"

#include "inspection/error.h"

#include <cmark-gfm-core-extensions.h>
#include <string.h>

/* The parser fills every row of a table out to its width, so both are bounded. */
enum { MOST_LINES = 10000, MOST_BARS = 40 };

/* These stand in for the _ of __FILE__ and the * of a*b*c, which Markdown takes for emphasis. */
#define UNDERSCORE "\x01"
#define ASTERISK "\x02"

static gboolean check_line(const TextLine *line, GError **error)
{
    const gsize length = line->end - line->start;
    int bars = 0;

    if (memchr(line->start, '\0', length))
        return refuse(error, FAGAN_ERROR_INVALID,
                      "It has a zero byte, so it is not UTF-8 text. Save the file as UTF-8.");
    if (memchr(line->start, '\033', length))
        return refuse(error, FAGAN_ERROR_INVALID, "It has a terminal's escape code. Delete that.");
    if (!g_utf8_validate_len(line->start, length, NULL))
        return refuse(error, FAGAN_ERROR_INVALID, "It is not UTF-8 text. Save the file as UTF-8.");
    if (length >= 8 &&
        (memcmp(line->start, "<<<<<<< ", 8) == 0 || memcmp(line->start, ">>>>>>> ", 8) == 0))
        return refuse(error, FAGAN_ERROR_INVALID, "A merge left a conflict here. Resolve it.");
    for (const char *p = line->start; p < line->end; p++)
        bars += *p == '|';
    return bars <= MOST_BARS || refuse(error, FAGAN_ERROR_INVALID,
                                       "It has more than %d “|”. Use a narrower table.", MOST_BARS);
}

static gboolean check_lines(const char *text, gsize length, int *line, GError **error)
{
    g_autoptr(GArray) lines = lines_split(text, length);

    for (*line = 1; *line <= (int)lines->len; ++*line) {
        if (*line > MOST_LINES)
            return refuse(error, FAGAN_ERROR_INVALID, "There are more than %d lines. Split it.",
                          MOST_LINES);
        if (!check_line(&g_array_index(lines, TextLine, *line - 1), error))
            return FALSE;
    }
    return TRUE;
}

static void blank_controls(char *text)
{
    for (char *p = text; *p; p++) {
        if (g_ascii_iscntrl(*p) && *p != '\t' && *p != '\n')
            *p = ' ';
    }
}

static void protect_code(char *text)
{
    for (char *p = text; *p; p++) {
        if (p[0] == '_' && p[1] == '_' && g_ascii_isalnum(p[2]) && (p == text || p[-1] != '\\'))
            p[0] = p[1] = *UNDERSCORE;
        else if (p[0] == '*' && p > text && g_ascii_isalnum(p[-1]) && g_ascii_isalnum(p[1]))
            p[0] = *ASTERISK;
    }
}

/* The "key: value" lines between two rules that site generators put first. */
static void blank_front_matter(char *text)
{
    const char *end = g_str_has_prefix(text, "---\n") ? strstr(text + 3, "\n---") : NULL;

    if (!end || !g_regex_match_simple("^---\\n[a-z_-]+:", text, 0, 0))
        return;
    for (char *p = text; p < end + strlen("\n---"); p++)
        *p = *p == '\n' ? '\n' : ' ';
}

static cmark_node *parse_with_tables(const GString *text)
{
    static GMutex registry; /* which the library does not guard */
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);

    g_mutex_lock(&registry);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser, text->str, text->len);
    cmark_node *document = cmark_parser_finish(parser);
    g_mutex_unlock(&registry);
    cmark_parser_free(parser);
    return document;
}

/* How many lines come before the first that looks like a question; -1 if none does. */
static int find_question(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);

    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if ((g_str_has_suffix(line, "?") && !strstr(line, "//")) || strstr(line, "?</li>") ||
            strstr(line, "?</td>") || g_str_has_prefix(line, "- "))
            return i;
    }
    return -1;
}

static gboolean is_closed(const Markdown *markdown, cmark_node *code, char fence)
{
    const int last = cmark_node_get_end_line(code);
    const char *line = markdown_line(markdown, last);

    return last > cmark_node_get_start_line(code) && line[strspn(line, " \t>")] == fence;
}

/* Code and HTML are not searched for questions, so none may end up there by accident. */
static gboolean check_block(const Markdown *markdown, cmark_node *block, int *line, GError **error)
{
    const char *text = cmark_node_get_literal(block);
    const int question = find_question(text);
    char fence = 0;

    *line = cmark_node_get_start_line(block);
    if (question < 0)
        return TRUE;
    if (cmark_node_get_fenced(block, &(int){0}, &(int){0}, &fence))
        return is_closed(markdown, block, fence) ||
               refuse(error, FAGAN_ERROR_INVALID,
                      "This block of code is never closed, and hides questions. End it with "
                      "%c%c%c.",
                      fence, fence, fence);
    if (g_str_has_prefix(text + strspn(text, " "), "<!--"))
        return strstr(text, "-->") ||
               refuse(error, FAGAN_ERROR_INVALID,
                      "This comment is never closed, and hides questions. End it with -->.");
    *line += question;
    return refuse(error, FAGAN_ERROR_INVALID,
                  cmark_node_get_type(block) == CMARK_NODE_CODE_BLOCK
                      ? "It is indented so far that Markdown takes it for code. Move it left."
                      : "Markdown takes it for HTML. Start it with “- ”, after an empty line.");
}

static gboolean check_blocks(const Markdown *markdown, int *line, GError **error)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(markdown->document);

    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        const cmark_node_type type = cmark_node_get_type(node);

        if ((type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_HTML_BLOCK) &&
            !check_block(markdown, node, line, error))
            return FALSE;
    }
    return TRUE;
}

Markdown *markdown_parse(const char *text, gsize length, int *line, GError **error)
{
    if (!check_lines(text, length, line, error))
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    g_autofree char *plain = lines_for_editing(bytes);
    g_autoptr(Markdown) markdown = g_new(Markdown, 1);
    markdown->text = g_string_new(plain);
    g_string_replace(markdown->text, NO_BREAK_SPACE, " ", 0);
    g_string_replace(markdown->text, BYTE_ORDER_MARK, "", 0); /* of files that were joined */
    blank_controls(markdown->text->str);
    protect_code(markdown->text->str);
    blank_front_matter(markdown->text->str);
    markdown->lines = lines_split(markdown->text->str, markdown->text->len);
    markdown->document = parse_with_tables(markdown->text);
    return check_blocks(markdown, line, error) ? g_steal_pointer(&markdown) : NULL;
}

void markdown_free(Markdown *markdown)
{
    cmark_node_free(markdown->document);
    g_array_unref(markdown->lines);
    g_string_free(markdown->text, TRUE);
    g_free(markdown);
}

const char *markdown_line(const Markdown *markdown, int line)
{
    return line >= 1 && line <= (int)markdown->lines->len
               ? g_array_index(markdown->lines, TextLine, line - 1).start
               : "";
}

static void append_restored(GString *text, const char *literal, gsize length)
{
    g_autofree char *copy = g_strndup(literal, length);

    g_string_append(text, g_strdelimit(g_strdelimit(copy, UNDERSCORE, '_'), ASTERISK, '*'));
}

/* Other tags stay, since <stdio.h> and vector<int> look like them. */
static gboolean is_formatting(const char *tag)
{
    static const char *const names[] = {"b", "i", "u", "em", "strong", "code", "kbd", "tt", NULL};
    const char *start = tag + 1 + (tag[1] == '/');
    g_autofree char *name = g_strndup(start, strcspn(start, ">"));

    return g_strv_contains(names, name);
}

static void append_html(GString *text, const char *html, GString *comments)
{
    const gssize comment = (gssize)strlen(html) - (gssize)strlen("<!---->");

    if (g_str_has_prefix(html, "<!--")) {
        if (comments && comment > 0)
            append_restored(comments, html + strlen("<!--"), comment);
    } else if (g_str_has_prefix(html, "<br") && strchr(" />", html[3])) {
        g_string_append_c(text, ' ');
    } else if (!is_formatting(html)) {
        append_restored(text, html, strlen(html));
    }
}

char *markdown_text(cmark_node *block, GString *comments)
{
    g_autoptr(cmark_iter) walk = cmark_iter_new(block);
    GString *text = g_string_new(NULL);

    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        const cmark_node_type type = cmark_node_get_type(node);
        const char *literal = cmark_node_get_literal(node);

        if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            g_string_append_c(text, '\n');
        else if (type == CMARK_NODE_HTML_INLINE)
            append_html(text, literal, comments);
        else if (literal)
            append_restored(text, literal, strlen(literal));
    }
    g_autofree char *whole = g_string_free(text, FALSE);
    return g_utf8_make_valid(whole, -1); /* an entity can spell a surrogate */
}
