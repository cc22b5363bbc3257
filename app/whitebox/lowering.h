/* Turns libclang's tree of one function into a Routine. */
#pragma once

#include "whitebox/routine.h"
#include "whitebox/unit.h"

typedef enum {
    TO_DRAW,
    TO_SOLVE, /* also finds where fields lie */
    TO_PROBE, /* and each statement; a macro is one condition, and `a && b` always a decision */
} Purpose;

Routine *routine_read(const Unit *unit, const Function *function, CXCursor cursor, Purpose purpose);

/* The rest is shared by the files that do this. */

typedef struct {
    const Unit *unit;
    Routine *routine;
    Purpose purpose;
    gboolean in_block; /* the next statement is directly in a written block */
    int values;        /* how many statement expressions are open */
    guint stated;      /* where the last statement that was noted starts */
    Node *current;     /* that the next node follows; NULL after a jump */
    Node *breaks;      /* where `break` leads */
    Node *continues;
    Node *chooser; /* the innermost switch */
    const Loop *loop;
    GHashTable *labels;   /* a key -> Node */
    GPtrArray *addressed; /* the keys of labels whose address is taken */
    GPtrArray *computed;  /* Node, of each computed goto */
    GArray *declarations; /* CXCursor, of each variable */
    GHashTable *mentions; /* the offsets at which the tree names a variable */
    GHashTable *enums;    /* the name of a type -> its enumerators */
    int written;          /* branches and jumps that are not from a macro */
} Lowering;

/* building.c */

/* A node that is in the graph only once it is placed. */
Node *node_new(NodeKind kind);

/* Makes it follow the current node, and be the current one. */
Node *place_node(Lowering *lowering, Node *node);

/* The same for a new node that shows a stretch of the text. */
Node *add_node(Lowering *lowering, NodeKind kind, const Expr *expr, Stretch stretch);
Edge *add_edge(const Lowering *lowering, Node *from, Node *to, EdgeKind kind);
void jump_to(Lowering *lowering, Node *target);
Fork *add_fork(const Lowering *lowering, ForkKind kind, Stretch stretch);

/* Of the macro whose use holds all of the stretch, or NULL. */
char *macro_name(const Unit *unit, Stretch stretch);

/* Counts a branch whose keyword or operator is in the stretch. */
void count_branch(Lowering *lowering, Stretch stretch);

/* types.c */
Type read_type(const Lowering *lowering, CXType type);
Variable *read_variable(const Lowering *lowering, CXCursor declaration);
Variable *add_temporary(const Lowering *lowering, CXCursor cursor);
gboolean never_returns(CXCursor call, CXCursor callee);

/* expressions.c: the control flow in it becomes nodes, and the rest is returned. */
const Expr *read_expr(Lowering *lowering, CXCursor cursor);

/* Without brackets, implicit casts and hints to the optimiser. */
CXCursor cursor_bare(CXCursor cursor);

/* conditions.c */

/* Leads to `yes` or `no`. A constant is no decision if a macro made the `keyword`. */
void read_decision(Lowering *lowering, ForkKind kind, Stretch keyword, CXCursor cursor, Node *yes,
                   Node *no);
const Expr *read_logical(Lowering *lowering, CXCursor cursor, const GArray *operands);
const Expr *read_choice(Lowering *lowering, CXCursor cursor, const GArray *operands);

/* statements.c */
void read_statement(Lowering *lowering, CXCursor cursor);

/* The same for what is only a part of one, such as the step of a `for`. */
void read_clause(Lowering *lowering, CXCursor cursor);
const Expr *read_statement_value(Lowering *lowering, CXCursor cursor, CXCursor block);
void note_addressed_label(Lowering *lowering, CXCursor reference);
void link_computed_gotos(const Lowering *lowering);

/* Gives a temporary a value. With a null cursor, the node is not shown. */
void add_assignment(Lowering *lowering, Variable *temporary, const Expr *value, CXCursor cursor);

static inline Expr *expr_variable(Variable *variable)
{
    return expr_new((Expr){.kind = EXPR_VARIABLE, .type = variable->type, .variable = variable});
}
