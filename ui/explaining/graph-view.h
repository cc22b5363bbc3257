/* A flow graph that can be dragged, scrolled and zoomed.
 *
 * Signals:
 *   picked  (node) one was clicked, or reached with an arrow key */
#pragma once

#include "report/dot.h"

#include <gtk/gtk.h>

#define FAGAN_TYPE_GRAPH_VIEW (fagan_graph_view_get_type())
G_DECLARE_FINAL_TYPE(FaganGraphView, fagan_graph_view, FAGAN, GRAPH_VIEW, GtkDrawingArea)

/* It keeps both, and shows any counts as heat. With no layout, it shows nothing. */
void fagan_graph_view_show(FaganGraphView *self, json_t *answer, Layout *layout);

/* Lights a list of edges, which may be NULL. */
void fagan_graph_view_light(FaganGraphView *self, const json_t *edges);

/* Marks a node, or with -1 none, and brings it into sight. */
void fagan_graph_view_mark(FaganGraphView *self, int node);

/* The same for the first node of that line, unless the marked one is of it. */
void fagan_graph_view_mark_line(FaganGraphView *self, int line);

/* By a factor; 0 shows the whole. */
void fagan_graph_view_zoom(FaganGraphView *self, double factor);
