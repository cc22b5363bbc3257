/* The figures that SCAN_FIGURES adds, on given bodies. docs/metrics.md defines them. */
#include "metrics/scan.h"

#include <string.h>

typedef struct {
    const char *body;
    int cognitive;
    int nesting;
} Case;

static const Case statements[] = {
    {"a; { b; } return;", 0, 0},
    {"if (a) b; else if (c) d; else e;", 3, 1},
    {"if (a) b; else { if (c) d; }", 4, 2},
    {"if (a) if (b) c; else d; else e; if (f) g;", 6, 2},
    {"for (;;) while (a) if (b) goto out; if (c) d;", 8, 3},
    {"do if (a) b; while (c); while (d) e;", 4, 2},
    {"if (a) do b; while (c); else d;", 4, 2},
    {"do while (a) b; while (c);", 3, 2},
    {"switch (a) { case 1: if (b) break; default: continue; }", 3, 2},
    {"if (a) x = (T){1}; else if (b) c;", 2, 1},
    {"if (a) STATEMENT(x) else if (b) c;", 2, 1},
    {"x = ({ if (a) b; c; });", 2, 2},
    {"EACH(p, list) { if (a) b; } if (c) d;", 4, 2},
    {"list_for_each(p, list) if (a) b; UNUSED(x) if (c) d;", 4, 2},
    {"int inner(int a) { if (a) b; }", 2, 2},
    {"asm goto(\"\" :::: out);", 0, 0},
    {0},
};

static const Case expressions[] = {
    {"a && b && c; a || b || c;", 2, 0},
    {"a && b || c && d;", 3, 0},
    {"a || b && c || d;", 2, 0},
    {"a && !(b && c) && (d || e);", 2, 0},
    {"(a || b) && (c || d);", 3, 0},
    {"a && f(b && c);", 2, 0},
    {"f(a && b, c && d);", 2, 0},
    {"if (a && b) return c && d; return e && f;", 4, 1},
    {"a ? b : c ? d : e;", 3, 2},
    {"a ? b ? c : d : e ? f : g;", 5, 2},
    {"f(a ? b : c, d ? e : g);", 2, 1},
    {"(a ? b : c) ? d : e;", 3, 1},
    {"a ?: b;", 0, 0},
    {"if (a ? b : c) d;", 2, 1},
    {"while (a ? b : c) d;", 3, 2},
    {"if (a) b; else if (c ? d : e) f;", 4, 2},
    {0},
};

static const Case branches[] = {
    {"\n#if A\nif (a) {\n#else\nif (b) {\n#endif\nif (c) d; } if (e) f;", 5, 2},
    {"\n#if A\nif (a)\n#else\nwhile (b)\n#endif\nif (c) d;", 4, 2},
    {"if (a) b;\n#if A\nelse if (c) d;\n#endif\nelse e;", 3, 1},
    {"\n#if A\nif (a) b; else\n#endif\nif (c) d;", 2, 1},
    {"\n#if 0\nif (a) {\n#endif\nif (b) c;", 2, 1},
    {"if (a\n#if A\n&& b\n#endif\n&& c) d;", 2, 1},
    {"\n#define M if (a && b)\n", 0, 0},
    {0},
};

static const Case cpp[] = {
    {"if (a) try { b; } catch (A &) { if (c) d; } catch (...) {} else e;", 9, 3},
    {"auto l = [&](int a) mutable -> int { if (a) b; }; if (c) d;", 3, 2},
    {"g([] { return a ? b : c; }, table[i]); int x[2]{a ? b : c};", 3, 2},
    {"if (a) [[likely]] { if (b) c; } else d;", 4, 2},
    {"if constexpr (a and b or c) d;", 3, 1},
    {"struct L { L() { if (a) b; } int g() const { if (a) b; } }; if (a) b;", 5, 2},
    {"return a && same<A, B>::value && c;", 1, 0},
    {"for (auto &&[a, b] : c) T &&d = e;", 1, 1},
    {0},
};

static char *function_with(const char *body)
{
    return g_strconcat("void f(void) {", body, "}", NULL);
}

static Scan *scan_of(const char *text, Language language)
{
    Scan *scan = scan_new(text, strlen(text), language);

    g_assert_cmpuint(scan->functions->len, >, 0);
    return scan;
}

static void test_cognitive(gconstpointer cases)
{
    for (const Case *one = cases; one->body; one++) {
        for (Language language = cases == cpp ? LANGUAGE_CPP : LANGUAGE_C; language <= LANGUAGE_CPP;
             language++) {
            g_autofree char *text = function_with(one->body);
            g_autoptr(Scan) scan = scan_of(text, language);
            const Function *function = scan_function(scan, 0);

            if (function->cognitive != one->cognitive || function->nesting != one->nesting) {
                g_test_message("%s gives %d and %d", text, function->cognitive, function->nesting);
                g_test_fail();
            }
        }
    }
}

static void test_two_headings(void)
{
    g_autoptr(Scan) scan =
        scan_of("#if A\nint f(int a) {\n#else\nint f(long a) {\n#endif\nif (a) b; }", LANGUAGE_C);

    g_assert_cmpint(scan_function(scan, 0)->cognitive, ==, 1);
    g_assert_cmpuint(scan_function(scan, 0)->n_calls, ==, 0);
}

static void test_counts(void)
{
    g_autoptr(Scan) scan = scan_of("// no\nint f() // 1\n{ /* 2\n\n3 */ goto a; goto *b;\n"
                                   "#define R return\nreturn 1; co_return 2; g([] { return; }); }",
                                   LANGUAGE_CPP);

    g_assert_cmpint(scan_function(scan, 0)->comment_lines, ==, 3);
    g_assert_cmpint(scan_function(scan, 0)->gotos, ==, 2);
    g_assert_cmpint(scan_function(scan, 0)->returns, ==, 3);
}

static void assert_calls(Language language, const char *body, const char *expected)
{
    g_autofree char *text = function_with(body);
    g_autoptr(Scan) scan = scan_of(text, language);
    g_autoptr(GString) found = g_string_new(NULL);

    for (guint i = 0; i < scan->calls->len; i++) {
        const Call *call = &g_array_index(scan->calls, Call, i);
        g_string_append_printf(found, "%.*s ", (int)call->length, text + call->offset);
    }
    g_assert_cmpstr(g_strchomp(found->str), ==, expected);
}

static void test_calls_in_c(void)
{
    assert_calls(LANGUAGE_C, "b(a(1), b(2)); if (x) MACRO(1); else c(); x = y * d();",
                 "b a MACRO c d");
    assert_calls(LANGUAGE_C, "return (T)(x) + sizeof(x) + _Alignof(T) + new(1);", "new");
    assert_calls(LANGUAGE_C, "; int a(int); T *b(void); extern T c(T); T (*d)(int); T e(int);", "");
    assert_calls(LANGUAGE_C, "p->a(); s.b(); (*c)(); int x __attribute__((cleanup(d)));", "");
    assert_calls(LANGUAGE_C, "\n#if defined(A)\na();\n#else\nb();\n#endif\n#define C c()\n", "a b");
}

static void test_calls_in_cpp(void)
{
    assert_calls(LANGUAGE_CPP, "p->a(); s.b(); n::c(); d<int, V<T>>(); throw E(new F(1));",
                 "a b c d E F");
    assert_calls(LANGUAGE_CPP, "T a(1); n::V<int> b(2); static_cast<T>(x); p->~T(); int(x);", "");
    assert_calls(LANGUAGE_CPP, "if constexpr (x < y && z > a()) {}", "a");
    assert_calls(LANGUAGE_CPP, "} A::A() : member(a()) {", "a");
}

static void test_call_keys(void)
{
    g_autoptr(Scan) scan =
        scan_of("void n::A::g() { g(); A(); } A::A() { g(); } A::~A() {}", LANGUAGE_CPP);
    const Call *calls = (const Call *)scan->calls->data;

    g_assert_cmphex(calls[0].key, ==, scan_function(scan, 0)->call_key);
    g_assert_cmphex(calls[1].key, ==, scan_function(scan, 1)->call_key);
    g_assert_cmphex(calls[1].key, !=, scan_function(scan, 2)->call_key);
    g_assert_cmphex(calls[scan_function(scan, 1)->first_call].key, ==, calls[0].key);
}

static void test_many_calls(void)
{
    g_autoptr(GString) body = g_string_new(NULL);

    for (int i = 0; i < 20000; i++)
        g_string_append_printf(body, "g%d();", i % 5000);
    g_autofree char *text = function_with(body->str);
    g_autoptr(Scan) scan = scan_of(text, LANGUAGE_C);
    g_assert_cmpuint(scan_function(scan, 0)->n_calls, ==, 5000);
}

static Scan *scan_nested(const char *open, const char *middle, const char *close, int times)
{
    g_autoptr(GString) text = g_string_new("void f(void) {");

    for (int i = 0; i < times; i++)
        g_string_append(text, open);
    g_string_append(text, middle);
    for (int i = 0; i < times; i++)
        g_string_append(text, close);
    return scan_of(g_string_append(text, "\n}")->str, LANGUAGE_CPP);
}

static void test_deep_nesting(void)
{
    g_autoptr(Scan) deep = scan_nested("if (a) {", "", "}", 100000);
    g_autoptr(Scan) too_deep = scan_nested("(", "a && b", ")", 600000);
    g_autoptr(Scan) repeated = scan_nested("if (a)", "\n#if A", "\n;;\n#elif B", 20000);

    g_assert_null(deep->problem);
    g_assert_cmpint(scan_function(deep, 0)->nesting, ==, 100000);
    g_assert_cmpint(scan_function(deep, 0)->cognitive, ==, G_MAXINT);
    g_assert_cmpstr(too_deep->problem, ==, "the function at line 1 is nested too deep to follow");
    g_assert_cmpint(scan_function(too_deep, 0)->cognitive, ==, NOT_MEASURED);
    g_assert_cmpint(scan_function(too_deep, 0)->complexity, ==, 2);
    g_assert_cmpstr(repeated->problem, ==, too_deep->problem);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/figures/statements", statements, test_cognitive);
    g_test_add_data_func("/figures/expressions", expressions, test_cognitive);
    g_test_add_data_func("/figures/branches", branches, test_cognitive);
    g_test_add_data_func("/figures/cpp", cpp, test_cognitive);
    g_test_add_func("/figures/two-headings", test_two_headings);
    g_test_add_func("/figures/counts", test_counts);
    g_test_add_func("/figures/calls-in-c", test_calls_in_c);
    g_test_add_func("/figures/calls-in-cpp", test_calls_in_cpp);
    g_test_add_func("/figures/call-keys", test_call_keys);
    g_test_add_func("/figures/many-calls", test_many_calls);
    g_test_add_func("/figures/deep-nesting", test_deep_nesting);
    return g_test_run();
}
