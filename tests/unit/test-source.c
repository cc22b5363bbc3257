/* A file as people read it. Its lines must be the ones that the scanner and a compiler count. */
#include "metrics/source.h"

#include <string.h>

static Source *source_of(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return source_new(path, bytes);
}

static void assert_numbered(const char *mark, const char *comment, const char *shown,
                            const char *ending)
{
    g_autofree char *text = g_strjoin(ending, mark, comment, "int f(int a)", "{", "",
                                      "    return a ? 1 : 2;", "}", "", NULL);
    g_autoptr(Source) source = source_of("a.c", text);
    g_autofree char *expected =
        g_strdup_printf("\n%s\nint f(int a)\n{\n\n    return a ? 1 : 2;\n}\n", shown);
    g_autofree char *line = source_line(source, 3);

    g_assert_cmpstr(source->text, ==, expected);
    g_assert_cmpint(source->n_lines, ==, 7);
    g_assert_cmpstr(line, ==, "int f(int a)");
    g_assert_cmpint(scan_function(source->scan, 0)->line, ==, 3);
    g_assert_cmpint(scan_function(source->scan, 0)->last_line, ==, 7);
    g_assert_cmpint(g_array_index(source->scan->decisions, Decision, 0).line, ==, 6);
    g_assert_cmpint(source_code_lines(source, 1, 7), ==, 4);
}

static void test_line_endings(void)
{
    assert_numbered("", "// x", "// x", "\n");
    assert_numbered("", "// x", "// x", "\r\n");
    assert_numbered("", "// x", "// x", "\r");
}

static void test_byte_order_mark(void)
{
    assert_numbered("\xEF\xBB\xBF", "// é", "// é", "\r\n");
}

static void test_latin_1(void)
{
    assert_numbered("", "// caf\xe9", "// caf\xEF\xBF\xBD", "\n");
    assert_numbered("", "/* \xf0*/", "/* \xEF\xBF\xBD*/", "\r\n");
}

static void test_nothing_else_breaks_a_line(void)
{
    assert_numbered("", "// a\xE2\x80\xA9z", "// a   z", "\n");
    assert_numbered("", "// a\xE2\x80\xA8z", "// a   z", "\n");
}

static void test_line_counts(void)
{
    static const struct {
        const char *text;
        int lines;
    } cases[] = {{"", 0},     {"\xEF\xBB\xBF", 0}, {"a", 1},        {"a\n", 1},  {"a\n ", 2},
                 {"\n\r", 2}, {"\r\r\n", 2},       {"a\\\r\nb", 2}, {"/*\n", 1}, {"'\\\n", 1}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Source) source = source_of("a.c", cases[i].text);
        g_assert_cmpint(source->n_lines, ==, cases[i].lines);
        g_assert_cmpint(source->scan->lines->len, ==, cases[i].lines);
    }
}

static void test_other_languages_count_what_is_not_blank(void)
{
    g_autoptr(Source) source = source_of("a.py", "# one\n \t\ndef f():\n    pass");

    g_assert_null(source->scan);
    g_assert_cmpint(source_code_lines(source, -5, 99), ==, 3);
    g_assert_cmpint(source_code_lines(source, 2, 3), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/line-endings", test_line_endings);
    g_test_add_func("/source/byte-order-mark", test_byte_order_mark);
    g_test_add_func("/source/latin-1", test_latin_1);
    g_test_add_func("/source/nothing-else-breaks-a-line", test_nothing_else_breaks_a_line);
    g_test_add_func("/source/line-counts", test_line_counts);
    g_test_add_func("/source/other-languages-count-what-is-not-blank",
                    test_other_languages_count_what_is_not_blank);
    return g_test_run();
}
