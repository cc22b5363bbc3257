/* Asks the solver for inputs, and for small ones. */
#include "whitebox/machine.h"

static constexpr int MOST_CONJUNCTS = 40;

/* An input is tried within each of these in turn. The first leaves out what is below zero. */
static const gint64 bounds[] = {3, 12, 40, 127, 1100, 70000, G_MAXINT};
static constexpr int N_TIERS = G_N_ELEMENTS(bounds);

static Z3_ast in_model(const Machine *machine, Z3_ast ast)
{
    Z3_ast value = NULL;

    Z3_model_eval(machine->z3, machine->model, ast, true, &value);
    return value;
}

static gboolean holds(const Machine *machine, Z3_ast claim)
{
    return Z3_get_bool_value(machine->z3, in_model(machine, claim)) == Z3_L_TRUE;
}

static GPtrArray *provisos_new(const Machine *machine)
{
    GPtrArray *literals = g_ptr_array_new();

    for (guint i = 0; i < machine->constraints->len; i++) {
        if (g_array_index(machine->constraints, Constraint, i).literal)
            g_ptr_array_add(literals, g_array_index(machine->constraints, Constraint, i).literal);
    }
    return literals;
}

static Z3_lbool solve(Machine *machine, const GPtrArray *assumed)
{
    const Z3_lbool answer = Z3_solver_check_assumptions(machine->z3, machine->solver, assumed->len,
                                                        (Z3_ast *)assumed->pdata);

    machine->checks++;
    if (answer == Z3_L_TRUE) {
        if (machine->model)
            Z3_model_dec_ref(machine->z3, machine->model);
        machine->model = Z3_solver_get_model(machine->z3, machine->solver);
        Z3_model_inc_ref(machine->z3, machine->model);
        machine->satisfied = machine->constraints->len;
    }
    return answer;
}

/* The assumptions that the last check could not meet. */
static GPtrArray *conflict_new(const Machine *machine)
{
    Z3_ast_vector core = Z3_solver_get_unsat_core(machine->z3, machine->solver);
    GPtrArray *conflict = g_ptr_array_new();

    Z3_ast_vector_inc_ref(machine->z3, core);
    for (guint i = 0; i < Z3_ast_vector_size(machine->z3, core); i++)
        g_ptr_array_add(conflict, Z3_ast_vector_get(machine->z3, core, i));
    Z3_ast_vector_dec_ref(machine->z3, core);
    return conflict;
}

static const char *broken_proviso(const Machine *machine)
{
    g_autoptr(GPtrArray) conflict = conflict_new(machine);

    for (guint i = machine->constraints->len; i-- > 0;) {
        const Constraint *proviso = &g_array_index(machine->constraints, Constraint, i);
        if (proviso->literal && g_ptr_array_find(conflict, proviso->literal, NULL))
            return g_strdup_printf("only if %s, on line %d", proviso->otherwise, proviso->line);
    }
    return NULL;
}

Feasibility machine_check(Machine *machine, const char **reason)
{
    while (
        machine->model && machine->satisfied < machine->constraints->len &&
        holds(machine, g_array_index(machine->constraints, Constraint, machine->satisfied).claim))
        machine->satisfied++;
    if (machine->model && machine->satisfied == machine->constraints->len)
        return FEASIBLE;
    g_autoptr(GPtrArray) provisos = provisos_new(machine);
    const Z3_lbool answer = solve(machine, provisos);
    if (answer == Z3_L_TRUE || !reason)
        return answer == Z3_L_TRUE ? FEASIBLE : UNKNOWN;
    const char *cause =
        answer == Z3_L_UNDEF ? "the solver gave up on its arithmetic" : broken_proviso(machine);
    if (!cause ||
        (answer == Z3_L_FALSE && Z3_solver_check(machine->z3, machine->solver) == Z3_L_FALSE))
        return INFEASIBLE;
    *reason = cause;
    return UNKNOWN;
}

/* NULL if the tier asks nothing of it. */
static Z3_ast within_tier(const Machine *machine, const Input *input, int tier)
{
    Z3_context z3 = machine->z3;
    const Type type = input->type;

    if (type.kind == TYPE_POINTER)
        return tier == 0 ? Z3_mk_not(z3, input->symbol) : NULL;
    if (tier == 0 && type.enumerators && type.enumerators->len) {
        Z3_ast named = Z3_mk_false(z3);
        for (guint i = 0; i < type.enumerators->len; i++)
            named = z3_or(
                machine, named,
                Z3_mk_eq(z3, input->symbol,
                         z3_number(machine, g_array_index(type.enumerators, Enumerator, i).value,
                                   type.bits)));
        return named;
    }
    if (tier >= N_TIERS || type.is_bool || (type.bits < 63 && bounds[tier] >> (type.bits - 1)))
        return NULL;
    Z3_ast most = z3_number(machine, bounds[tier], type.bits);
    if (tier == 0 || !type.is_signed)
        return Z3_mk_bvule(z3, input->symbol, most);
    return z3_and(machine, Z3_mk_bvsle(z3, input->symbol, most),
                  Z3_mk_bvsge(z3, input->symbol, Z3_mk_bvneg(z3, most)));
}

/* Each input that is in the way of a solution goes up a tier. */
static void shrink(Machine *machine)
{
    const guint count = machine->inputs->len;
    g_autofree int *tiers = g_new0(int, count + 1);

    for (gboolean raised = TRUE; raised && g_get_monotonic_time() < machine->deadline;) {
        g_autoptr(GPtrArray) assumed = provisos_new(machine);
        g_autoptr(GPtrArray) wishes = g_ptr_array_new();
        gboolean met = TRUE;

        for (guint i = 0; i < count; i++) {
            Z3_ast wish = within_tier(machine, &g_array_index(machine->inputs, Input, i), tiers[i]);
            g_ptr_array_add(wishes, wish);
            if (wish)
                g_ptr_array_add(assumed, wish);
            met = met && (!wish || holds(machine, wish));
        }
        if (met || solve(machine, assumed) != Z3_L_FALSE)
            return;
        g_autoptr(GPtrArray) conflict = conflict_new(machine);
        raised = FALSE;
        for (guint i = 0; i < count; i++) {
            const gboolean blamed =
                wishes->pdata[i] && g_ptr_array_find(conflict, wishes->pdata[i], NULL);
            tiers[i] += blamed;
            raised |= blamed;
        }
    }
}

static gint64 index_in_model(gpointer solved, gpointer machine)
{
    return z3_value(machine, in_model(machine, solved), (Type){.bits = 64, .is_signed = TRUE});
}

/* Sets `json` too, if it is given. */
static char *describe_value(const Machine *machine, Z3_ast symbol, Type type, json_t **json)
{
    if (type.kind == TYPE_POINTER) {
        const gboolean null = holds(machine, symbol);
        if (json)
            *json = null ? json_null() : json_string("non-null");
        return g_strdup(null ? "NULL" : "non-null");
    }
    const gint64 value = z3_value(machine, in_model(machine, symbol), type);
    char *text = type_spell(type, value);
    if (json)
        *json = value < 0 && !type.is_signed ? json_string(text) : json_integer(value);
    return text;
}

/* A parameter is always listed, and anything else only if the path depends on it. */
static gboolean matters(const Machine *machine, const Input *input, GHashTable *mentioned)
{
    Z3_ast symbol = input->symbol;

    if (input->type.is_bool && input->type.bits > 1)
        symbol = Z3_get_app_arg(machine->z3, Z3_to_app(machine->z3, symbol), 0);
    return input->name->kind == EXPR_VARIABLE || (g_hash_table_contains(mentioned, symbol) &&
                                                  (!input->used || holds(machine, input->used)));
}

static void mention(const Machine *machine, Z3_ast ast, GHashTable *mentioned)
{
    if (!ast || !g_hash_table_add(mentioned, ast) ||
        Z3_get_ast_kind(machine->z3, ast) != Z3_APP_AST)
        return;
    Z3_app application = Z3_to_app(machine->z3, ast);
    for (guint i = 0; i < Z3_get_app_num_args(machine->z3, application); i++)
        mention(machine, Z3_get_app_arg(machine->z3, application, i), mentioned);
}

void machine_describe_inputs(Machine *machine, json_t *row)
{
    const Value result = machine->now.result;
    g_autoptr(GHashTable) mentioned = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) tested = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) given = g_string_new(NULL);
    json_t *inputs = json_object();

    shrink(machine);
    mention(machine, result.bits, mentioned);
    mention(machine, result.bits, tested);
    for (guint i = 0; i < machine->constraints->len; i++) {
        const Constraint *constraint = &g_array_index(machine->constraints, Constraint, i);

        mention(machine, constraint->claim, mentioned);
        mention(machine, constraint->literal ? NULL : constraint->claim, tested);
    }
    for (guint i = 0; i < machine->inputs->len; i++) {
        const Input *input = &g_array_index(machine->inputs, Input, i);
        json_t *value = NULL;

        if (!matters(machine, input, input->unchanged ? tested : mentioned))
            continue;
        g_autoptr(GString) name = g_string_new(expr_spell_at(input->name, index_in_model, machine));
        while (json_object_get(inputs, name->str))
            g_string_append_c(name, '\'');
        g_autofree char *text = describe_value(machine, input->symbol, input->type, &value);
        g_string_append_printf(given, "%s%s = %s", given->len ? ", " : "", name->str, text);
        json_object_set_new(inputs, name->str, value);
    }
    g_autofree char *returns =
        (result.bits || result.null) && !result.doubt
            ? describe_value(machine, result.bits ? result.bits : result.null,
                             machine->routine->result.kind == result.shown->type.kind
                                 ? machine->routine->result
                                 : result.shown->type,
                             NULL)
            : NULL;
    json_object_update_new(row, json_pack("{so ss ss?}", "inputs", inputs, "given",
                                          given->len ? given->str : "any", "returns", returns));
}

char *machine_describe_condition(const Machine *machine)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < machine->constraints->len && g_hash_table_size(said) <= MOST_CONJUNCTS;
         i++) {
        const Expr *shown = g_array_index(machine->constraints, Constraint, i).shown;
        char *part = shown ? expr_spell(shown) : NULL;

        if (part && g_hash_table_add(said, part))
            g_string_append_printf(text, shown->op == OP_OR ? "%s(%s)" : "%s%s",
                                   text->len ? " && " : "",
                                   g_hash_table_size(said) > MOST_CONJUNCTS ? "…" : part);
    }
    return g_string_free(text->len ? text : g_string_append(text, "always"), FALSE);
}
