/* How often each part of a flow graph ran. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A copy of a graph's answer, whose nodes and edges have a "count" where the function's test
 * results tell one. */
json_t *graph_with_counts(json_t *answer, const json_t *results);

/* -1 if the node, the edge or the line has none. */
gint64 count_of(const json_t *row);

/* The highest of a list's. */
gint64 count_most(const json_t *rows);

/* From 0 to 1, on a logarithmic scale. */
double count_heat(gint64 count, gint64 most);

/* At most four characters: "999", "1.2k", "34M". */
char *count_abridge(gint64 count);
