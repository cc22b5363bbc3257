/* C's operators on values that may be unknown. A value's type is that of what shows it. */
#include "whitebox/machine.h"

static const Type offset_type = {.kind = TYPE_INTEGER, .bits = 64, .is_signed = TRUE};

typedef Z3_ast Maker(Z3_context z3, Z3_ast left, Z3_ast right);

/* For unsigned operands, and for signed ones. */
static Maker *const makers[][2] = {
    [OP_MULTIPLY] = {Z3_mk_bvmul, Z3_mk_bvmul},
    [OP_DIVIDE] = {Z3_mk_bvudiv, Z3_mk_bvsdiv},
    [OP_REMAINDER] = {Z3_mk_bvurem, Z3_mk_bvsrem},
    [OP_ADD] = {Z3_mk_bvadd, Z3_mk_bvadd},
    [OP_SUBTRACT] = {Z3_mk_bvsub, Z3_mk_bvsub},
    [OP_SHIFT_LEFT] = {Z3_mk_bvshl, Z3_mk_bvshl},
    [OP_SHIFT_RIGHT] = {Z3_mk_bvlshr, Z3_mk_bvashr},
    [OP_LESS] = {Z3_mk_bvult, Z3_mk_bvslt},
    [OP_GREATER] = {Z3_mk_bvugt, Z3_mk_bvsgt},
    [OP_AT_MOST] = {Z3_mk_bvule, Z3_mk_bvsle},
    [OP_AT_LEAST] = {Z3_mk_bvuge, Z3_mk_bvsge},
    [OP_EQUAL] = {Z3_mk_eq, Z3_mk_eq},
    [OP_UNEQUAL] = {Z3_mk_eq, Z3_mk_eq},
    [OP_BIT_AND] = {Z3_mk_bvand, Z3_mk_bvand},
    [OP_BIT_XOR] = {Z3_mk_bvxor, Z3_mk_bvxor},
    [OP_BIT_OR] = {Z3_mk_bvor, Z3_mk_bvor},
};

const char *doubt_at(const Machine *machine, const char *what)
{
    g_autofree char *doubt =
        g_strdup_printf("%s on line %d is not followed", what, machine->node->line);

    return g_intern_string(doubt);
}

gint64 z3_value(const Machine *machine, Z3_ast numeral, Type type)
{
    const guint64 sign = G_GUINT64_CONSTANT(1) << (type.bits - 1);
    uint64_t value = 0;

    Z3_get_numeral_uint64(machine->z3, numeral, &value);
    return (gint64)(type.is_signed ? (value ^ sign) - sign : value);
}

static const Expr *retyped(const Expr *shown, Type type)
{
    Expr *copy = expr_new(*shown);

    copy->type = type;
    return copy;
}

static Value integer(const Machine *machine, Z3_ast bits, const Expr *shown, const char *doubt)
{
    bits = Z3_simplify(machine->z3, bits);
    if (Z3_is_numeral_ast(machine->z3, bits))
        return (Value){.bits = bits,
                       .shown = expr_constant(shown->type, z3_value(machine, bits, shown->type))};
    return (Value){.bits = bits, .shown = shown, .doubt = doubt};
}

static Value flag(const Machine *machine, Z3_ast claim, const Expr *shown, const char *doubt)
{
    const gint64 bits = shown->type.bits;

    return integer(
        machine,
        Z3_mk_ite(machine->z3, claim, z3_number(machine, 1, bits), z3_number(machine, 0, bits)),
        shown, doubt);
}

Value value_constant(const Machine *machine, const Expr *constant)
{
    if (constant->type.kind == TYPE_POINTER)
        return (Value){.null = Z3_mk_true(machine->z3),
                       .address.object = object_new("a null pointer is followed"),
                       .shown = constant};
    return (Value){.bits = constant->type.kind == TYPE_INTEGER
                               ? z3_number(machine, constant->value, constant->type.bits)
                               : NULL,
                   .shown = constant};
}

/* Symbols are numbered, so that one run's model is often the next one's too. */
Value value_fresh(Machine *machine, Type type, const Expr *shown, const char *doubt)
{
    Z3_context z3 = machine->z3;
    Z3_symbol name = Z3_mk_int_symbol(z3, ++machine->now.clock);
    Value value = {.shown = retyped(shown, type), .doubt = doubt};

    if (type.kind == TYPE_POINTER) {
        value.null = Z3_mk_const(z3, name, Z3_mk_bool_sort(z3));
        value.address.object = object_new(doubt);
    } else if (type.kind == TYPE_INTEGER) {
        value.bits =
            Z3_mk_const(z3, name, Z3_mk_bv_sort(z3, type.is_bool ? 1 : (unsigned)type.bits));
        if (type.is_bool && type.bits > 1)
            value.bits = Z3_mk_zero_ext(z3, (unsigned)type.bits - 1, value.bits);
    } else if (!doubt) {
        value.doubt =
            doubt_at(machine, type.kind == TYPE_FLOATING ? "floating point" : "a whole structure");
    }
    return value;
}

Value value_input(Machine *machine, Type type, const Expr *name, Z3_ast used)
{
    const Value value = value_fresh(machine, type, name, NULL);
    const Input input = {name, type, value.bits ? value.bits : value.null, FALSE, used};

    if (input.symbol)
        g_array_append_val(machine->inputs, input);
    return value;
}

Z3_ast value_truth(const Machine *machine, Value value)
{
    Z3_context z3 = machine->z3;

    return Z3_mk_not(
        z3, value.null ? value.null
                       : Z3_mk_eq(z3, value.bits, z3_number(machine, 0, value.shown->type.bits)));
}

static Z3_ast resize(const Machine *machine, Z3_ast bits, Type from, gint64 width)
{
    if (width <= from.bits)
        return width == from.bits ? bits : Z3_mk_extract(machine->z3, (unsigned)width - 1, 0, bits);
    return (from.is_signed ? Z3_mk_sign_ext : Z3_mk_zero_ext)(machine->z3,
                                                              (unsigned)(width - from.bits), bits);
}

static const Expr *show_cast(const Expr *shown, Type type, const char *name)
{
    Expr *cast = expr_unary(EXPR_CAST, type, shown);

    cast->text =
        name ? name : g_strdup_printf("%sint%d_t", type.is_signed ? "" : "u", (int)type.bits);
    return cast;
}

/* A wider type is shown by no cast, but a sum in it is still a sum in the narrower one. */
static const Expr *show_widened(const Expr *shown, Type type)
{
    if (shown->kind == EXPR_BINARY && !shown->type.is_signed)
        return expr_unary(EXPR_CAST, type, shown);
    type.enumerators = shown->type.enumerators;
    type.is_bool = shown->type.is_bool;
    return retyped(shown, type);
}

/* Whether a conversion keeps every value, and is not a widening that was written out. */
static gboolean goes_without_saying(Type from, Type type, const char *name)
{
    const gboolean keeps =
        from.is_bool ||
        (type.bits > from.bits ? type.is_signed || !from.is_signed
                               : type.bits == from.bits && (type.is_signed == from.is_signed ||
                                                            from.enumerators || type.enumerators));

    return keeps && !(name && type.bits > from.bits && from.bits >= int_type.bits);
}

Value value_convert(Machine *machine, Value value, Type type, const char *name)
{
    const Type from = value.shown->type;

    if (type.is_bool && (value.bits || value.null))
        return flag(machine, value_truth(machine, value),
                    retyped(expr_claim(value.shown, TRUE), type), value.doubt);
    if (type.kind == TYPE_POINTER && value.null) {
        value.shown = retyped(value.shown, type);
        return value;
    }
    if (type.kind != TYPE_INTEGER || !value.bits)
        return value_fresh(machine, type, value.shown,
                           value.doubt || !type_is_scalar(type)
                               ? value.doubt
                               : doubt_at(machine, "a pointer that is used as a number"));
    Value converted =
        integer(machine, resize(machine, value.bits, from, type.bits),
                goes_without_saying(from, type, name) ? show_widened(value.shown, type)
                                                      : show_cast(value.shown, type, name),
                value.doubt);
    if (value.shown->kind == EXPR_CONSTANT && converted.shown->value == value.shown->value)
        converted.shown = retyped(value.shown, type);
    return converted;
}

static gboolean is_null(const Machine *machine, Value value)
{
    return Z3_get_bool_value(machine->z3, value.null) == Z3_L_TRUE;
}

/* Pointers into two objects are equal only if both are null, on the proviso that they are two. */
static Z3_ast are_alike(Machine *machine, Value left, Value right)
{
    Z3_context z3 = machine->z3;
    Z3_ast one = Z3_mk_const(z3, Z3_mk_int_symbol(z3, ++machine->now.clock), Z3_mk_bool_sort(z3));

    machine_provide(machine, Z3_mk_not(z3, one),
                    g_strdup_printf("%s and %s point to the same thing", expr_spell(left.shown),
                                    expr_spell(right.shown)));
    return z3_and(machine, Z3_mk_eq(z3, left.null, right.null), z3_or(machine, left.null, one));
}

/* NULL if it cannot be told. */
static Z3_ast compare_pointers(Machine *machine, Operator op, Value left, Value right)
{
    if (op >= OP_EQUAL && (is_null(machine, left) || is_null(machine, right)))
        return Z3_mk_eq(machine->z3, left.null, right.null);
    if (left.address.object != right.address.object)
        return op >= OP_EQUAL ? are_alike(machine, left, right) : NULL;
    return makers[op][TRUE](machine->z3, address_position(machine, left.address),
                            address_position(machine, right.address));
}

static gboolean is_parameter(const Expr *shown)
{
    return shown->kind == EXPR_VARIABLE && shown->type.kind == TYPE_INTEGER;
}

void note_cut(const Machine *machine, const Expr *shown)
{
    if (!machine->again && !machine->midway && op_compares(shown->op) &&
        is_parameter(shown->left) &&
        (shown->right->kind == EXPR_CONSTANT || is_parameter(shown->right)))
        g_hash_table_insert(machine->cuts, expr_spell(shown), (gpointer)shown);
}

Value value_compare(Machine *machine, Operator op, Value left, Value right)
{
    const Expr *shown = expr_comparison(op, left.shown, right.shown);
    const char *doubt = left.doubt ? left.doubt : right.doubt;
    Z3_ast claim = NULL;

    if (left.bits && right.bits)
        claim = makers[op][left.shown->type.is_signed](
            machine->z3, left.bits,
            resize(machine, right.bits, right.shown->type, left.shown->type.bits));
    else if (left.null && right.null)
        claim = compare_pointers(machine, op, left, right);
    if (!claim)
        return value_fresh(machine, int_type, shown,
                           doubt ? doubt : doubt_at(machine, "the order of two pointers"));
    note_cut(machine, shown);
    return flag(machine, op == OP_UNEQUAL ? Z3_mk_not(machine->z3, claim) : claim, shown, doubt);
}

static Value move_pointer(Machine *machine, Operator op, Value pointer, Value count)
{
    Z3_context z3 = machine->z3;
    const Type type = pointer.shown->type;
    Expr *shown = expr_new(*expr_sum(op, type, pointer.shown, count.shown));

    if (!pointer.null || !count.bits || !type.stride)
        return value_fresh(machine, type, shown, doubt_at(machine, "the pointer arithmetic"));
    const gint64 stride = op == OP_ADD ? type.stride : -type.stride;
    Z3_ast wide = resize(machine, count.bits, count.shown->type, 64);
    if (count.shown->kind == EXPR_CONSTANT && count.shown->value > -G_MAXINT16 &&
        count.shown->value < G_MAXINT16) {
        pointer.address.offset += count.shown->value * stride * 8;
    } else {
        Z3_ast bytes = Z3_mk_bvmul(z3, wide, z3_number(machine, stride, 64));
        Expr *index = expr_new(*count.shown);

        machine_provide(machine,
                        Z3_mk_eq(z3, wide, Z3_mk_sign_ext(z3, 32, Z3_mk_extract(z3, 31, 0, wide))),
                        "an index is out of bounds");
        pointer.address.index = Z3_simplify(
            z3, pointer.address.index ? Z3_mk_bvadd(z3, pointer.address.index, bytes) : bytes);
        index->solved = wide;
        shown = expr_binary(op, type, pointer.shown, index);
    }
    pointer.shown = shown;
    pointer.doubt = pointer.doubt ? pointer.doubt : count.doubt;
    return pointer;
}

static Value subtract_pointers(Machine *machine, Type type, Value left, Value right)
{
    const Expr *shown = expr_binary(OP_SUBTRACT, offset_type, left.shown, right.shown);

    if (left.address.object != right.address.object || !left.shown->type.stride)
        return value_fresh(machine, type, shown,
                           doubt_at(machine, "the distance between two pointers"));
    Z3_ast bytes = Z3_mk_bvsub(machine->z3, address_position(machine, left.address),
                               address_position(machine, right.address));
    return value_convert(
        machine,
        integer(machine,
                Z3_mk_bvsdiv(machine->z3, bytes, z3_number(machine, left.shown->type.stride, 64)),
                shown, left.doubt ? left.doubt : right.doubt),
        type, NULL);
}

static void rule_out_undefined(Machine *machine, Operator op, Type type, Z3_ast left, Z3_ast right)
{
    Z3_context z3 = machine->z3;

    if (op == OP_DIVIDE || op == OP_REMAINDER)
        machine_provide(machine,
                        Z3_mk_not(z3, Z3_mk_eq(z3, right, z3_number(machine, 0, type.bits))),
                        "a divisor is zero");
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        machine_provide(machine, Z3_mk_bvult(z3, right, z3_number(machine, type.bits, type.bits)),
                        "a shift is too far");
    if (!type.is_signed || op > OP_SUBTRACT)
        return;
    const gint64 wide = op == OP_MULTIPLY ? 2 * type.bits : type.bits + 1;
    Maker *make = makers[op][TRUE];
    machine_provide(machine,
                    op == OP_DIVIDE || op == OP_REMAINDER
                        ? Z3_mk_bvsdiv_no_overflow(z3, left, right)
                        : Z3_mk_eq(z3,
                                   make(z3, resize(machine, left, type, wide),
                                        resize(machine, right, type, wide)),
                                   resize(machine, make(z3, left, right), type, wide)),
                    "a signed number overflows");
}

Value value_operate(Machine *machine, Operator op, Type type, Value left, Value right)
{
    const char *doubt = left.doubt ? left.doubt : right.doubt;

    if (type.kind == TYPE_POINTER)
        return move_pointer(machine, op, left, right);
    if (left.null && right.null)
        return subtract_pointers(machine, type, left, right);
    type.enumerators = NULL;
    const Expr *shown =
        retyped(op == OP_ADD || op == OP_SUBTRACT ? expr_sum(op, type, left.shown, right.shown)
                                                  : expr_binary(op, type, left.shown, right.shown),
                type);
    if (type.kind != TYPE_INTEGER || !left.bits || !right.bits)
        return value_fresh(machine, type, shown, doubt);
    Z3_ast one = resize(machine, left.bits, left.shown->type, type.bits);
    Z3_ast other = resize(machine, right.bits, right.shown->type, type.bits);
    rule_out_undefined(machine, op, type, one, other);
    return integer(machine, makers[op][type.is_signed](machine->z3, one, other), shown, doubt);
}
