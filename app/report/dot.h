/* A flow graph to Graphviz and back. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A box's text is in a font of one width. These are its size and its spacing, in pixels. */
constexpr double GRAPH_FONT = 12;
constexpr double GRAPH_LETTER = 7.3;
constexpr double GRAPH_LINE = 16;

typedef struct {
    double x;
    double y;
} Point;

typedef struct {
    Point centre;
    Point size;
    char *text; /* with its line's number, and cut to fit */
} GraphBox;

typedef struct {
    GArray *points; /* Point: a start, and three for each Bézier curve */
    Point label;
} GraphArrow;

/* In pixels from the top left. The boxes and arrows are in the order of the nodes and edges. */
typedef struct {
    Point size;
    GArray *boxes;
    GArray *arrows;
} Layout;

char *dot_of_graph(const json_t *answer);

/* The same with sizes in place of texts, so that no font is loaded. */
char *dot_of_shapes(const json_t *answer);

/* Reads what `dot -Tplain` makes of the shapes. */
Layout *layout_read(const json_t *answer, const char *plain);
Layout *layout_ref(Layout *layout);
void layout_unref(Layout *layout);

/* An edge's label, cut to fit. */
char *arrow_text(const json_t *edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_unref)
