/* One function as a flow graph, with a node for each statement and each condition. People are
 * shown a smaller graph of the same shape, in which a run of statements is one box. */
#pragma once

#include "metrics/scan.h"
#include "whitebox/expr.h"

#include <jansson.h>

typedef enum {
    NODE_ENTRY,
    NODE_EXIT,
    NODE_JOIN, /* a place to jump to */
    NODE_STATEMENT,
    NODE_DECLARATION, /* of `variable`, which then has no value unless there is an expression */
    NODE_RETURN,
    NODE_CONDITION, /* its first edge is the true one, and its second the false */
    NODE_SWITCH,
} NodeKind;

typedef enum { EDGE_NEXT, EDGE_TRUE, EDGE_FALSE, EDGE_CASE, EDGE_DEFAULT, EDGE_STOP } EdgeKind;

typedef struct Fork Fork;

typedef struct {
    int id; /* in the order of the text */
    NodeKind kind;
    const Expr *expr; /* or NULL */
    Variable *variable;
    const char *text; /* NULL if it is not shown */
    int line;
    int last_line;
    const char *macro; /* that it comes from, or NULL */
    Fork *fork;        /* of a condition or a switch */
    GPtrArray *out;    /* Edge */
    GPtrArray *in;
    gboolean reached;
    Stretch stretch;       /* of its expression's text */
    const char *statement; /* of a join: the written one that starts here, or NULL */
    gboolean in_block;     /* so that another could be put before it */
    int box;               /* the one that shows it, or -1 */
} Node;

typedef struct {
    int id;
    EdgeKind kind;
    Node *from;
    Node *to;
    const Expr *low; /* the values of a case; NULL for the label of a computed goto */
    const Expr *high;
    const char *label;
    gboolean never; /* its condition is a constant */
    int arrow;      /* the one that shows it, or -1 */
} Edge;

typedef enum { FORK_IF, FORK_LOOP, FORK_CHOICE, FORK_SWITCH, FORK_VALUE } ForkKind;

/* A decision, or the `&&` and `||` of a value. */
struct Fork {
    ForkKind kind;
    int line;
    const char *text;
    const char *macro;
    const Expr *whole;     /* `&&`, `||` and `!` over EXPR_CONDITION and constants */
    GPtrArray *conditions; /* Node */
    const Node *yes;       /* where it leads when it is true */
    const Node *no;
};

typedef struct Loop Loop;
struct Loop {
    int line;
    const char *text;
    const Node *enter; /* its nodes are those from this one until `after` */
    const Node *round; /* passed as each round starts */
    const Node *after;
    const Loop *outer;
};

typedef struct {
    const Function *function; /* as the scanner sees it */
    Type result;
    Node *entry;
    Node *exit;
    GPtrArray *nodes;
    GPtrArray *edges;
    GPtrArray *variables; /* the parameters first */
    GPtrArray *forks;
    GPtrArray *loops;
    char *gap;          /* why the graph may lack something; NULL if it is complete */
    gboolean left_out;  /* an #if leaves out some of its decisions */
    int macro_branches; /* how many more branches macros give it than are written */

    /* Set by routine_outline(). */
    GPtrArray *boxes;  /* for each, a GPtrArray of Node */
    GPtrArray *arrows; /* the Edge that each starts with */
} Routine;

static inline const Edge *node_edge(const Node *node, guint index)
{
    return node->out->pdata[index];
}

static inline const Node *routine_node(const Routine *routine, guint index)
{
    return routine->nodes->pdata[index];
}

/* outline.c */

/* Finds what can be reached, and makes the boxes and arrows. */
void routine_outline(Routine *routine);

/* E - N + 2. */
int routine_complexity(const Routine *routine);

/* The first node that is shown, from this one on. */
const Node *node_shown(const Node *node);

json_t *routine_describe(const Routine *routine);

/* Adds "edges", "lines" and "route" to a row, for a path of Edge. */
void routine_describe_path(const GPtrArray *path, json_t *row);
