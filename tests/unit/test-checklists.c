/* Reading checklists from Markdown. */
#include "inspection/checklist.h"
#include "inspection/error.h"

#include <string.h>

static Checklist *parse(const char *text, gsize length, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);

    return checklist_parse("file", bytes, error);
}

/* `expected` is the title, and then "|section: question" for each question. */
static void assert_reads(const char *text, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Checklist) checklist = parse(text, strlen(text), &error);

    g_assert_no_error(error);
    g_autoptr(GString) found = g_string_new(checklist->title);
    for (guint i = 0; i < checklist->questions->len; i++)
        g_string_append_printf(found, "|%s: %s", (char *)checklist->sections->pdata[i],
                               (char *)checklist->questions->pdata[i]);
    g_assert_cmpstr(found->str, ==, expected);
}

static void assert_unreadable(const char *text, gsize length, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(parse(text, length, &error));
    g_assert_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID);
    g_assert_nonnull(strstr(error->message, cause));
}

static void test_title_and_sections(void)
{
    assert_reads("# C\nAdvice.\n\n- A?\n\n## Data\n- B?\n\nLogic\n---\n1. C?\n",
                 "C|C: A?|Data: B?|Logic: C?");
    assert_reads("- A?", "file|file: A?");
}

static void test_line_endings_and_mark(void)
{
    assert_reads("# C\r\n- A\r\n  too?\r\n- B?\r\n", "C|C: A too?|C: B?");
    assert_reads("# C\r- A\r  too?\r- B?\r", "C|C: A too?|C: B?");
    assert_reads("\xEF\xBB\xBF# C\n- A?\n", "C|C: A?");
    assert_reads("\xEF\xBB\xBF- A?\n- B?\n", "file|file: A?|file: B?");
    assert_reads("\xEF\xBB\xBF"
                 "1. A?\n   - B?\n",
                 "file|file: A?|file: B?");
}

static void test_markup_is_dropped(void)
{
    assert_reads("# *C*\n- Is `p->n` **checked** &amp; [sized](x.md)?\n- Is <stdio.h> used?",
                 "C|C: Is p->n checked & sized?|C: Is <stdio.h> used?");
    assert_reads("# C\n- [ ] A?\n- [x] B?\n- [X] C?\n- [y] D?\n", "C|C: A?|C: B?|C: C?|C: [y] D?");
}

static void test_what_is_a_question(void)
{
    assert_reads(
        "# C\n* A?\n  + B?\n\n  More on A.\n-\n- [ ]\n\n```\n- code\n```\n<!--\n- x\n-->\n",
        "C|C: A?|C: B?");
}

static void test_empty_heading_is_passed_over(void)
{
    assert_reads("#\n- A?\n# C\n##\n- B?\n", "C|file: A?|C: B?");
}

/* Each question keeps a copy of its heading, so a long one would multiply. */
static void test_long_heading_is_cut(void)
{
    g_autoptr(GString) text = g_string_new("# ");

    for (int i = 0; i < 5000; i++)
        g_string_append(text, "é");
    g_string_append(text, "\n- A?\n");
    g_autoptr(Checklist) checklist = parse(text->str, text->len, NULL);
    g_assert_cmpint(g_utf8_strlen(checklist->sections->pdata[0], -1), ==, 200);
    g_assert_true(g_str_has_suffix(checklist->title, "é…"));
}

static void test_unreadable(void)
{
    g_autofree char *large = g_strnfill(CHECKLIST_MAX_BYTES + 1, 'x');

    assert_unreadable(NULL, 0, "no questions");
    assert_unreadable("# C\nProse", 9, "no questions");
    assert_unreadable("- caf\xe9?", 7, "not UTF-8");
    assert_unreadable("-\0 \0A\0", 6, "not UTF-8");
    assert_unreadable(large, strlen(large), "larger than 200 kB");
}

static void test_shipped_checklists(void)
{
    const char *folder = g_test_get_filename(G_TEST_DIST, "..", "..", "checklists", NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;

    for (const char *name; (name = g_dir_read_name(files)); count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = NULL;
        gsize length = 0;

        g_assert_true(g_file_get_contents(path, &text, &length, NULL));
        g_autoptr(Checklist) checklist = parse(text, length, NULL);
        g_assert_nonnull(checklist);
        g_assert_cmpstr(checklist->title, !=, "file");
    }
    g_assert_cmpint(count, >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/checklists/title-and-sections", test_title_and_sections);
    g_test_add_func("/checklists/line-endings-and-mark", test_line_endings_and_mark);
    g_test_add_func("/checklists/markup-is-dropped", test_markup_is_dropped);
    g_test_add_func("/checklists/what-is-a-question", test_what_is_a_question);
    g_test_add_func("/checklists/empty-heading-is-passed-over", test_empty_heading_is_passed_over);
    g_test_add_func("/checklists/long-heading-is-cut", test_long_heading_is_cut);
    g_test_add_func("/checklists/unreadable", test_unreadable);
    g_test_add_func("/checklists/shipped-checklists", test_shipped_checklists);
    return g_test_run();
}
