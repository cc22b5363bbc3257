/* A journal's entries, linked by their parents like commits, in an order that no clock affects. */
#pragma once

#include "inspection/entry.h"

typedef struct {
    Entry *entry;       /* borrowed */
    GPtrArray *parents; /* Node: those that are there */
    GPtrArray *children;
    guint index; /* in the order */
    guint depth;
    guint unplaced_parents; /* private */
} Node;

typedef struct {
    GPtrArray *nodes; /* one for each distinct entry, by depth and then id */
    guint placed;     /* the nodes from here on have a missing ancestor */
    GHashTable *by_id;
} Graph;

/* A set of nodes: a flag for each index. */
typedef guint8 NodeSet;

Graph *graph_new(const GPtrArray *entries);

/* For a part of a journal: a parent that is missing is passed over, and so all are placed. */
Graph *graph_of_part(const GPtrArray *entries);
void graph_free(Graph *graph);

static inline Node *graph_node(const Graph *graph, guint index)
{
    return graph->nodes->pdata[index];
}

NodeSet *graph_no_nodes(const Graph *graph);

/* Adds the ancestors of all that are in the set. */
void graph_close(const Graph *graph, NodeSet *set);

NodeSet *graph_ancestors(const Graph *graph, const Node *node);

/* The nodes that have these ids, if they are there, and their ancestors. */
NodeSet *graph_up_to(const Graph *graph, const json_t *ids);

/* The ids of those in the set that no other in it follows. NULL is the set of all that are placed.
 */
json_t *graph_heads(const Graph *graph, const NodeSet *set);

/* What a new entry follows: all but those that lack proof. Such an entry may be accepted later, and
 * must not then change what a phase change has sealed. */
json_t *graph_next_parents(const Graph *graph);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)
