/* Random syntax trees, whose figures are counted from the tree as it is written out. The scanner
 * must find the same from the tokens. Seeds are fixed. */
#include "metrics/scan.h"

enum { SEEDS = 2000, CALLEES = 8 };

typedef enum { ABOVE_NONE, ABOVE_AND, ABOVE_OR } Above;

typedef struct {
    GRand *random;
    GString *text;
    gboolean cpp;
    gboolean adorned; /* with comments and line breaks */
    Function expected;
    guint called; /* a bit for each callee */
} Writer;

static int pick(const Writer *writer, int choices)
{
    return g_rand_int_range(writer->random, 0, choices);
}

static void put(Writer *writer, const char *tokens)
{
    static const char *const gaps[] = {" ", "\n", "/* if (a) { g(); */", " // else }\r\n"};

    for (const char *p = tokens; *p; p++) {
        if (*p == ' ')
            g_string_append(writer->text, gaps[writer->adorned ? pick(writer, 4) : 0]);
        else
            g_string_append_c(writer->text, *p);
    }
    g_string_append_c(writer->text, ' ');
}

static void count_structure(Writer *writer, int level)
{
    writer->expected.cognitive += 1 + level;
    writer->expected.nesting = MAX(writer->expected.nesting, level + 1);
}

static void put_expression(Writer *writer, int size, int level, Above above);

static void put_run(Writer *writer, int size, int level, Above above, Above own)
{
    const gboolean brackets = (own == ABOVE_OR && above == ABOVE_AND) || pick(writer, 2);

    writer->expected.cognitive += own != above;
    put(writer, brackets ? "! (" : "");
    put_expression(writer, size - 1, level, own);
    put(writer, own == ABOVE_AND ? "&&" : "||");
    put_expression(writer, size - 1, level, own);
    put(writer, brackets ? ")" : "");
}

static void put_expression(Writer *writer, int size, int level, Above above)
{
    const int callee = pick(writer, CALLEES);

    switch (size > 0 ? pick(writer, 6) : 0) {
    case 1:
    case 2:
        put_run(writer, size, level, above, pick(writer, 2) ? ABOVE_AND : ABOVE_OR);
        break;
    case 3:
        writer->expected.n_calls += !(writer->called >> callee & 1);
        writer->called |= 1U << callee;
        g_string_append_printf(writer->text, "g%d", callee);
        put(writer, " (");
        put_expression(writer, size - 1, level, ABOVE_NONE);
        put(writer, ",");
        put_expression(writer, size - 1, level, ABOVE_NONE);
        put(writer, ")");
        break;
    case 4:
        count_structure(writer, level);
        put(writer, "( c ? (");
        put_expression(writer, size - 1, level + 1, above);
        put(writer, ") : (");
        put_expression(writer, size - 1, level + 1, above);
        put(writer, ") )");
        break;
    default:
        put(writer, pick(writer, 2) ? "x" : "p [ 1 ] == 2");
        break;
    }
}

static void put_condition(Writer *writer, const char *before, int level)
{
    put(writer, before);
    put_expression(writer, 3, level, ABOVE_NONE);
    put(writer, ")");
}

static void put_statement(Writer *writer, int size, int level, gboolean before_else);

static void put_if(Writer *writer, int size, int level, gboolean before_else)
{
    const gboolean has_else = before_else || pick(writer, 2);

    count_structure(writer, level);
    put_condition(writer, "if (", level);
    put_statement(writer, size - 1, level + 1, TRUE);
    while (pick(writer, 3) == 0) {
        writer->expected.cognitive++;
        put_condition(writer, "else if (", level + 1);
        put_statement(writer, size - 1, level + 1, TRUE);
    }
    if (has_else) {
        writer->expected.cognitive++;
        put(writer, "else {");
        put_statement(writer, size - 1, level + 1, FALSE);
        put(writer, "}");
    }
}

/* With `before_else`, the statement leaves no `if` that an `else` could belong to. */
static void put_statement(Writer *writer, int size, int level, gboolean before_else)
{
    static const char *const loops[] = {"while (", "for ( ; ;", "switch ("};

    switch (pick(writer, size > 0 ? 8 + writer->cpp : 3)) {
    case 0:
        put_condition(writer, "x = (", level);
        put(writer, ";");
        break;
    case 1:
        writer->expected.returns++;
        put(writer, "return");
        put_expression(writer, 2, level, ABOVE_NONE);
        put(writer, ";");
        break;
    case 2:
        writer->expected.gotos++;
        writer->expected.cognitive++;
        put(writer, "goto out ;");
        break;
    case 3:
        put(writer, "{");
        put_statement(writer, size - 1, level, FALSE);
        put_statement(writer, size - 1, level, FALSE);
        put(writer, "}");
        break;
    case 4:
        count_structure(writer, level);
        put_condition(writer, loops[pick(writer, 3)], level + 1);
        put_statement(writer, size - 1, level + 1, before_else);
        break;
    case 5:
        count_structure(writer, level);
        put(writer, "do");
        put_statement(writer, size - 1, level + 1, FALSE);
        put_condition(writer, "while (", level + 1);
        put(writer, ";");
        break;
    case 8:
        count_structure(writer, level);
        writer->expected.nesting = MAX(writer->expected.nesting, level + 2);
        put(writer, "try { } catch ( E & e ) { x = [ & ] ( T && t ) {");
        put_statement(writer, size - 1, level + 2, FALSE);
        put(writer, "} ; }");
        break;
    default:
        put_if(writer, size, level, before_else);
        break;
    }
}

static void check_seed(guint32 seed, gboolean adorned)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(NULL);
    Writer writer = {.random = random, .text = text, .cpp = seed % 2 == 1, .adorned = adorned};

    put(&writer, "int f ( int a");
    for (writer.expected.parameters = 1; pick(&writer, 2); writer.expected.parameters++)
        put(&writer, writer.cpp ? ", M < A , B > m = { 1 , 2 }" : ", int ( * p ) ( int , int )");
    put(&writer, ") {");
    put_statement(&writer, 4, 0, FALSE);
    put_statement(&writer, 4, 0, FALSE);
    put(&writer, "}");

    g_autoptr(Scan) scan = scan_new(text->str, text->len, writer.cpp ? LANGUAGE_CPP : LANGUAGE_C);
    g_assert_cmpuint(scan->functions->len, ==, 1);
    const Function *found = scan_function(scan, 0);
    if (found->cognitive != writer.expected.cognitive)
        g_test_message("%s", text->str);
    g_assert_cmpint(found->cognitive, ==, writer.expected.cognitive);
    g_assert_cmpint(found->nesting, ==, writer.expected.nesting);
    g_assert_cmpint(found->parameters, ==, writer.expected.parameters);
    g_assert_cmpint(found->returns, ==, writer.expected.returns);
    g_assert_cmpint(found->gotos, ==, writer.expected.gotos);
    g_assert_cmpuint(found->n_calls, ==, writer.expected.n_calls);
}

static void test_figures_are_as_generated(gconstpointer adorned)
{
    for (guint32 seed = 0; seed < SEEDS; seed++)
        check_seed(seed, GPOINTER_TO_INT(adorned));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/generated-figures/plain", GINT_TO_POINTER(FALSE),
                         test_figures_are_as_generated);
    g_test_add_data_func("/generated-figures/with-comments-and-layout", GINT_TO_POINTER(TRUE),
                         test_figures_are_as_generated);
    return g_test_run();
}
