/* What is said of a path. */
#include "whitebox/search.h"

Witness witness_new(Feasibility feasibility, const char *reason)
{
    json_t *feasible = feasibility == UNKNOWN ? json_null() : json_boolean(feasibility == FEASIBLE);

    return (Witness){.feasibility = feasibility,
                     .row = json_pack("{so ss*}", "feasible", feasible, "reason",
                                      feasibility == UNKNOWN ? reason : NULL)};
}

Witness witness_of_run(Machine *machine, const GPtrArray *path, Feasibility feasibility,
                       const char *reason)
{
    if (feasibility == FEASIBLE && machine->now.doubt) {
        feasibility = UNKNOWN;
        reason = machine->now.doubt;
    }
    Witness witness = witness_new(feasibility, reason);
    g_autofree char *condition = machine_describe_condition(machine);
    json_object_set_new(witness.row, "condition", json_string(condition));
    if (feasibility == FEASIBLE)
        machine_describe_inputs(machine, witness.row);
    routine_describe_path(path, witness.row);
    witness.path = g_ptr_array_copy((GPtrArray *)path, NULL, NULL);
    return witness;
}

static Witness witness_unsolved(const GPtrArray *path, const char *reason)
{
    Witness witness = witness_new(UNKNOWN, reason);

    routine_describe_path(path, witness.row);
    return witness;
}

Witness witness_of_path(Machine *machine, const GPtrArray *path)
{
    const char *reason = NULL;

    if (machine->routine->gap || g_get_monotonic_time() > machine->deadline)
        return witness_unsolved(path,
                                machine->routine->gap ? "the graph is incomplete" : OUT_OF_TIME);
    machine_start(machine, FALSE);
    for (guint i = 0; i < path->len; i++) {
        const Edge *edge = path->pdata[i];

        machine_run(machine, edge->from, TRUE);
        if (machine_take(machine, edge))
            continue;
        Witness witness = witness_of_run(machine, path, INFEASIBLE, NULL);
        json_object_set_new(witness.row, "condition",
                            json_sprintf("never: “%s” on line %d cannot go that way here",
                                         edge->from->text, edge->from->line));
        return witness;
    }
    const Feasibility feasibility = machine_check(machine, &reason);
    return witness_of_run(machine, path, feasibility, reason);
}

void witness_add(json_t *rows, json_t *start, Witness witness)
{
    json_object_update(start, witness.row);
    json_array_append_new(rows, start);
}

int *distances_to(const Routine *routine, const Node *target, gboolean freely)
{
    int *distances = g_new(int, routine->nodes->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    for (guint i = 0; i < routine->nodes->len; i++)
        distances[i] = G_MAXINT;
    distances[target->id] = 0;
    g_ptr_array_add(queue, (gpointer)target);
    for (guint next = 0; next < queue->len; next++) {
        const Node *node = queue->pdata[next];

        for (guint i = 0; i < node->in->len; i++) {
            const Edge *edge = node->in->pdata[i];
            if ((freely || !edge->never) && distances[edge->from->id] == G_MAXINT) {
                distances[edge->from->id] = distances[node->id] + 1;
                g_ptr_array_add(queue, edge->from);
            }
        }
    }
    return distances;
}

/* FALSE if there is no way. */
static gboolean go_straight(GPtrArray *path, const Node *from, const int *distances,
                            gboolean freely)
{
    if (distances[from->id] == G_MAXINT)
        return FALSE;
    while (distances[from->id] > 0) {
        guint next = 0;

        while (distances[node_edge(from, next)->to->id] >= distances[from->id] ||
               (node_edge(from, next)->never && !freely))
            next++;
        g_ptr_array_add(path, from->out->pdata[next]);
        from = node_edge(from, next)->to;
    }
    return TRUE;
}

GPtrArray *shortest_path_through(const Routine *routine, const Edge *edge, const int *to_exit,
                                 gboolean freely)
{
    g_autofree int *to_edge = distances_to(routine, edge->from, freely);
    g_autoptr(GPtrArray) path = g_ptr_array_new();

    if (!go_straight(path, routine->entry, to_edge, freely))
        return NULL;
    g_ptr_array_add(path, (gpointer)edge);
    return go_straight(path, edge->to, to_exit, freely) ? g_steal_pointer(&path) : NULL;
}
