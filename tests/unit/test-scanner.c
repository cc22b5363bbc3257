/* The scanner on given texts. docs/metrics.md defines what is expected. */
#include "metrics/scan.h"

#include <string.h>

static Scan *scan_of(const char *text, Language language)
{
    return scan_new(text, strlen(text), language);
}

static char *read_fixture(const char *name)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;

    g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "fixtures", "metrics", name, NULL),
                        &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

static void check_fixture(const char *name, char **rows)
{
    g_autofree char *text = read_fixture(name);
    g_autofree char *prefix = g_strconcat(name, "\t", NULL);
    g_autoptr(Scan) scan = scan_of(text, language_of_path(name));
    g_autoptr(GString) expected = g_string_new(NULL);
    g_autoptr(GString) found = g_string_new(NULL);

    for (; *rows; rows++) {
        if (g_str_has_prefix(*rows, prefix))
            g_string_append_printf(expected, "%s\n", *rows);
    }
    for (guint i = 0; i < scan->functions->len; i++) {
        const Function *function = scan_function(scan, i);
        g_string_append_printf(found, "%s\t%s\t%d\t%d\n", name, function->name, function->line,
                               function->complexity);
    }
    g_assert_cmpstr(found->str, ==, expected->str);
    g_assert_null(scan->problem);
}

static void test_fixtures(void)
{
    g_autofree char *table = read_fixture("expected.tsv");
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    g_autoptr(GDir) files =
        g_dir_open(g_test_get_filename(G_TEST_DIST, "..", "fixtures", "metrics", NULL), 0, NULL);
    int count = 0;

    for (const char *name; (name = g_dir_read_name(files));) {
        if (language_of_path(name) != LANGUAGE_OTHER) {
            check_fixture(name, rows);
            count++;
        }
    }
    g_assert_cmpint(count, >=, 30);
}

/* `expected` is "name=complexity" for each function, and then any problem after a "!". */
static void assert_finds(Language language, const char *text, const char *expected)
{
    g_autoptr(Scan) scan = scan_of(text, language);
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < scan->functions->len; i++)
        g_string_append_printf(found, "%s=%d ", scan_function(scan, i)->name,
                               scan_function(scan, i)->complexity);
    if (scan->problem)
        g_string_append_printf(found, "!%s", scan->problem);
    g_assert_cmpstr(g_strchomp(found->str), ==, expected);
}

static void test_languages(void)
{
    g_assert_cmpint(language_of_path("lib/a.c"), ==, LANGUAGE_C);
    g_assert_cmpint(language_of_path("A.H"), ==, LANGUAGE_HEADER);
    g_assert_cmpint(language_of_path("a.C"), ==, LANGUAGE_HEADER);
    g_assert_cmpint(language_of_path("a.c++"), ==, LANGUAGE_CPP);
    g_assert_cmpint(language_of_path("a.c/README"), ==, LANGUAGE_OTHER);
    g_assert_cmpint(language_of_path("Makefile"), ==, LANGUAGE_OTHER);
    assert_finds(LANGUAGE_HEADER, "int f(int or) { return or; }", "f=1");
    assert_finds(LANGUAGE_HEADER, "class A { int f() { return a or b; } };", "A::f=2");
}

static void test_bands(void)
{
    static const int starts[N_BANDS] = {1, 11, 21, 41};

    for (Band band = BAND_MODERATE; band < N_BANDS; band++) {
        g_assert_cmpint(band_of_complexity(starts[band] - 1), ==, band - 1);
        g_assert_cmpint(band_of_complexity(starts[band]), ==, band);
    }
    g_assert_cmpstr(band_name(band_of_complexity(G_MAXINT)), ==, "very complex");
}

static void test_what_is_no_function(void)
{
    assert_finds(LANGUAGE_C,
                 "int f(int);\nstruct s { int (*g)(void); };\nenum e { A = 1 ? 2 : 3 };\n"
                 "int t[] = { F(1), {2} };\n#define M(x) void m(void) { if (x) y; }\n",
                 "");
}

static void test_names(void)
{
    assert_finds(LANGUAGE_C, "TEST(suite, one) { }\nvoid f(void) __acquires(x) { }",
                 "TEST(suite, one)=1 f=1");
    assert_finds(LANGUAGE_CPP,
                 "namespace n { struct A : B { A() : x{1} {} ~A() {} public: "
                 "bool operator<(A) const { return 1; } }; }\n"
                 "template <class T> void V<T>::f() {}\nextern \"C\" { void g() {} }",
                 "n::A::A=1 n::A::~A=1 n::A::operator<=1 V::f=1 g=1");
}

static void test_macro_that_supplies_the_heading(void)
{
    assert_finds(LANGUAGE_C, "static ALLOC_FUNC(mine) {}\nstatic inline ALLOC_FUNC(yours) {}",
                 "ALLOC_FUNC(mine)=1 ALLOC_FUNC(yours)=1");
    assert_finds(LANGUAGE_C, "static int F(VOID) {}\nint static G(VOID) {}\nstatic H(int a) {}",
                 "F=1 G=1 H=1");
}

static void test_macro_above_a_heading(void)
{
    g_autoptr(Scan) joined = scan_of("PRINTF(1, 2)\nvoid f(void) {}", LANGUAGE_C);
    g_autoptr(Scan) apart = scan_of("DECLARE(list)\n\nvoid f(void) {}", LANGUAGE_C);

    g_assert_cmpint(scan_function(joined, 0)->first_line, ==, 1);
    g_assert_cmpint(scan_function(apart, 0)->first_line, ==, 3);
}

static void test_inner_code_belongs_to_its_function(void)
{
    assert_finds(LANGUAGE_CPP, "void f() { struct L { int g() { return a || b; } }; }", "f=2");
    assert_finds(LANGUAGE_CPP, "A::A(int n = a ? 1 : 2) : x(n ? 1 : 2) {}", "A::A=2");
}

static void test_two_ampersands(void)
{
    assert_finds(LANGUAGE_C, "void f(void) { void *p = &&out; out:; }", "f=1");
    assert_finds(LANGUAGE_CPP, "void f() { for (T &&x : v) g(static_cast<T &&>(x)); }", "f=2");
    assert_finds(LANGUAGE_CPP, "void f() { g(a && b, c ? d && e : 0); }", "f=4");
    assert_finds(LANGUAGE_CPP, "bool f() { return a && .5 < b; }", "f=2");
}

static void test_name_before_a_string_is_no_raw_prefix(void)
{
    assert_finds(LANGUAGE_C, "void f(void) { puts(R\"red\"); if (a) b(); }", "f=2");
}

static void test_only_a_whole_word_is_a_keyword(void)
{
    assert_finds(LANGUAGE_C, "void f(void) { iff; i; if_; if2; if$; ifé; _if; }", "f=1");
    assert_finds(LANGUAGE_C, "int __attribute__with_more(int a) {}", "__attribute__with_more=1");
}

static void test_text_may_end_inside_a_token(void)
{
    static const char *const endings[] = {"\"a\\", "'", "// a\\", "\\", "R\"a", "1'", ".", "#"};

    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *text = g_strconcat("void f(void) {}\n", endings[i], NULL);
        assert_finds(LANGUAGE_C, text, "f=1");
    }
}

static void test_spliced_line_comment(void)
{
    assert_finds(LANGUAGE_C, "void f(void) { // a \\\r\n if (a) b();\r\n}", "f=1");
}

static void test_lines(void)
{
    g_autoptr(Scan) scan = scan_of("/* About f. */\nstatic int\nf(int a) // why\n{\n\n"
                                   "    /* one\n       two */\n#ifdef A\n    a = a &&\n"
                                   "        a || 2;\n#endif\n}\n",
                                   LANGUAGE_C);
    const Function *function = scan_function(scan, 0);

    g_assert_cmpint(function->first_line, ==, 2);
    g_assert_cmpint(function->line, ==, 3);
    g_assert_cmpint(function->last_line, ==, 12);
    g_assert_cmpint(function->code_lines, ==, 8);
    g_assert_cmpint(scan_count_lines(scan, 1, 99, LINE_COMMENT), ==, 4);
    g_assert_cmpuint(scan->decisions->len, ==, 2);
    g_assert_cmpint(g_array_index(scan->decisions, Decision, 1).line, ==, 10);
    g_assert_cmpstr(g_array_index(scan->decisions, Decision, 1).word, ==, "||");
}

static void test_includes(void)
{
    g_autoptr(Scan) scan = scan_of(
        "#include \"a.h\" // x\n # include <sys/b.h>\n#include NAME\n// #include <c.h>\n#include",
        LANGUAGE_C);

    g_assert_cmpuint(scan->includes->len, ==, 2);
    g_assert_cmpstr(scan->includes->pdata[0], ==, "a.h");
    g_assert_cmpstr(scan->includes->pdata[1], ==, "sys/b.h");
}

static gboolean same_fingerprint(const char *one, const char *other)
{
    g_autoptr(Scan) first = scan_of(one, LANGUAGE_CPP);
    g_autoptr(Scan) second = scan_of(other, LANGUAGE_CPP);

    g_assert_true(first->functions->len == 1 && second->functions->len == 1);
    return scan_function(first, 0)->fingerprint == scan_function(second, 0)->fingerprint;
}

static void test_fingerprint_sees_every_token(void)
{
    g_assert_false(same_fingerprint("int f() {}", "static int f() {}"));
    g_assert_false(same_fingerprint("int f() { g(\"a b\"); }", "int f() { g(\"a  b\"); }"));
    g_assert_false(same_fingerprint("int f() { a - -b; }", "int f() { a--b; }"));
    g_assert_false(same_fingerprint("int f() {\n#if A\n#endif\n}", "int f() {\n#if B\n#endif\n}"));
    g_assert_false(same_fingerprint("int f() {\n#define A\nb\n}", "int f() {\n#define A b\n}"));
    g_assert_false(same_fingerprint("int f() { R\"(a\nb)\"; }", "int f() { R\"(ab)\"; }"));
    g_assert_false(same_fingerprint("int f() { a_name_of_more_than_thirty_two_bytes_1; }",
                                    "int f() { a_name_of_more_than_thirty_two_bytes_2; }"));
}

static void test_fingerprint_ignores_line_endings_in_literals(void)
{
    g_assert_true(same_fingerprint("int f() { R\"(a\nb)\"; }", "int f() { R\"(a\r\nb)\"; }"));
    g_assert_true(same_fingerprint("int f() { \"a\\\nb\"; }", "int f() { \"a\\\rb\"; }"));
}

static void test_problems_are_named(void)
{
    assert_finds(LANGUAGE_C, "void f(void) {}\n/* x", "f=1 !the comment at line 2 never ends");
    assert_finds(LANGUAGE_CPP, "auto s = R\"(x", "!the raw string at line 1 never ends");
    assert_finds(LANGUAGE_C, "}\nvoid f(void) {}", "f=1 !the brace at line 1 closes nothing");
    assert_finds(LANGUAGE_C, "void f(void)\n{\n if (a) {\n}\nvoid g(void)\n{\n}\n",
                 "f=2 g=1 !the brace at line 2 is never closed");
    assert_finds(LANGUAGE_C, "BEGIN { if (a) b(); }",
                 "!the block at line 1 holds code but has no function heading");
}

static void test_refusals(void)
{
    g_autofree char *large = g_strnfill(SCAN_MAX_BYTES + 1, ' ');
    g_autoptr(Scan) wide = scan_new("f\0(\0)\0{\0}\0", 10, LANGUAGE_C);

    g_assert_true(g_str_has_prefix(wide->problem, "it is binary or UTF-16"));
    g_assert_cmpuint(wide->functions->len, ==, 0);
    g_assert_null(scan_refusal(large, SCAN_MAX_BYTES));
    assert_finds(LANGUAGE_C, large, "!it is larger than 16 MB");
}

static void append_times(GString *text, const char *piece, int times)
{
    for (int i = 0; i < times; i++)
        g_string_append(text, piece);
}

/* Each function has a copy of its scope's name, so a long one would multiply. */
static void test_long_names_are_cut(void)
{
    g_autoptr(GString) text = g_string_new("namespace ");

    append_times(text, "é", 5000);
    g_string_append(text, " { void ");
    append_times(text, "é", 5000);
    g_string_append(text, "() {} }");
    g_autoptr(Scan) scan = scan_of(text->str, LANGUAGE_CPP);
    const char *name = scan_function(scan, 0)->name;
    g_assert_cmpuint(strlen(name), <, 520);
    g_assert_true(g_utf8_validate(name, -1, NULL) && strstr(name, "é…::é"));
}

static void test_scopes_nest_64_deep(void)
{
    g_autoptr(GString) text = g_string_new(NULL);

    append_times(text, "namespace {", 64);
    g_string_append(text, "void f() {}\nnamespace { void g() {} }");
    append_times(text, "}", 64);
    assert_finds(LANGUAGE_CPP, text->str, "f=1 !the scope at line 2 is nested more than 64 deep");
}

/* One heading is read again for each branch, which must not take quadratic time. */
static void test_endless_rereading_is_given_up(void)
{
    g_autoptr(GString) text = g_string_new("void ");

    append_times(text, "X", 100000);
    g_string_append(text, "(void)\n#if A\n");
    append_times(text, "{}\n#elif B\n", 1000);
    g_autoptr(Scan) scan = scan_of(text->str, LANGUAGE_C);
    g_assert_true(scan->problem && strstr(scan->problem, "too tangled"));
}

static void test_long_constructor_is_followed(void)
{
    g_autoptr(GString) text = g_string_new("A::A() : first{0}");

    append_times(text, ", a_member_with_a_long_name{0}", 400);
    g_string_append(text, " { if (a) b(); }");
    assert_finds(LANGUAGE_CPP, text->str, "A::A=2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scanner/fixtures", test_fixtures);
    g_test_add_func("/scanner/languages", test_languages);
    g_test_add_func("/scanner/bands", test_bands);
    g_test_add_func("/scanner/what-is-no-function", test_what_is_no_function);
    g_test_add_func("/scanner/names", test_names);
    g_test_add_func("/scanner/macro-that-supplies-the-heading",
                    test_macro_that_supplies_the_heading);
    g_test_add_func("/scanner/macro-above-a-heading", test_macro_above_a_heading);
    g_test_add_func("/scanner/inner-code-belongs-to-its-function",
                    test_inner_code_belongs_to_its_function);
    g_test_add_func("/scanner/two-ampersands", test_two_ampersands);
    g_test_add_func("/scanner/name-before-a-string-is-no-raw-prefix",
                    test_name_before_a_string_is_no_raw_prefix);
    g_test_add_func("/scanner/only-a-whole-word-is-a-keyword", test_only_a_whole_word_is_a_keyword);
    g_test_add_func("/scanner/text-may-end-inside-a-token", test_text_may_end_inside_a_token);
    g_test_add_func("/scanner/spliced-line-comment", test_spliced_line_comment);
    g_test_add_func("/scanner/lines", test_lines);
    g_test_add_func("/scanner/includes", test_includes);
    g_test_add_func("/scanner/fingerprint-sees-every-token", test_fingerprint_sees_every_token);
    g_test_add_func("/scanner/fingerprint-ignores-line-endings-in-literals",
                    test_fingerprint_ignores_line_endings_in_literals);
    g_test_add_func("/scanner/problems-are-named", test_problems_are_named);
    g_test_add_func("/scanner/refusals", test_refusals);
    g_test_add_func("/scanner/long-names-are-cut", test_long_names_are_cut);
    g_test_add_func("/scanner/scopes-nest-64-deep", test_scopes_nest_64_deep);
    g_test_add_func("/scanner/endless-rereading-is-given-up", test_endless_rereading_is_given_up);
    g_test_add_func("/scanner/long-constructor-is-followed", test_long_constructor_is_followed);
    return g_test_run();
}
