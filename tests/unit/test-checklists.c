/* Reading checklists from Markdown, and adding to them. */
#include "inspection/checklist.h"
#include "inspection/error.h"
#include "inspection/lines.h"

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
    if (!strstr(error->message, cause))
        g_assert_cmpstr(error->message, ==, cause);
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

static void test_nested_items(void)
{
    assert_reads("# C\n- Memory:\n  - A?\n  - Freed\n- B?\n", "C|Memory: A?|Memory: Freed|C: B?");
    assert_reads("# C\n- Checked?\n  - malloc\n  - fopen\n  - And read?\n",
                 "C|C: Checked? malloc; fopen|C: And read?");
    assert_reads("# C\n- [Data](#data)\n## Data\n- A?\n", "C|Data: A?");
}

static void test_plain_lines(void)
{
    assert_reads("Drivers\nIs it A?\nIs it B? (see the manual)\n\nLocks\nIs it C?\nThat is all.",
                 "Drivers|Drivers: Is it A?|Drivers: Is it B? (see the manual)|Locks: Is it C?");
    assert_reads("# C\nIs the result of every call that can fail, such as that of\nSSL_read, and\n"
                 "of the rest, checked?\n",
                 "C|C: Is the result of every call that can fail, such as that of SSL_read, and of "
                 "the rest, checked?");
    assert_reads("Draft 3\n\n# C\nVersion 2\n\n- A?\n\n**Data**\n- B?\nLocks:\n- C?\nIs it D?\n",
                 "C|C: A?|Data: B?|Locks: C?|Locks: Is it D?");
    assert_reads("Is it A? See B.\n\nFound a slip? Tell us.", "file|file: Is it A? See B.");
    assert_reads("#Drivers\n\n##Data\n- A?\n", "Drivers|Data: A?");
    assert_reads("# C\n## Is it A?\nAdvice.\n## Why B?\n- B?\n", "C|C: Is it A?|Why B?: B?");
    assert_reads("---\ntitle: x\ntags:\n- y\n---\n# C\n- A?", "C|C: A?");
}

static void test_marks_that_markdown_does_not_know(void)
{
    assert_reads("# C\n• Freed\n☐ Is A?\n[ ] Locked\n-Is B?\n1.Is C?\n2.1 Is D?\na) Is E?\n",
                 "C|C: Freed|C: Is A?|C: Locked|C: Is B?|C: Is C?|C: Is D?|C: Is E?");
    assert_reads("# C\n- Is A?\n-Is B?\n-\xC2\xA0Is it\n  -1 or\n  *p?\n",
                 "C|C: Is A?|C: Is B?|C: Is it -1 or *p?");
}

static void test_tables(void)
{
    assert_reads("# C\n| No | Area | What | OK? |\n|--|--|--|--|\n| 1 | Data | Is `a \\| b`? | |\n"
                 "| 2 | | Freed | ? |\n\n- B?\n",
                 "C|Data: Is a | b?|Data: Freed|C: B?");
    assert_reads("# C\nItem | Check\n--|--\n1 | Freed\n\nDate | Change\n--|--\nMay | New\n",
                 "C|C: Freed");
}

static void test_code_is_not_emphasis(void)
{
    assert_reads("- Is __FILE__ or `__LINE__` in a*b*c, <b>vector<int></b>? <!-- D1 -->",
                 "file|file: Is __FILE__ or __LINE__ in a*b*c, vector<int>?");
}

static void test_a_mistake_names_its_line(void)
{
    static const char *const cases[][2] = {
        {"caf\xe9?", "It is not UTF-8"},
        {"\033[32m- B?", "It has a terminal's escape code"},
        {"```\n- B?", "This block of code is never closed"},
        {"<!--\n- B?", "This comment is never closed"},
        {"    - B?", "It is indented"},
        {"<li>B?</li>", "Markdown takes it for HTML"},
        {"<<<<<<< HEAD\n- B?", "A merge left a conflict"},
        {"| 1 | Is it B? |", "This row is in no table"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat("- A?\r\n\r\n# C\r\n", cases[i][0], "\n", NULL);
        g_autofree char *cause = g_strconcat("“file”, line 4: ", cases[i][1], NULL);
        assert_unreadable(text, strlen(text), cause);
    }
}

static void test_limits(void)
{
    static const char *const cases[][2] = {{"- A?\n", "line 1002: There are more than 1000"},
                                           {"\n", "line 10001: There are more than 10000 lines"},
                                           {"é", "line 2: This question has more than 2000"},
                                           {"|", "line 2: It has more than 40"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) text = g_string_new("# C\n- ");
        for (int n = 0; n < 11000 - 9000 * (i == 0); n++)
            g_string_append(text, cases[i][0]);
        assert_unreadable(text->str, text->len, cases[i][1]);
    }
}

static void assert_adds(const char *text, const char *question, const char *expected)
{
    g_autoptr(Checklist) checklist = parse(text, strlen(text), NULL);
    g_autoptr(GBytes) longer = checklist_add(checklist, question, "From D1", NULL);
    g_autofree char *found = g_strndup(g_bytes_get_data(longer, NULL), g_bytes_get_size(longer));

    g_assert_true(g_str_has_prefix(found, text));
    g_assert_cmpstr(found + strlen(text), ==, expected);
}

static void test_adding_a_question(void)
{
    assert_adds("- A?", " Is `p`\nset? ", "\n- Is `p` set? <!-- From D1 -->\n");
    assert_adds("# C\r\n## Data\r\n- A?\r\n", "B?",
                "\r\n## From experience\r\n\r\n- B? <!-- From D1 -->\r\n");
    assert_adds("Question|x\n-|-\nA?|\n", "Is *p* &lt;",
                "\n- Is \\*p\\* \\&lt; <!-- From D1 -->\n");
}

static void test_any_question_reads_back(void)
{
    static const char *const pieces[] = {"*", "**", "_",  "__",   "[",   "](x)", "<b>", "<!--",
                                         "#", "|",  "\\", "&lt;", "-->", " ",    "p",   "é"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(Checklist) checklist = parse("- A?\n", 5, NULL);

    for (int round = 0; round < 1000; round++) {
        g_autoptr(GString) typed = g_string_new("x");
        for (int i = g_rand_int_range(random, 1, 9); i > 0; i--)
            g_string_insert(typed, g_rand_boolean(random) ? 0 : -1,
                            pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *question = lines_join(typed->str);
        g_autoptr(GBytes) text = checklist_add(checklist, typed->str, "From D1", NULL);
        g_autoptr(Checklist) longer = checklist_parse("file", text, NULL);
        g_assert_cmpstr(longer->questions->pdata[1], ==, question);
        g_assert_cmpstr(longer->sources->pdata[1], ==, "From D1");
    }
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
        g_assert_nonnull(checklist->about);
        g_assert_cmpuint(checklist->questions->len, >=, 8);
        g_assert_cmpuint(checklist->questions->len, <=, 15);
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
    g_test_add_func("/checklists/nested-items", test_nested_items);
    g_test_add_func("/checklists/plain-lines", test_plain_lines);
    g_test_add_func("/checklists/marks-that-markdown-does-not-know",
                    test_marks_that_markdown_does_not_know);
    g_test_add_func("/checklists/tables", test_tables);
    g_test_add_func("/checklists/code-is-not-emphasis", test_code_is_not_emphasis);
    g_test_add_func("/checklists/a-mistake-names-its-line", test_a_mistake_names_its_line);
    g_test_add_func("/checklists/limits", test_limits);
    g_test_add_func("/checklists/adding-a-question", test_adding_a_question);
    g_test_add_func("/checklists/any-question-reads-back", test_any_question_reads_back);
    return g_test_run();
}
