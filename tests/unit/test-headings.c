/* The scanner on many ways to begin a function, and to split its braces across #if. */
#include "metrics/scan.h"

#include <string.h>

/* `found` is "name/parameters=complexity" for each function, and then any problem after a "!". */
typedef struct {
    const char *text;
    const char *found;
} Case;

typedef struct {
    Language language;
    const Case *cases;
} Group;

static const Case knr[] = {
    {"int f(a, b) register int a; char *b[]; {}", "f/2=1"},
    {"main(argc, argv) {}", "main/2=1"},
    {"int MAX(a, b) int a, b; {}", "MAX/2=1"},
    {"void (*f(sig, func))(int) int sig; void (*func)(int); {}", "f/2=1"},
    {"int f(p, q) struct { int x; } *p; int q; {}", "f/2=1"},
    {"int f(format, va_alist) char *format; va_dcl {}", "f/2=1"},
    {"int f PROTO((int a, int b)) {}", "f/2=1"},
    {"int (f)(a) int a; {}", "f/1=1"},
    {"int INTERNAL(f)(a, b) int a; int b; {}", "INTERNAL(f)/2=1"},
    {"int g(size_t) NORETURN; int f(a) int a; {}", "f/1=1"},
    {0},
};

static const Case attributes[] = {
    {"[[nodiscard]] int f [[gnu::cold]] (int a) {}", "f/1=1"},
    {"static void __printf(1, 2) f(const char *s, ...) {}", "f/2=1"},
    {"void f(void) attr_cold(1) {}", "f/0=1"},
    {"API(struct s *) f(VOID) {}", "f/0=1"},
    {"static enum { A, B } f(int x) {}", "f/1=1"},
    {"struct __attribute__((packed)) s f(void) {}", "f/0=1"},
    {"_Atomic(int) ((f))(int a) {}", "f/1=1"},
    {"void (CALLBACK *f(int a, void (*g)(int, int)))(void) {}", "f/2=1"},
    {"const STACK_OF(X) *f(STACK_OF(X) *a, int b[N(1, 2)]) {}", "f/2=1"},
    {0},
};

static const Case macros[] = {
    {"SYSCALL_DEFINE1(f, char *, b) {}", "SYSCALL_DEFINE1(f, char*, b)/0=1"},
    {"Test(suite, f) {}", "Test(suite, f)/0=1"},
    {"START_TEST(f) {} END_TEST START_TEST(g) {} END_TEST", "START_TEST(f)/0=1 START_TEST(g)/0=1"},
    {"static int HANDLER(f) {}", "HANDLER(f)/0=1"},
    {"void OUTER(INNER(f))(int a) {}", "OUTER(INNER(f))/1=1"},
    {"RESULT(int) NAME(f)(int a) {}", "NAME(f)/1=1"},
    {"void f NOARGS { g(); }", "!the block at line 1 holds code but has no function heading"},
    {"WRAP(int f(void) { if (a) b; });", "!the code at line 1 is outside any function"},
    {"WRAP({ if (a) b; })\n\nint f(void) {}", "f/0=1 !the code at line 1 is outside any function"},
    {0},
};

static const Case templates[] = {
    {"template <class T = V<int>> void f(M<int, T> a, int b = g(1, 2)) {}", "f/2=1"},
    {"F<void(int)> f(int a = b < c, M<A, B> d = {1, 2}, int e = g > h) {}", "f/3=1"},
    {"template <class T> auto f(T) -> A<T{}> { if (a) b; }", "f/1=2"},
    {"template <class T> struct S<T, N < 2> { int f() {} };", "S::f/0=1"},
    {"template <class T> void f(T) requires requires (T a) { a + 1; } {}", "f/1=1"},
    {"template <class... A> void f(A&&... a) { (g(a) && ...); (... || a); }", "f/1=3"},
    {"T __f(V<A, B> it) NOEXCEPT_IF(X<T>::value) {}", "__f/1=1"},
    {"template <class T> concept C = requires(T t) { a; } && !requires(T t) { g(t); };", ""},
    {"class API(x) ATTR(y) K { void f() {} };", "K::f/0=1"},
    {"void f() { T&& a{t}; T&& b(t); auto l = [](T&& x, U&&... y) -> T&& {}; }", "f/0=1"},
    {"void f() { struct L { void g(T&& x) {} }; table[i](a && b); ok && run(); }", "f/0=3"},
    {"void f() { auto l = []<class U>(U&& u) requires A<U> && B<U> {}; }", "f/0=1"},
    {"void f() { if constexpr (a && b) {} }", "f/0=3"},
    {"auto l = [](int a) { if (a) b; };", "!the code at line 1 is outside any function"},
    {0},
};

static const Case operators[] = {
    {"A::operator std::function<void(int)>() {}", "A::operator std::function<void(int)>/0=1"},
    {"A::operator decltype(x)() {}", "A::operator decltype(x)/0=1"},
    {"bool operator and(A, B) {}", "operator and/2=1"},
    {"template <> bool operator< <int>(A, B) {}", "operator</2=1"},
    {"A operator>>(A, B) {} auto operator<=>(A, B) {}", "operator>>/2=1 operator<=>/2=1"},
    {"int A::operator()(int a, int b) const {}", "A::operator()/2=1"},
    {"void operator delete[](void *) throw() {}", "operator delete[]/1=1"},
    {0},
};

static const Case constructors[] = {
    {"struct A { A(long) try : a(1) {} catch (...) {} };", "A::A/1=2"},
    {"struct A { A(long) LOCKS(m) : a(1) {} };", "A::A/1=1"},
    {"A::A() noexcept_macro : a(1), b(2) {}", "A::A/0=1"},
    {"A::A() requires X<T> : a{1}, b(2) { if (a) b; }", "A::A/0=2"},
    {"A::A() : decltype(x){1}, ::n::B{2} { if (a) b; }", "A::A/0=2"},
    {"A::A(F f = [] { if (a) b; }) : g([] { if (c) d; }) {}", "A::A/1=2"},
    {"struct RGB { RGB(T) {} ~RGB() {} };", "RGB::RGB/1=1 RGB::~RGB/0=1"},
    {"struct A { MACRO(x) public slots: A() : a(1) {} };", "A::A/0=1"},
    {0},
};

static const Case headers[] = {
    {"struct A { int f(int a) { return a; } };", "A::f/1=1"},
    {"struct A : B { A() : a{1} {} };", "A::A/0=1"},
    {"struct a { struct ALIGN(8) { int b; } c; }; int f(int or) { return or; }", "f/1=1"},
    {0},
};

static const Case branches[] = {
    {"int f(int a\n#ifdef A\n, int b) {\n#else\n, int c, int d) {\n#endif\n}", "f/2=1"},
    {"int f(\n#if 0\nint a,\n#else\nint b, int c,\n#endif\nint d) {}", "f/3=1"},
    {"int f() {\n#ifdef A\nif (a) {\n#endif\n#ifndef A\n#else\n}\n#endif\nif (b); }", "f/0=3"},
    {"int f() {\n#ifdef A\n#else\nif (a) {\n#endif\n#if !defined(A)\n}\n#endif\nif (b); }",
     "f/0=3"},
    {"int f() {\n#if A\nif (a) {\n#endif\nb;\n#if !A\nif (b) {\n#endif\n} }", "f/0=3"},
    {"#ifdef A\nint f() {\n#endif\n#ifdef B\nint f(int a) {\n#endif\nif (a); }", "f/0=2"},
    {"int f() {\n#if (0)\n{\n#endif\n#if false\n{\n#endif\n#if A && 0\n{\n#endif\n}", "f/0=1"},
    {"int f() {\n#if 0 == A\n{\n#endif\n#if B\n}\n#endif\n}", "f/0=1"},
    {"#if A\n#else\nint f() {\n#endif\n",
     "!the function at line 3 has no end in the #if branches that were followed"},
    {0},
};

static void test_group(gconstpointer data)
{
    const Group *group = data;

    for (const Case *one = group->cases; one->text; one++) {
        g_autoptr(Scan) scan = scan_new(one->text, strlen(one->text), group->language);
        g_autoptr(GString) found = g_string_new(NULL);

        for (guint i = 0; i < scan->functions->len; i++) {
            const Function *function = scan_function(scan, i);
            g_string_append_printf(found, "%s/%d=%d ", function->name, function->parameters,
                                   function->complexity);
        }
        if (scan->problem)
            g_string_append_printf(found, "!%s", scan->problem);
        if (!g_str_equal(g_strchomp(found->str), one->found)) {
            g_test_message("%s gives %s, not %s", one->text, found->str, one->found);
            g_test_fail();
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/headings/knr", &(Group){LANGUAGE_C, knr}, test_group);
    g_test_add_data_func("/headings/attributes", &(Group){LANGUAGE_C, attributes}, test_group);
    g_test_add_data_func("/headings/macros", &(Group){LANGUAGE_C, macros}, test_group);
    g_test_add_data_func("/headings/templates", &(Group){LANGUAGE_CPP, templates}, test_group);
    g_test_add_data_func("/headings/operators", &(Group){LANGUAGE_CPP, operators}, test_group);
    g_test_add_data_func("/headings/constructors", &(Group){LANGUAGE_CPP, constructors},
                         test_group);
    g_test_add_data_func("/headings/headers", &(Group){LANGUAGE_HEADER, headers}, test_group);
    g_test_add_data_func("/headings/branches", &(Group){LANGUAGE_C, branches}, test_group);
    return g_test_run();
}
