/* Writing a checklist's text. What is there stays as its team wrote it. */
#include "inspection/checklist.h"

#include "inspection/error.h"
#include "inspection/lines.h"

#include <string.h>

#define ADDED_SECTION "From experience"

static char *escape_markup(const char *text)
{
    GString *escaped = g_string_new(NULL);
    const gsize digits = strspn(text, "0123456789");

    for (gsize i = 0; text[i]; i++) {
        if (strchr("\\`*_[]<>&#|~", text[i]) || (i == digits && g_ascii_ispunct(text[i])))
            g_string_append_c(escaped, '\\');
        g_string_append_c(escaped, text[i]);
    }
    return g_string_free(escaped, FALSE);
}

/* Whether the text's last question is this one, but for the backticks around code. */
static gboolean ends_with_question(GBytes *text, const char *question)
{
    g_autoptr(Checklist) checklist = checklist_parse("", text, NULL);
    g_autoptr(GString) plain = g_string_new(question);

    g_string_replace(plain, "`", "", 0);
    return checklist &&
           g_str_equal(checklist->questions->pdata[checklist->questions->len - 1], plain->str);
}

/* A question is escaped only if Markdown would change it. */
static char *write_item(const char *question, const char *source)
{
    g_autofree char *comment = source ? g_strdup_printf(" <!-- %s -->", source) : g_strdup("");
    g_autofree char *item = g_strconcat("- ", question, comment, NULL);
    g_autoptr(GBytes) alone = g_bytes_new(item, strlen(item));
    g_autofree char *escaped = escape_markup(question);

    return ends_with_question(alone, question) ? g_steal_pointer(&item)
                                               : g_strconcat("- ", escaped, comment, NULL);
}

static char *read_question(const char *typed, GError **error)
{
    g_autofree char *question = lines_join(typed ? typed : "");

    if (*question && g_utf8_strlen(question, -1) <= QUESTION_MAX_CHARACTERS)
        return g_steal_pointer(&question);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                "Write a question, of at most %d characters.", QUESTION_MAX_CHARACTERS);
    return NULL;
}

/* Where there are sections, the last one is about something else. */
static void append_gap(GString *text, const Checklist *checklist)
{
    const char *ending = lines_ending(text->str, text->len);
    const char *section = checklist->sections->pdata[checklist->sections->len - 1];
    const gboolean needs_heading = !g_str_equal(section, checklist->title) &&
                                   !g_str_equal(section, checklist->name) &&
                                   !g_str_equal(section, ADDED_SECTION);

    lines_finish(text);
    g_autoptr(GArray) lines = lines_split(text->str, text->len);
    const TextLine *last = &g_array_index(lines, TextLine, lines->len - 1);
    if (last->end > last->start && (needs_heading || !g_str_has_prefix(last->start, "- ")))
        g_string_append(text, ending);
    if (needs_heading)
        g_string_append_printf(text, "## " ADDED_SECTION "%s%s", ending, ending);
}

static gboolean check_addition(const Checklist *former, GBytes *text, GError **error)
{
    g_autoptr(Checklist) longer = checklist_parse(former->name, text, error);
    const guint count = former->questions->len;
    guint same = 0;

    if (!longer)
        return FALSE;
    if (longer->questions->len != count + 1)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "That would not be read as one more question of “%s”. Edit the checklist "
                      "instead.",
                      former->name);
    return !g_ptr_array_find_with_equal_func(former->questions, longer->questions->pdata[count],
                                             g_str_equal, &same) ||
           refuse(error, FAGAN_ERROR_INVALID, "That is question %u of “%s” already.", same + 1,
                  former->name);
}

GBytes *checklist_add(const Checklist *checklist, const char *question, const char *source,
                      GError **error)
{
    g_autofree char *joined = read_question(question, error);

    if (!joined)
        return NULL;
    g_autofree char *item = write_item(joined, source);
    GString *text = g_string_new_len(g_bytes_get_data(checklist->text, NULL),
                                     (gssize)g_bytes_get_size(checklist->text));
    append_gap(text, checklist);
    lines_finish(g_string_append(text, item));
    g_autoptr(GBytes) longer = g_string_free_to_bytes(text);
    return check_addition(checklist, longer, error) ? g_steal_pointer(&longer) : NULL;
}

static GString *write_title(const char *title)
{
    g_autofree char *joined = lines_join(title);
    g_autofree char *escaped = escape_markup(joined);

    return g_string_append(g_string_new("# "), escaped);
}

GBytes *checklist_begin(const char *title, const char *question, GError **error)
{
    g_autofree char *joined = read_question(question, error);

    if (!joined)
        return NULL;
    g_autofree char *item = write_item(joined, NULL);
    GString *text = write_title(title);
    g_string_append_printf(text, "\n\n%s\n", item);
    return g_string_free_to_bytes(text);
}

GBytes *checklist_retitle(const Checklist *checklist, const char *title)
{
    g_autofree char *former = lines_for_editing(checklist->text);
    g_autoptr(GString) text = write_title(title);
    const char *start = former + strspn(former, "\n");

    if (g_str_has_prefix(start, "# "))
        g_string_append(text, start + strcspn(start, "\n"));
    else
        g_string_append_printf(text, "\n\n%s", start);
    return lines_as_before(text->str, checklist->text);
}
