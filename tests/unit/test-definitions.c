#include "metrics/definitions.h"

#include <string.h>

typedef struct {
    const char *text;
    const char *found; /* for the name x: each kind and line, with + if it is linked */
} Case;

static void check(const Case *cases, gsize count, Language language, int used_at)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(GArray) found =
            definitions_find(each->text, strlen(each->text), language, "x", used_at);
        g_autoptr(GString) words = g_string_new(NULL);

        for (guint i = 0; i < found->len; i++) {
            const Definition definition = g_array_index(found, Definition, i);
            g_string_append_printf(words, "%s%s %d%s", i ? ", " : "",
                                   definition_kind_name(definition.kind), definition.line,
                                   definition.linked ? "+" : "");
        }
        if (strcmp(words->str, each->found) != 0)
            g_test_fail_printf("%s gave “%s”, not “%s”", each->text, words->str, each->found);
    }
}

static void test_c(void)
{
    static const Case cases[] = {
        {"int\nx(void)\n{\n}", "function 2+"},
        {"static int x(void);\nstatic int x(void) { return 0; }", "declaration 1, function 2"},
        {"#if A\n# define x(a) a\n#else\n#define x 0\n#endif\n#define y x", "macro 2, macro 4"},
        {"void f(void) {\n#define x 1\n}", "macro 2"},
        {"struct x;\nstruct x { int a; };\nstruct x *p;", "struct 2"},
        {"struct x f(void) { }\nstruct x v = { 1 };", ""},
        {"union __attribute__((packed)) x { int a; };", "union 1"},
        {"typedef enum x { A }\nx;", "enum 1, typedef 2"},
        {"enum { A = F(1, x),\n#if B\nx = 2,\n#endif\nC = x };", "constant 3"},
        {"struct s { enum { x } e; };", "constant 1"},
        {"typedef struct { int a; } y, *x;", "typedef 1"},
        {"typedef size_t (CALLBACK *x)(char *a);", "typedef 1"},
        {"typedef int x(void);\ntypedef int (*y)(int x);", "typedef 1"},
        {"typedef x y;\nx z;\nint f(x);", ""},
        {"static const char *const x[] = {\"a\", \"b\"};", "variable 1"},
        {"int a = f(1, 2), x[N] UNUSED;", "variable 1+"},
        {"void (*x[2])(void);", "variable 1+"},
        {"DEFINE_TYPE(a, b)\nstatic size_t x;", "variable 2"},
        {"extern int x;\nAPI char *x(int a) WARN;", "declaration 1, declaration 2"},
        {"int a[] = { x, y }, b = x;\nREGISTER(x);\nx(1);", ""},
        {"struct s { int a, x : 3;\nstruct { void (*x)(int); } b; };", "member 1, member 2"},
        {"/* int x; */ char *s = \"int x;\"; int xx;\nvoid f(int x) { int x; }", ""},
        {"#if A\nstruct a {\n#else\nstruct b {\n#endif\nint m; };\nint x;", "variable 7+"},
    };

    check(cases, G_N_ELEMENTS(cases), LANGUAGE_C, 0);
}

static void test_cpp(void)
{
    static const Case cases[] = {
        {"namespace n { extern \"C\" { int x; } }", "variable 1+"},
        {"template <class x> class y { };\nclass x final : public y<int> { };", "class 2"},
        {"class c { public: std::map<int, int> x; };", "member 1"},
        {"const Size x{1, 2};", "variable 1+"},
        {"enum class x : int { y };", "enum 1"},
        {"using x = int;\nusing std::x;", "typedef 1"},
        {"int c::x() const { return 0; }", "function 1+"},
    };

    check(cases, G_N_ELEMENTS(cases), LANGUAGE_CPP, 0);
}

static void test_locals(void)
{
    static const Case cases[] = {
        {"int f(int a, char *x)\n{\nreturn *x;\n}", "local 1"},
        {"int f(int x)\n{ for (size_t i = 0, x = 1;;)\ng(x);\nint x; }", "local 2"},
        {"int f(void)\n{ if (a) { } struct s *x = g();\ng(x); }", "local 2"},
        {"int x;\nint f(void) { x = 1; *x = 2; g(*x); a->x = 3;\nreturn x; }", "variable 1+"},
        {"int f(int x) { }\nint g(void) {\nreturn x; }", ""},
    };

    check(cases, G_N_ELEMENTS(cases), LANGUAGE_C, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/definitions/c", test_c);
    g_test_add_func("/definitions/cpp", test_cpp);
    g_test_add_func("/definitions/locals", test_locals);
    return g_test_run();
}
