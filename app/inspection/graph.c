#include "inspection/graph.h"

#include <string.h>

static void node_free(gpointer data)
{
    Node *node = data;

    g_ptr_array_unref(node->parents);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static int compare_nodes(gconstpointer a, gconstpointer b)
{
    const Node *one = *(Node *const *)a;
    const Node *other = *(Node *const *)b;

    if (one->depth != other->depth)
        return one->depth < other->depth ? -1 : 1;
    return strcmp(one->entry->id, other->entry->id);
}

static void link_nodes(Graph *graph, const GPtrArray *entries)
{
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (g_hash_table_contains(graph->by_id, entry->id))
            continue;
        Node *node = g_new(Node, 1);
        *node = (Node){.entry = entry,
                       .parents = g_ptr_array_sized_new(1),
                       .children = g_ptr_array_sized_new(1),
                       .depth = G_MAXUINT,
                       .unplaced_parents = json_array_size(entry->says.parents)};
        g_ptr_array_add(graph->nodes, node);
        g_hash_table_insert(graph->by_id, entry->id, node);
    }
    for (guint i = 0; i < graph->nodes->len; i++) {
        Node *node = graph_node(graph, i);
        for (guint k = 0; k < node->unplaced_parents; k++) {
            const json_t *id = json_array_get(node->entry->says.parents, k);
            Node *parent = g_hash_table_lookup(graph->by_id, json_string_value(id));
            if (parent) {
                g_ptr_array_add(node->parents, parent);
                g_ptr_array_add(parent->children, node);
            }
        }
    }
}

static void order_nodes(Graph *graph)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new();

    for (guint i = 0; i < graph->nodes->len; i++) {
        Node *node = graph_node(graph, i);
        if (node->unplaced_parents == 0) {
            node->depth = 0;
            g_ptr_array_add(placed, node);
        }
    }
    /* Breadth first, so the parent that is placed last is the deepest. */
    for (guint i = 0; i < placed->len; i++) {
        const Node *node = placed->pdata[i];
        for (guint k = 0; k < node->children->len; k++) {
            Node *child = node->children->pdata[k];
            if (--child->unplaced_parents == 0) {
                child->depth = node->depth + 1;
                g_ptr_array_add(placed, child);
            }
        }
    }
    g_ptr_array_sort(graph->nodes, compare_nodes);
    for (guint i = 0; i < graph->nodes->len; i++)
        graph_node(graph, i)->index = i;
    graph->placed = placed->len;
}

static Graph *build(const GPtrArray *entries, gboolean whole)
{
    Graph *graph = g_new0(Graph, 1);

    graph->nodes = g_ptr_array_new_full(entries->len, node_free);
    graph->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    link_nodes(graph, entries);
    for (guint i = 0; !whole && i < graph->nodes->len; i++)
        graph_node(graph, i)->unplaced_parents = graph_node(graph, i)->parents->len;
    order_nodes(graph);
    return graph;
}

Graph *graph_new(const GPtrArray *entries)
{
    return build(entries, TRUE);
}

Graph *graph_of_part(const GPtrArray *entries)
{
    return build(entries, FALSE);
}

void graph_free(Graph *graph)
{
    g_hash_table_unref(graph->by_id);
    g_ptr_array_unref(graph->nodes);
    g_free(graph);
}

NodeSet *graph_no_nodes(const Graph *graph)
{
    return g_new0(NodeSet, graph->nodes->len + 1);
}

static void add_parents(const Node *node, NodeSet *set)
{
    for (guint i = 0; i < node->parents->len; i++)
        set[((const Node *)node->parents->pdata[i])->index] = TRUE;
}

void graph_close(const Graph *graph, NodeSet *set)
{
    for (guint i = graph->placed; i-- > 0;) {
        if (set[i])
            add_parents(graph_node(graph, i), set);
    }
}

NodeSet *graph_ancestors(const Graph *graph, const Node *node)
{
    NodeSet *set = graph_no_nodes(graph);

    add_parents(node, set);
    graph_close(graph, set);
    return set;
}

NodeSet *graph_up_to(const Graph *graph, const json_t *ids)
{
    NodeSet *set = graph_no_nodes(graph);

    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        const Node *node = id ? g_hash_table_lookup(graph->by_id, id) : NULL;
        if (node)
            set[node->index] = TRUE;
    }
    graph_close(graph, set);
    return set;
}

json_t *graph_heads(const Graph *graph, const NodeSet *set)
{
    g_autofree NodeSet *followed = graph_no_nodes(graph);
    json_t *heads = json_array();

    for (guint i = 0; i < graph->placed; i++) {
        if (!set || set[i])
            add_parents(graph_node(graph, i), followed);
    }
    for (guint i = 0; i < graph->placed; i++) {
        if ((!set || set[i]) && !followed[i])
            json_array_append_new(heads, json_string(graph_node(graph, i)->entry->id));
    }
    return heads;
}

json_t *graph_next_parents(const Graph *graph)
{
    g_autofree NodeSet *set = graph_no_nodes(graph);

    for (guint i = 0; i < graph->placed; i++)
        set[i] = !entry_lacks_proof(graph_node(graph, i)->entry);
    graph_close(graph, set);
    return graph_heads(graph, set);
}
