/* Adds nodes and edges to the graph that is being read. */
#include "whitebox/lowering.h"

Node *node_new(NodeKind kind)
{
    const Node node = {
        .id = -1, .kind = kind, .out = g_ptr_array_new(), .in = g_ptr_array_new(), .box = -1};

    return g_memdup2(&node, sizeof node);
}

Edge *add_edge(const Lowering *lowering, Node *from, Node *to, EdgeKind kind)
{
    static const char *const labels[EDGE_STOP + 1] = {
        [EDGE_TRUE] = "T", [EDGE_FALSE] = "F", [EDGE_DEFAULT] = "default"};
    GPtrArray *edges = lowering->routine->edges;
    const Edge model = {.id = (int)edges->len,
                        .kind = kind,
                        .from = from,
                        .to = to,
                        .label = labels[kind],
                        .arrow = -1};
    Edge *edge = g_memdup2(&model, sizeof model);

    g_ptr_array_add(edges, edge);
    g_ptr_array_add(from->out, edge);
    g_ptr_array_add(to->in, edge);
    return edge;
}

void jump_to(Lowering *lowering, Node *target)
{
    if (lowering->current)
        add_edge(lowering, lowering->current, target, EDGE_NEXT);
    lowering->current = NULL;
}

Node *place_node(Lowering *lowering, Node *node)
{
    jump_to(lowering, node);
    node->id = (int)lowering->routine->nodes->len;
    g_ptr_array_add(lowering->routine->nodes, node);
    return lowering->current = node;
}

char *macro_name(const Unit *unit, Stretch stretch)
{
    const Stretch *macro = unit_macro(unit, stretch);

    return macro ? unit_text(unit, (Stretch){macro->start, macro->start + 1}) : NULL;
}

/* What an #include brings into the function has no text here. */
Node *add_node(Lowering *lowering, NodeKind kind, const Expr *expr, Stretch stretch)
{
    const Unit *unit = lowering->unit;
    const int before = lowering->current && lowering->current->line
                           ? lowering->current->line
                           : lowering->routine->function->line;
    Node *node = node_new(kind);

    node->expr = expr;
    node->stretch = stretch;
    node->macro = macro_name(unit, stretch);
    node->text = stretch.end ? unit_text(unit, stretch) : "…";
    node->line = stretch.end ? unit_line(unit, stretch.start) : before;
    node->last_line = stretch.end ? MAX(unit_line(unit, stretch.end - 1), node->line) : before;
    return place_node(lowering, node);
}

Fork *add_fork(const Lowering *lowering, ForkKind kind, Stretch stretch)
{
    const Fork model = {
        .kind = kind,
        .line = MAX(unit_line(lowering->unit, stretch.start), lowering->routine->function->line),
        .text = unit_text(lowering->unit, stretch),
        .macro = macro_name(lowering->unit, stretch),
        .conditions = g_ptr_array_new()};
    Fork *fork = g_memdup2(&model, sizeof model);

    g_ptr_array_add(lowering->routine->forks, fork);
    return fork;
}

void count_branch(Lowering *lowering, Stretch stretch)
{
    if (!unit_macro(lowering->unit, stretch))
        lowering->written++;
}
