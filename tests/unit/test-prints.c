/* Reading a file piece by piece must give what one scan of all of it gives. */
#include "metrics/prints.h"

#include <string.h>

/* Each @ becomes a digit. */
static const char *const parts[] = {
    "int f@(int x)\n{\n    return x ? @ : 0;\n}\n",
    "static void\ng@(void) {\nif (a@) {\nb();\n}\n}\n",
    "int crlf@(void)\r\n{\r\n    return @;\r\n}\r\n",
    "int knr@(a, b)\nint a;\nchar *b;\n{\n    return a;\n}\n",
    "int one_line@(void) { return @; }\n",
    "struct s@ {\n    int x;\n};\n",
    "typedef struct {\n    int x;\n}\nname@;\n",
    "struct s@ {\n    int x;\n}\n*make@(void)\n{\n    return 0;\n}\n",
    "int table@[] = {\n{\n@\n}\n,\n{\n2\n}\n};\n",
    "/* int hidden@(void)\n{\n}\n*/\n",
    "// why \\\n}\n",
    "#define BLOCK@ { \\\n}\n",
    "MACRO(@)\n",
    "TEST(a, b@)\n{\n    check();\n}\n",
    "#ifdef A@\nint v(void)\n{\n}\n#else\nint v(void)\n{\n    x();\n}\n#endif\n",
    "int bodies@(void)\n#if A\n{\n}\n#else\n{\n    x();\n}\n#endif\n",
    "int bodies@(void)\n#if A\n{\n}\n/* or */\n#  else\n{\n    x();\n}\n#endif\n",
    "#if A\nint h@(int a) {\n#else\nint h@(void) {\n#endif\n    x();\n}\n",
    "int split@(void)\n{\n#if A\nif (a) {\n#endif\nb();\n#if A\n}\n#endif\n}\n",
    "int ends@(void)\n{\n#if A\n    a();\n}\n#  else\n    b();\n}\n#endif\n",
    "#if 0\nint dead@(void)\n{\n}\nint dead(void)\n{\n}\n#endif\n",
    "#if CPP\nextern \"C\" {\n#endif\nint in@(void)\n{\n}\n#if CPP\n}\n#endif\n",
    "#ifndef B@\nint p(void)\n{\n}\nint q(void)\n{\n}\n#elif C\nint r(void)\n{\n}\n#endif\n",
    "\n",
};

/* What a commit that does not compile might leave, and what makes a header C++. */
static const char *const oddities[] = {
    "{\n",
    "}\n",
    "#if 0\n",
    "#if A\n",
    "#else\n",
    "#endif\n",
    "/*\n",
    "(\n",
    "\"\n",
    "int cut(void)\n",
    "namespace n {\nint m(void)\n{\n}\n}\n",
    "class C {\npublic:\nC() {}\n};\n",
};

static void assert_like_a_scan(PrintReader *reader, Language language, const char *text,
                               gsize length)
{
    g_autoptr(GArray) prints = print_reader_read(reader, text, length);
    g_autoptr(Scan) scan = scan_new(text, length, language);
    gboolean equal = prints->len == scan->functions->len;

    for (guint i = 0; equal && i < prints->len; i++) {
        const Function *function = scan_function(scan, i);
        const Print expected = {print_of_name(function->name), function->fingerprint,
                                function->body_print, function->code_lines, function->complexity};

        equal = memcmp(&expected, &g_array_index(prints, Print, i), sizeof expected) == 0;
    }
    if (!equal)
        g_error("The pieces differ from the whole of:\n%.*s", (int)length, text);
}

static char *make_part(GRand *chance)
{
    const char *part = g_rand_int_range(chance, 0, 12) == 0
                           ? oddities[g_rand_int_range(chance, 0, G_N_ELEMENTS(oddities))]
                           : parts[g_rand_int_range(chance, 0, G_N_ELEMENTS(parts))];

    return g_strdelimit(g_strdup(part), "@", (char)g_rand_int_range(chance, '0', '4'));
}

static void test_versions_of_random_files(void)
{
    enum { FILES = 2000, VERSIONS = 8, MOST_PARTS = 7 };
    static const Language languages[] = {LANGUAGE_C, LANGUAGE_C, LANGUAGE_HEADER, LANGUAGE_CPP};

    for (guint32 seed = 0; seed < FILES; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        const Language language = languages[seed % G_N_ELEMENTS(languages)];
        g_autoptr(PrintReader) reader = print_reader_new(language);
        const int count = g_rand_int_range(chance, 1, MOST_PARTS + 1);
        g_auto(GStrv) file = g_new0(char *, count + 1);

        for (int i = 0; i < count; i++)
            file[i] = make_part(chance);
        for (int version = 0; version < VERSIONS; version++) {
            g_autofree char *text = g_strjoinv("", file);
            const int edited = g_rand_int_range(chance, 0, count);

            assert_like_a_scan(reader, language, text, strlen(text));
            g_free(file[edited]);
            file[edited] = make_part(chance);
        }
    }
}

static void test_every_truncation(void)
{
    g_autoptr(PrintReader) reader = print_reader_new(LANGUAGE_C);

    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        for (gsize length = 0; length <= strlen(parts[i]); length++) {
            g_autofree char *text = g_memdup2(parts[i], length);
            assert_like_a_scan(reader, LANGUAGE_C, text, length);
        }
    }
}

static void test_a_binary_end(void)
{
    static const char text[] = "int f(void)\n{\n}\n\0";
    g_autoptr(PrintReader) reader = print_reader_new(LANGUAGE_C);

    assert_like_a_scan(reader, LANGUAGE_C, text, sizeof text);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/prints/versions-of-random-files", test_versions_of_random_files);
    g_test_add_func("/prints/every-truncation", test_every_truncation);
    g_test_add_func("/prints/a-binary-end", test_a_binary_end);
    return g_test_run();
}
