/* The scanner on random functions whose complexity is known, because it was counted as they were
 * made. Seeds are fixed. */
#include "metrics/scan.h"

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

enum { FUNCTIONS = 4, SEEDS = 300 };

/* Tokens are apart by spaces, and a directive runs from # to ¶. S and E stand for a statement and
 * an expression. */
typedef struct {
    const char *tokens;
    int decisions;
} Production;

/* In each table, the first three end the recursion. */
static const Production expressions[] = {
    {"iffy", 0},
    {"'?'", 0},
    {"\"if(a&&b){/*\\\"\"", 0},
    {"E && E", 1},
    {"E || E", 1},
    {"( E ? E : E )", 1},
    {"call ( E , E )", 0},
    {"! ( E )", 0},
    {"a & E", 0},
    {"a | E", 0},
    {"p -> for_each [ E ]", 0},
    {"1'000 < E", 0},
    {"sizeof ( int ) && E", 1},
    {"* p ++ && .5 > E", 1},
};

static const Production statements[] = {
    {"x = E ;", 0},
    {"return E ;", 0},
    {"y = '}' ;", 0},
    {"{ S S }", 0},
    {"if ( E ) { S }", 1},
    {"if ( E ) { S } else { S }", 1},
    {"while ( E ) { S }", 1},
    {"do { S } while ( E ) ;", 1},
    {"for ( i = 0 ; E ; i ++ ) { S }", 1},
    {"switch ( E ) { case 1 : case 2 : S break ; default : S }", 2},
    {"# if A && B ¶ S # elif C || D ¶ S # else ¶ S # endif ¶", 0},
    {"# if 0 ¶ S # endif ¶", 0},
    {"# define M if ( a ? b : c ) { ¶ S", 0},
    {"# ifdef A ¶ if ( E ) { # else ¶ while ( E ) { # endif ¶ S }", 2},
};

static const char *const headings[] = {
    "int F ( void )",
    "static inline const struct s * F ( int a , char * * b )",
    "__attribute__ ( ( cold ) ) void F ( void ( * done ) ( int ) )",
    "int ( * F ( int a ) ) ( int )",
    "long F ( a , b ) int a ; char * b ;",
};

/* Appends the tokens, and returns the decisions among those it chose. */
static int expand(GRand *random, const char *tokens, int depth, GPtrArray *out)
{
    g_auto(GStrv) parts = g_strsplit(tokens, " ", -1);
    int decisions = 0;

    for (char **part = parts; *part; part++) {
        const gboolean statement = g_str_equal(*part, "S");
        if (!statement && !g_str_equal(*part, "E")) {
            g_ptr_array_add(out, g_strdup(*part));
            continue;
        }
        const int choices = statement ? G_N_ELEMENTS(statements) : G_N_ELEMENTS(expressions);
        const Production *chosen = (statement ? statements : expressions) +
                                   g_rand_int_range(random, 0, depth ? choices : 3);
        decisions += chosen->decisions + expand(random, chosen->tokens, MAX(depth - 1, 0), out);
    }
    return decisions;
}

static GPtrArray *generate(GRand *random, int complexities[FUNCTIONS])
{
    GPtrArray *tokens = g_ptr_array_new_with_free_func(g_free);

    for (int i = 0; i < FUNCTIONS; i++) {
        expand(random, PICK(random, headings), 0, tokens);
        complexities[i] = 1 + expand(random, "{ S S }", 3, tokens);
        if (g_rand_boolean(random))
            expand(random, "int table [ ] = { E , E } ; int g ( int ) ;", 2, tokens);
    }
    return tokens;
}

/* With `random`, puts any comment or space between the tokens. */
static Scan *scan_laid_out(const GPtrArray *tokens, GRand *random, Language language)
{
    /* Only the first six keep a directive going. */
    static const char *const gaps[] = {
        " ",  "\t\f", " \\\n", " \\\r\n", "/* if (a) { */",         "/*\n} don't\r\n#endif */",
        "\n", "\r\n", "\r",    "\n\n\n",  " // while (a || b) }\n", " // \" \\\n if (a) {\n",
    };
    g_autoptr(GString) text = g_string_new(NULL);
    gboolean in_directive = FALSE;

    for (guint i = 0; i < tokens->len; i++) {
        const char *token = tokens->pdata[i];
        const gboolean starts = g_str_equal(token, "#");
        const gboolean ends = g_str_equal(token, "¶");

        in_directive = starts || (in_directive && !ends);
        g_string_append(text, starts || ends ? "\n" : "");
        g_string_append(text, ends ? "" : token);
        const int choices = in_directive ? 6 : G_N_ELEMENTS(gaps);
        g_string_append(text, gaps[random ? g_rand_int_range(random, 0, choices) : 0]);
    }
    Scan *scan = scan_new(text->str, text->len, language);
    g_assert_null(scan->problem);
    g_assert_cmpuint(scan->functions->len, ==, FUNCTIONS);
    return scan;
}

static void test_complexity_is_as_generated(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int complexities[FUNCTIONS];
        g_autoptr(GPtrArray) tokens = generate(random, complexities);
        g_autoptr(Scan) scan = scan_laid_out(tokens, NULL, LANGUAGE_C + seed % 3);

        for (int i = 0; i < FUNCTIONS; i++) {
            g_assert_cmpstr(scan_function(scan, i)->name, ==, "F");
            g_assert_cmpint(scan_function(scan, i)->complexity, ==, complexities[i]);
        }
    }
}

static void test_comments_and_layout_change_nothing(void)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        int complexities[FUNCTIONS];
        g_autoptr(GPtrArray) tokens = generate(random, complexities);
        g_autoptr(Scan) plain = scan_laid_out(tokens, NULL, LANGUAGE_C + seed % 3);
        g_autoptr(Scan) adorned = scan_laid_out(tokens, random, LANGUAGE_C + seed % 3);

        for (int i = 0; i < FUNCTIONS; i++) {
            g_assert_cmpint(scan_function(adorned, i)->complexity, ==, complexities[i]);
            g_assert_cmpint(scan_function(adorned, i)->cognitive, ==,
                            scan_function(plain, i)->cognitive);
            g_assert_cmphex(scan_function(adorned, i)->fingerprint, ==,
                            scan_function(plain, i)->fingerprint);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/generated-code/complexity-is-as-generated", test_complexity_is_as_generated);
    g_test_add_func("/generated-code/comments-and-layout-change-nothing",
                    test_comments_and_layout_change_nothing);
    return g_test_run();
}
