/* Runs a Routine along one path with unknown inputs, and keeps what they must satisfy.
 *
 * It errs in two known ways, and says so. A value that it cannot follow is free and has a *doubt*,
 * so a path that rests on one is not called feasible. And it makes *provisos*, such as that no sum
 * overflows and no call changes a field, so a path that needs one broken is not called infeasible.
 */
#pragma once

#include "whitebox/routine.h"

#include <z3.h>

typedef struct Object Object;

typedef struct {
    Object *object;
    Z3_ast index;  /* bytes, in 64 bits; or NULL for none */
    gint64 offset; /* and bits */
} Address;

typedef struct {
    Z3_ast bits; /* of an integer */
    Z3_ast null; /* of a pointer: whether it is null */
    Address address;
    const Expr *shown; /* in terms of the inputs */
    const char *doubt;
} Value;

/* Where an lvalue is. */
typedef struct {
    Address address;
    Type type; /* a bit-field has its own width */
    const Expr *shown;
    const char *field;
    const char *doubt;
} Spot;

typedef struct {
    const Expr *name;
    Type type;
    Z3_ast symbol;      /* for a pointer, whether it is null */
    gboolean unchanged; /* it is what a call is taken to leave as it was */
    Z3_ast used;        /* whether the path reads it; NULL if it always does */
} Input;

typedef struct {
    Z3_ast claim;
    Z3_ast literal;        /* that switches a proviso on; NULL for a condition of the path */
    const Expr *shown;     /* of a condition */
    const char *otherwise; /* of a proviso: what breaking it means */
    int line;
} Constraint;

typedef struct Disturbance Disturbance;

/* A point of a run, to go back to. */
typedef struct {
    guint constraints;
    guint inputs;
    guint trail;
    guint scopes;
    int clock;
    const Disturbance *disturbances;
    const char *doubt; /* of a condition so far */
    Value result;
} Moment;

typedef struct {
    const Routine *routine;
    Z3_context z3;
    Z3_solver solver;
    Z3_model model;
    guint satisfied; /* how many of the constraints the model is known to meet */
    guint checks;
    gint64 deadline;
    Moment now;
    GArray *constraints;
    GArray *inputs;
    GArray *trail;
    Object **variables;
    Value *parameters; /* as they were given */
    gboolean midway;   /* the run did not start at the entry, so any variable is an input */

    gboolean probing; /* so each class says how a probe would know it */

    const Node *node;    /* that is being run */
    gboolean again;      /* not for the first time */
    Value tested;        /* what its expression gave */
    const Expr *watched; /* a comparison; these are its operands */
    Value left;
    Value right;
    const Node *freeing; /* that must free something, and not NULL */
    GHashTable *cuts;    /* the comparisons of parameters that were met: their text -> Expr */
} Machine;

typedef enum { FEASIBLE, INFEASIBLE, UNKNOWN } Feasibility;

/* machine.c */
Machine *machine_new(const Routine *routine);
void machine_start(Machine *machine, gboolean midway);
Moment machine_mark(const Machine *machine);
void machine_undo(Machine *machine, Moment moment);
void machine_run(Machine *machine, const Node *node, gboolean again);

/* These are FALSE if that plainly cannot be. */
gboolean machine_take(Machine *machine, const Edge *edge);
gboolean machine_require(Machine *machine, Value condition, gboolean truth);
void machine_provide(Machine *machine, Z3_ast claim, const char *otherwise);

/* solving.c */

/* Whether inputs can meet the constraints so far, whatever the doubts. With no `reason` to set, it
 * does not tell infeasible from unknown. */
Feasibility machine_check(Machine *machine, const char **reason);

/* After a check that succeeded: adds "inputs", "given" and "returns" to a row. */
void machine_describe_inputs(Machine *machine, json_t *row);
char *machine_describe_condition(const Machine *machine);

/* evaluating.c */
Value evaluate(Machine *machine, const Expr *expr);

/* arithmetic.c */
Value value_constant(const Machine *machine, const Expr *constant);
Value value_fresh(Machine *machine, Type type, const Expr *shown, const char *doubt);
Value value_input(Machine *machine, Type type, const Expr *name, Z3_ast used);
Z3_ast value_truth(const Machine *machine, Value value);
Value value_convert(Machine *machine, Value value, Type type, const char *name);
Value value_compare(Machine *machine, Operator op, Value left, Value right);
Value value_operate(Machine *machine, Operator op, Type type, Value left, Value right);
void note_cut(const Machine *machine, const Expr *shown);
const char *doubt_at(const Machine *machine, const char *what);

/* memory.c */
Object *object_new(const char *doubt);
Object *object_of_variable(Machine *machine, const Variable *variable);

/* How many bytes into its object it is. */
Z3_ast address_position(const Machine *machine, Address address);
Value memory_read(Machine *machine, Spot spot);
void memory_write(Machine *machine, Spot spot, Value value);

/* From here on, `bits` at the address hold what is not known, for that doubt; or else what the
 * `callee` put there. With no bits, all of the object does. */
void memory_wipe(Machine *machine, Address address, gint64 bits, const char *doubt,
                 const char *callee);
void memory_note_call(Machine *machine, const char *callee);
void memory_undo(Machine *machine, guint trail);
GArray *memory_trail_new(void);

static inline Z3_ast z3_number(const Machine *machine, gint64 value, gint64 bits)
{
    return Z3_mk_unsigned_int64(machine->z3, (guint64)value,
                                Z3_mk_bv_sort(machine->z3, (unsigned)bits));
}

static inline Z3_ast z3_and(const Machine *machine, Z3_ast one, Z3_ast other)
{
    return one ? Z3_mk_and(machine->z3, 2, (Z3_ast[]){one, other}) : other;
}

static inline Z3_ast z3_or(const Machine *machine, Z3_ast one, Z3_ast other)
{
    return Z3_mk_or(machine->z3, 2, (Z3_ast[]){one, other});
}

/* The value of a numeral, as that type has it. */
gint64 z3_value(const Machine *machine, Z3_ast numeral, Type type);
