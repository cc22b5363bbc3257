/* Looks for a path that does something, and for inputs that take it. */
#pragma once

#include "whitebox/machine.h"

typedef struct {
    const Node *node;
    const Edge *edge; /* by which to leave it; NULL is any */
} Waypoint;

typedef gboolean PathJudge(const GPtrArray *path, gpointer data);

typedef struct {
    const Waypoint *route; /* to be passed in order */
    int length;
    GHashTable *barred;  /* Nodes that, but as the next waypoint, start the route afresh; or NULL */
    const Loop *leaving; /* the route counts only once the path has then left this; or NULL */
    gboolean stops;      /* the path ends on coming to the last waypoint */
    gboolean hasty;      /* one short try is enough */

    /* At the last waypoint, `op` must hold between the operands of the comparison `watched`; or
     * else between the `bound` and the parameter or, with none, what the node gives. */
    Operator op;
    const Expr *watched;
    const Variable *parameter;
    const Expr *bound;

    PathJudge *accepts; /* or NULL */
    gpointer data;
} Goal;

typedef struct {
    Feasibility feasibility;
    GPtrArray *path;  /* Edge; NULL if none was found */
    json_t *row;      /* "feasible", "reason", "condition", and the path and its inputs */
    int furthest;     /* the most waypoints that were passed */
    gboolean stalled; /* and it tried to pass more */
} Witness;

Witness search_for(Machine *machine, const Goal *goal);

/* Whether the goal is out of reach even from its first waypoint, whatever went before. */
gboolean search_rules_out(Machine *machine, const Goal *goal);

/* The second, and then if need be the first. */
Witness find_or_rule_out(Machine *machine, const Goal *goal);

/* witness.c */
Witness witness_new(Feasibility feasibility, const char *reason);

/* Of the path that the machine has run. */
Witness witness_of_run(Machine *machine, const GPtrArray *path, Feasibility feasibility,
                       const char *reason);
Witness witness_of_path(Machine *machine, const GPtrArray *path);

/* Adds the witness's row to `rows`, after the fields of `start`, which it takes. */
void witness_add(json_t *rows, json_t *start, Witness witness);

/* For each node, the fewest edges from it to `target`, or G_MAXINT. With `freely`, they may be
 * edges that are never taken. */
int *distances_to(const Routine *routine, const Node *target, gboolean freely);

/* From the entry to the exit, given the distances to that; or NULL. */
GPtrArray *shortest_path_through(const Routine *routine, const Edge *edge, const int *to_exit,
                                 gboolean freely);

#define OUT_OF_TIME "the time for solving ran out"
