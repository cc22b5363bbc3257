#include "whitebox/machine.h"

#include "whitebox/question.h"

/* The solver's own measure of effort, so that the same question gets the same answer. */
static constexpr unsigned EFFORT_FOR_A_CHECK = 1500000;

Machine *machine_new(const Routine *routine)
{
    Machine *machine = g_new0(Machine, 1);
    Z3_context z3 = Z3_mk_context(Z3_mk_config());
    Z3_params limits = Z3_mk_params(z3);

    Z3_params_inc_ref(z3, limits);
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "rlimit"), EFFORT_FOR_A_CHECK);
    Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "relevancy"), 0);
    machine->solver = Z3_mk_simple_solver(z3);
    Z3_solver_inc_ref(z3, machine->solver);
    Z3_solver_set_params(z3, machine->solver, limits);
    machine->routine = routine;
    machine->z3 = z3;
    machine->deadline = g_get_monotonic_time() + (gint64)SOLVING_SECONDS * G_USEC_PER_SEC;
    machine->constraints = g_array_new(FALSE, FALSE, sizeof(Constraint));
    machine->inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    machine->trail = memory_trail_new();
    machine->variables = g_new0(Object *, routine->variables->len + 1);
    machine->parameters = g_new0(Value, routine->variables->len + 1);
    machine->cuts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return machine;
}

Moment machine_mark(const Machine *machine)
{
    Moment moment = machine->now;

    moment.constraints = machine->constraints->len;
    moment.inputs = machine->inputs->len;
    moment.trail = machine->trail->len;
    return moment;
}

void machine_undo(Machine *machine, Moment moment)
{
    if (machine->now.scopes > moment.scopes)
        Z3_solver_pop(machine->z3, machine->solver, machine->now.scopes - moment.scopes);
    g_array_set_size(machine->constraints, moment.constraints);
    g_array_set_size(machine->inputs, moment.inputs);
    memory_undo(machine, moment.trail);
    machine->satisfied = MIN(machine->satisfied, moment.constraints);
    machine->now = moment;
}

static void open_scope(Machine *machine)
{
    Z3_solver_push(machine->z3, machine->solver);
    machine->now.scopes++;
}

static Spot spot_of_variable(Machine *machine, const Variable *variable)
{
    return (Spot){{object_of_variable(machine, variable), NULL, 0},
                  variable->type,
                  expr_name(variable->type, variable->name),
                  NULL,
                  NULL};
}

void machine_start(Machine *machine, gboolean midway)
{
    const GPtrArray *variables = machine->routine->variables;

    machine_undo(machine, (Moment){0});
    open_scope(machine);
    machine->midway = midway;
    machine->node = machine->routine->entry;
    for (guint i = 0; !midway && i < variables->len; i++) {
        Variable *variable = variables->pdata[i];

        if (variable->storage != STORAGE_PARAMETER || !type_is_scalar(variable->type))
            continue;
        const Expr *name =
            expr_new((Expr){.kind = EXPR_VARIABLE, .type = variable->type, .variable = variable});
        machine->parameters[i] = value_input(machine, variable->type, name, NULL);
        memory_write(machine, spot_of_variable(machine, variable), machine->parameters[i]);
    }
}

void machine_run(Machine *machine, const Node *node, gboolean again)
{
    machine->node = node;
    machine->again = again;
    machine->left = machine->right = (Value){0};
    machine->tested = node->expr ? evaluate(machine, node->expr) : (Value){0};
    if (node->kind == NODE_RETURN)
        machine->now.result = machine->tested;
    if (node->kind != NODE_DECLARATION)
        return;
    const Spot spot = spot_of_variable(machine, node->variable);
    if (node->expr)
        memory_write(machine, spot, value_convert(machine, machine->tested, spot.type, NULL));
    else
        memory_wipe(machine, spot.address, 0,
                    g_strdup_printf("“%s” is read before it has a value", node->variable->name),
                    NULL);
}

gboolean machine_require(Machine *machine, Value condition, gboolean truth)
{
    Z3_context z3 = machine->z3;

    if (!condition.bits && !condition.null)
        condition = value_fresh(machine, int_type, condition.shown, condition.doubt);
    Z3_ast holds = value_truth(machine, condition);
    const Constraint constraint = {.claim = Z3_simplify(z3, truth ? holds : Z3_mk_not(z3, holds)),
                                   .shown = expr_claim(condition.shown, truth)};
    const Z3_lbool plain = Z3_get_bool_value(z3, constraint.claim);
    if (plain != Z3_L_UNDEF)
        return plain == Z3_L_TRUE;
    note_cut(machine, constraint.shown);
    open_scope(machine);
    Z3_solver_assert(z3, machine->solver, constraint.claim);
    g_array_append_val(machine->constraints, constraint);
    if (!machine->now.doubt)
        machine->now.doubt = condition.doubt;
    return TRUE;
}

void machine_provide(Machine *machine, Z3_ast claim, const char *otherwise)
{
    Z3_context z3 = machine->z3;
    Constraint proviso = {
        .claim = Z3_simplify(z3, claim), .otherwise = otherwise, .line = machine->node->line};

    if (Z3_get_bool_value(z3, proviso.claim) == Z3_L_TRUE)
        return;
    for (guint i = 0; i < machine->constraints->len; i++) {
        if (g_array_index(machine->constraints, Constraint, i).claim == proviso.claim)
            return;
    }
    proviso.literal = Z3_mk_fresh_const(z3, "proviso", Z3_mk_bool_sort(z3));
    Z3_solver_assert(z3, machine->solver, Z3_mk_implies(z3, proviso.literal, proviso.claim));
    g_array_append_val(machine->constraints, proviso);
}

static Value matches_case(Machine *machine, Value value, const Edge *edge)
{
    if (edge->low == edge->high)
        return value_compare(machine, OP_EQUAL, value, value_constant(machine, edge->low));
    const Value above =
        value_compare(machine, OP_AT_LEAST, value, value_constant(machine, edge->low));
    const Value below =
        value_compare(machine, OP_AT_MOST, value, value_constant(machine, edge->high));
    Value both = value_operate(machine, OP_BIT_AND, int_type, above, below);
    both.shown = expr_binary(OP_AND, int_type, above.shown, below.shown);
    return both;
}

gboolean machine_take(Machine *machine, const Edge *edge)
{
    const Value value = machine->tested;

    if (edge->kind == EDGE_TRUE || edge->kind == EDGE_FALSE)
        return machine_require(machine, value, edge->kind == EDGE_TRUE);
    if (edge->kind == EDGE_CASE && !edge->low)
        return machine_require(
            machine,
            value_fresh(machine, int_type, value.shown, doubt_at(machine, "a computed goto")),
            TRUE);
    if (edge->kind == EDGE_CASE)
        return machine_require(machine, matches_case(machine, value, edge), TRUE);
    for (guint i = 0; edge->kind == EDGE_DEFAULT && i < edge->from->out->len; i++) {
        const Edge *other = node_edge(edge->from, i);
        if (other->low && !machine_require(machine, matches_case(machine, value, other), FALSE))
            return FALSE;
    }
    return TRUE;
}
