/* Evaluates expressions, from left to right. */
#include "whitebox/machine.h"

static const Type pointer_type = {.kind = TYPE_POINTER, .bits = 64};

/* These write through their first argument, and not just anything. */
static const char *const writers[] = {"memset",   "memcpy", "memmove", "strcpy",
                                      "strncpy",  "strcat", "strncat", "sprintf",
                                      "snprintf", "bzero",  NULL};

static Spot locate(Machine *machine, const Expr *expr, gboolean touches);

static Spot locate_target(Machine *machine, const Expr *expr, gboolean touches)
{
    const Value pointer = evaluate(machine, expr->left);
    const Expr *shown = pointer.shown;
    Spot spot = {pointer.address, expr->type, expr_unary(EXPR_TARGET, expr->type, shown), NULL,
                 pointer.doubt};

    if (shown->kind == EXPR_ADDRESS && shown->left->type.kind != TYPE_ARRAY)
        spot.shown = shown->left;
    else if (shown->kind != EXPR_BINARY && expr_bare(expr->left)->kind == EXPR_BINARY)
        spot.shown =
            expr_unary(EXPR_TARGET, expr->type,
                       expr_binary(OP_ADD, shown->type, shown, expr_constant(int_type, 0)));
    if (!pointer.null)
        spot.address.object = object_new(doubt_at(machine, "the pointer"));
    else if (touches)
        machine_provide(machine, Z3_mk_not(machine->z3, pointer.null),
                        "a null pointer is followed");
    return spot;
}

static Spot locate_member(Machine *machine, const Expr *expr, gboolean touches)
{
    Spot spot = locate(machine, expr->left, touches);
    Expr *shown = expr_unary(EXPR_MEMBER, expr->type, spot.shown);

    shown->text = spot.field = expr->text;
    spot.shown = shown;
    spot.type = expr->type;
    if (expr->width)
        spot.type.bits = expr->width;
    if (expr->value >= 0)
        spot.address.offset += expr->value;
    else
        spot.address = (Address){
            object_new(doubt_at(machine, "a structure that the compiler could not read")), NULL, 0};
    return spot;
}

static Spot locate(Machine *machine, const Expr *expr, gboolean touches)
{
    if (expr->kind == EXPR_VARIABLE)
        return (Spot){{object_of_variable(machine, expr->variable), NULL, 0},
                      expr->type,
                      expr_name(expr->type, expr->variable->name),
                      NULL,
                      NULL};
    if (expr->kind == EXPR_TARGET)
        return locate_target(machine, expr, touches);
    if (expr->kind == EXPR_MEMBER)
        return locate_member(machine, expr, touches);
    const char *doubt =
        doubt_at(machine, expr->kind == EXPR_LITERAL ? "the text of the string" : "the structure");
    return (Spot){
        {object_new(doubt), NULL, 0}, expr->type, evaluate(machine, expr).shown, NULL, NULL};
}

static Type promoted(Type type)
{
    return type.kind == TYPE_INTEGER && type.bits < int_type.bits ? int_type : type;
}

/* The compiler has already brought the right side to the type that the sum is done in. */
static Value evaluate_assignment(Machine *machine, const Expr *expr)
{
    Value value = evaluate(machine, expr->right);
    const Spot spot = locate(machine, expr->left, TRUE);
    Value old = {0};

    if (expr->op) {
        const gboolean own = spot.type.kind == TYPE_POINTER || expr->op == OP_SHIFT_LEFT ||
                             expr->op == OP_SHIFT_RIGHT;
        const Type type = own ? promoted(expr->type) : expr->right->type;

        old = value_convert(machine, memory_read(machine, spot), expr->type, NULL);
        value =
            value_operate(machine, expr->op, type, value_convert(machine, old, type, NULL), value);
    }
    value = value_convert(machine, value, spot.type, NULL);
    memory_write(machine, spot, value);
    return expr->postfix ? old : value_convert(machine, value, expr->type, NULL);
}

/* The second call of f on a path is "f()#2". */
static const Expr *name_result(const Machine *machine, const Expr *call)
{
    int count = 1;

    for (guint i = 0; i < machine->inputs->len; i++) {
        const Expr *name = g_array_index(machine->inputs, Input, i).name;
        count += name->kind == EXPR_NAME && name->operands &&
                 g_str_equal(name->operands->pdata[0], call->text);
    }
    Expr *name = expr_name(call->type, count > 1 ? g_strdup_printf("%s()#%d", call->text, count)
                                                 : g_strdup_printf("%s()", call->text));
    name->operands = g_ptr_array_new();
    g_ptr_array_add(name->operands, (gpointer)call->text);
    return name;
}

/* What a call is handed the address of, it is taken to fill in. */
static Value evaluate_call(Machine *machine, const Expr *call)
{
    g_autoptr(GArray) filled = g_array_new(FALSE, FALSE, sizeof(Spot));

    Address overwritten = {0};

    if (call->left && expr_bare(call->left)->kind != EXPR_ADDRESS)
        evaluate(machine, call->left);
    for (guint i = 0; i < call->operands->len; i++) {
        const Expr *operand = call->operands->pdata[i];
        const Value value = evaluate(machine, operand);

        if (!value.null)
            continue;
        if (call->frees && machine->node == machine->freeing)
            machine_provide(machine, Z3_mk_not(machine->z3, value.null), "nothing is freed");
        if (i == 0 && g_strv_contains(writers, call->text))
            overwritten = value.address;
        if (!operand->type.to_const && value.shown->kind == EXPR_ADDRESS &&
            value.shown->left->type.bits) {
            const Spot spot = {.address = value.address, .type = value.shown->left->type};
            g_array_append_val(filled, spot);
        }
    }
    memory_note_call(machine, call->text);
    for (guint i = 0; i < filled->len; i++)
        memory_wipe(machine, g_array_index(filled, Spot, i).address,
                    g_array_index(filled, Spot, i).type.bits, NULL, call->text);
    if (overwritten.object)
        memory_wipe(machine, overwritten, 0, doubt_at(machine, "what the call writes"), NULL);
    return value_input(machine, call->type, name_result(machine, call), NULL);
}

static Value evaluate_unary(Machine *machine, const Expr *expr)
{
    const Value operand = evaluate(machine, expr->left);
    const Type type = operand.shown->type;
    Value value = {0};

    if (expr->op == OP_NOT)
        value = value_compare(machine, OP_EQUAL, operand,
                              value_constant(machine, expr_constant(type, 0)));
    else
        value = value_operate(
            machine, OP_SUBTRACT, type,
            value_constant(machine, expr_constant(type, expr->op == OP_NEGATE ? 0 : -1)), operand);
    if (value.shown->kind != EXPR_CONSTANT)
        value.shown = expr_binary(expr->op, value.shown->type, operand.shown, NULL);
    return value;
}

static Value evaluate_binary(Machine *machine, const Expr *expr)
{
    const Value left = evaluate(machine, expr->left);
    const Value right = evaluate(machine, expr->right);

    if (expr == machine->watched) {
        machine->left = left;
        machine->right = right;
    }
    if (op_compares(expr->op))
        return value_compare(machine, expr->op, left, right);
    return value_operate(machine, expr->op, expr->type, left, right);
}

static Value evaluate_address(Machine *machine, const Expr *expr)
{
    const Spot spot = locate(machine, expr->left, FALSE);
    Expr *place = expr_new(*spot.shown);

    place->type = expr->left->type;
    return (Value){.null = Z3_mk_false(machine->z3),
                   .address = spot.address,
                   .doubt = spot.doubt,
                   .shown = expr_unary(EXPR_ADDRESS,
                                       expr->type.kind == TYPE_POINTER ? expr->type : pointer_type,
                                       place)};
}

Value evaluate(Machine *machine, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return value_constant(machine, expr);
    case EXPR_VARIABLE:
    case EXPR_MEMBER:
    case EXPR_TARGET: {
        const Value value = memory_read(machine, locate(machine, expr, TRUE));
        return expr->width ? value_convert(machine, value, expr->type, NULL) : value;
    }
    case EXPR_ADDRESS:
        return evaluate_address(machine, expr);
    case EXPR_CAST:
        return value_convert(machine, evaluate(machine, expr->left), expr->type, expr->text);
    case EXPR_UNARY:
        return evaluate_unary(machine, expr);
    case EXPR_BINARY:
        return evaluate_binary(machine, expr);
    case EXPR_ASSIGN:
        return evaluate_assignment(machine, expr);
    case EXPR_CALL:
        return evaluate_call(machine, expr);
    default:
        for (guint i = 0; expr->operands && i < expr->operands->len; i++)
            evaluate(machine, expr->operands->pdata[i]);
        return value_fresh(machine, expr->type, expr_name(expr->type, expr->text),
                           type_is_scalar(expr->type) ? doubt_at(machine, "an expression") : NULL);
    }
}
