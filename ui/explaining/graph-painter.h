/* Paints a flow graph. A false edge is dashed, and what is lit is also thicker. */
#pragma once

#include "report/dot.h"

#include <gtk/gtk.h>

typedef struct {
    json_t *answer;
    Layout *layout;
    gboolean *lit_nodes;
    gboolean *lit_edges;
    gboolean has_path;
    int current; /* a node, or -1 */
} Picture;

/* Only what lies in the clip, in the widget's colours. */
void picture_paint(const Picture *picture, GtkWidget *widget, cairo_t *cairo);
