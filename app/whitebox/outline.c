/* The graph that people see. */
#include "whitebox/routine.h"

static constexpr int MOST_ROUTE_STEPS = 40;

const Node *node_shown(const Node *node)
{
    while (!node->text)
        node = node_edge(node, 0)->to;
    return node;
}

static void mark_reached(const Routine *routine)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    g_ptr_array_add(waiting, routine->entry);
    routine->entry->reached = routine->exit->reached = TRUE;
    while (waiting->len > 0) {
        const Node *node = g_ptr_array_steal_index(waiting, waiting->len - 1);
        for (guint i = 0; i < node->out->len; i++) {
            Node *next = node_edge(node, i)->to;
            if (!next->reached)
                g_ptr_array_add(waiting, next);
            next->reached = TRUE;
        }
    }
}

static gboolean is_plain(const Node *node)
{
    return node->kind == NODE_STATEMENT || node->kind == NODE_DECLARATION ||
           node->kind == NODE_RETURN;
}

static gboolean is_shown(const Node *node)
{
    return node->reached && node->text;
}

/* For each node, how many arrows would lead to it. */
static int *count_arrivals(const Routine *routine)
{
    int *arrivals = g_new0(int, routine->nodes->len);

    for (guint i = 0; i < routine->edges->len; i++) {
        const Edge *edge = routine->edges->pdata[i];
        if (is_shown(edge->from))
            arrivals[node_shown(edge->to)->id]++;
    }
    return arrivals;
}

static void add_box(const Routine *routine, Node *node, const int *arrivals)
{
    GPtrArray *box = g_ptr_array_new();

    for (;;) {
        node->box = (int)routine->boxes->len;
        g_ptr_array_add(box, node);
        Node *next = is_plain(node) ? (Node *)node_shown(node_edge(node, 0)->to) : NULL;
        if (!next || !is_plain(next) || next->box >= 0 || arrivals[next->id] > 1 ||
            next->line < node->line || (node->kind == NODE_STATEMENT && !node->expr))
            break;
        node = next;
    }
    g_ptr_array_add(routine->boxes, box);
    for (guint i = 0; i < node->out->len; i++) {
        ((Edge *)node->out->pdata[i])->arrow = (int)routine->arrows->len;
        g_ptr_array_add(routine->arrows, node->out->pdata[i]);
    }
}

void routine_outline(Routine *routine)
{
    mark_reached(routine);
    g_autofree int *arrivals = count_arrivals(routine);
    routine->boxes = g_ptr_array_new();
    routine->arrows = g_ptr_array_new();
    for (guint i = 0; i < routine->nodes->len; i++) {
        Node *node = routine->nodes->pdata[i];
        if (is_shown(node) && node->box < 0)
            add_box(routine, node, arrivals);
    }
}

/* A function that never ends has an exit that nothing reaches, and which does not count. */
int routine_complexity(const Routine *routine)
{
    int complexity = 1;

    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);
        if (node->reached && node->out->len > 1)
            complexity += (int)node->out->len - 1;
    }
    return complexity;
}

static int complexity_by_decisions(const Routine *routine)
{
    int complexity = routine_complexity(routine);

    for (guint i = 0; i < routine->forks->len; i++) {
        const Fork *fork = routine->forks->pdata[i];
        int conditions = 0;

        for (guint k = 0; k < fork->conditions->len; k++)
            conditions += ((const Node *)fork->conditions->pdata[k])->reached;
        if (conditions > 0)
            complexity -= conditions - (fork->kind != FORK_VALUE);
    }
    return complexity;
}

static json_t *describe_box(const GPtrArray *box)
{
    static const char *const kinds[] = {[NODE_ENTRY] = "entry",
                                        [NODE_EXIT] = "exit",
                                        [NODE_CONDITION] = "condition",
                                        [NODE_SWITCH] = "switch"};
    const Node *first = box->pdata[0];
    g_autoptr(GString) text = g_string_new(first->text);
    int last_line = first->last_line;

    for (guint i = 1; i < box->len; i++) {
        const Node *node = box->pdata[i];
        const Node *before = box->pdata[i - 1];

        if (!node->macro || node->line != before->line || !g_str_equal(node->text, before->text))
            g_string_append_printf(text, "\n%s", node->text);
        last_line = MAX(last_line, node->last_line);
    }
    return json_pack("{si ss ss si si ss*}", "id", first->box, "kind",
                     is_plain(first) ? "statements" : kinds[first->kind], "text", text->str, "line",
                     first->line, "last_line", last_line, "macro",
                     is_plain(first) ? NULL : first->macro);
}

static json_t *describe_arrow(const Edge *edge)
{
    static const char *const kinds[] = {"next", "true", "false", "case", "default", "stop"};

    return json_pack("{si si si ss ss*}", "id", edge->arrow, "from", edge->from->box, "to",
                     node_shown(edge->to)->box, "kind", kinds[edge->kind], "label", edge->label);
}

static void add_line(json_t *lines, int line)
{
    if (json_integer_value(json_array_get(lines, json_array_size(lines) - 1)) != line)
        json_array_append_new(lines, json_integer(line));
}

static json_t *describe_differences(const Routine *routine, const json_t *unreached)
{
    json_t *causes = json_array();

    if (routine->macro_branches != 0)
        json_array_append_new(
            causes, json_sprintf("macros %s %d", routine->macro_branches > 0 ? "add" : "take away",
                                 ABS(routine->macro_branches)));
    if (routine->left_out)
        json_array_append_new(causes, json_string("#if leaves some out"));
    if (json_array_size(unreached) > 0)
        json_array_append_new(causes, json_string("some code cannot be reached"));
    if (routine->gap)
        json_array_append_new(causes, json_string("the graph is incomplete"));
    return causes;
}

json_t *routine_describe(const Routine *routine)
{
    const Function *function = routine->function;
    const int complexity = routine_complexity(routine);
    json_t *nodes = json_array();
    json_t *edges = json_array();
    json_t *unreached = json_array();

    for (guint i = 0; i < routine->boxes->len; i++)
        json_array_append_new(nodes, describe_box(routine->boxes->pdata[i]));
    for (guint i = 0; i < routine->arrows->len; i++)
        json_array_append_new(edges, describe_arrow(routine->arrows->pdata[i]));
    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);
        if (!node->reached && node->text && node->expr && (!node->macro || node->fork))
            add_line(unreached, node->line);
    }
    return json_pack("{ss si sb ss? si si si so so so so}", "function", function->name, "line",
                     function->line, "complete", !routine->gap, "incomplete_because", routine->gap,
                     "complexity", complexity, "complexity_by_decisions",
                     complexity_by_decisions(routine), "complexity_as_written",
                     function->complexity, "differs_because",
                     complexity == function->complexity ? json_array()
                                                        : describe_differences(routine, unreached),
                     "unreached_lines", unreached, "nodes", nodes, "edges", edges);
}

void routine_describe_path(const GPtrArray *path, json_t *row)
{
    json_t *edges = json_array();
    json_t *lines = json_array();
    g_autoptr(GString) route = g_string_new(NULL);
    int steps = 0;

    for (guint i = 0; i < path->len; i++) {
        const Edge *edge = path->pdata[i];

        for (int line = edge->from->line; edge->from->text && line <= edge->from->last_line; line++)
            add_line(lines, line);
        if (edge->kind == EDGE_STOP)
            json_object_set_new(row, "stops", json_true());
        if (edge->arrow >= 0)
            json_array_append_new(edges, json_integer(edge->arrow));
        if (edge->label && ++steps <= MOST_ROUTE_STEPS)
            g_string_append_printf(route, "%s%d%s%s", route->len ? " " : "", edge->from->line,
                                   edge->from->kind == NODE_SWITCH ? ":" : "", edge->label);
    }
    if (path->len > 0 && ((const Edge *)path->pdata[path->len - 1])->to->text)
        add_line(lines, ((const Edge *)path->pdata[path->len - 1])->to->line);
    g_string_append(route, steps > MOST_ROUTE_STEPS ? " …" : "");
    json_object_update_new(
        row, json_pack("{ss so so}", "route", route->str, "lines", lines, "edges", edges));
}
