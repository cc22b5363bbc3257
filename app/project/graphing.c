/* Has Graphviz lay a graph out, in a process that can be stopped. */
#include "inspection/error.h"
#include "inspection/row.h"
#include "project/explaining.h"

#include <unistd.h>

static constexpr int PATIENCE = 20;
static constexpr int MOST_DRAWN_COMPLEXITY = 400;

static char *run_dot(const json_t *answer, gboolean svg, GCancellable *cancellable, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (row_number(answer, "complexity") > MOST_DRAWN_COMPLEXITY) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_INVALID,
                    "Its complexity is %d, and Fagan draws graphs only up to %d. Export it in the "
                    "dot format.",
                    row_number(answer, "complexity"), MOST_DRAWN_COMPLEXITY);
        return NULL;
    }
    g_autofree char *text = svg ? dot_of_graph(answer) : dot_of_shapes(answer);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    const Program program = {.arguments =
                                 (const char *const[]){"dot", svg ? "-Tsvg" : "-Tplain", NULL},
                             .input = program_input_new(bytes),
                             .seconds = PATIENCE,
                             .cancellable = cancellable};
    char *output = program_run(&program, &failure);
    close(program.input);
    if (!output && !g_cancellable_set_error_if_cancelled(cancellable, error))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "Graphviz could not draw the graph. %s.", failure->message);
    return output;
}

char *graph_draw(const json_t *answer, gboolean svg, GError **error)
{
    return svg ? run_dot(answer, TRUE, NULL, error) : dot_of_graph(answer);
}

Layout *graph_lay_out(const json_t *answer, GCancellable *cancellable, GError **error)
{
    g_autofree char *plain = run_dot(answer, FALSE, cancellable, error);

    return plain ? layout_read(answer, plain) : NULL;
}
