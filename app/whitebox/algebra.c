/* Puts conditions as a person would who worked them out by hand. */
#include "whitebox/expr.h"

/* Larger numbers are left as they are, so that gathering them cannot overflow. */
static constexpr gint64 MOST_GATHERED = G_GINT64_CONSTANT(1) << 33;
static constexpr gint64 MOST_FACTOR = 1 << 16;
static constexpr int MOST_TERMS = 8;

static const Type long_type = {.kind = TYPE_INTEGER, .bits = 64, .is_signed = TRUE};

static const struct {
    Operator opposite;
    Operator mirrored;
} comparisons[] = {
    [OP_LESS] = {OP_AT_LEAST, OP_GREATER},    [OP_GREATER] = {OP_AT_MOST, OP_LESS},
    [OP_AT_MOST] = {OP_GREATER, OP_AT_LEAST}, [OP_AT_LEAST] = {OP_LESS, OP_AT_MOST},
    [OP_EQUAL] = {OP_UNEQUAL, OP_EQUAL},      [OP_UNEQUAL] = {OP_EQUAL, OP_UNEQUAL},
};

/* A sum of multiples, and a constant. */
typedef struct {
    const Expr *terms[MOST_TERMS];
    gint64 factors[MOST_TERMS];
    int count;
    gint64 constant;
} Linear;

static gboolean is_small(const Expr *expr, gint64 most)
{
    return expr->kind == EXPR_CONSTANT && expr->value < most &&
           expr->value > (expr->type.is_signed ? -most : -1);
}

static gboolean is_sum(const Expr *expr)
{
    return expr->kind == EXPR_BINARY && (expr->op == OP_ADD || expr->op == OP_SUBTRACT);
}

static const Expr *plus_constant(Type type, const Expr *expr, gint64 constant)
{
    if (constant == 0)
        return expr;
    return expr_binary(constant > 0 ? OP_ADD : OP_SUBTRACT, type, expr,
                       expr_constant(long_type, ABS(constant)));
}

const Expr *expr_sum(Operator op, Type type, const Expr *left, const Expr *right)
{
    if (op == OP_ADD && left->kind == EXPR_CONSTANT && right->kind != EXPR_CONSTANT)
        return expr_sum(op, type, right, left);
    if (!is_small(right, MOST_GATHERED))
        return expr_binary(op, type, left, right);
    const gint64 added = op == OP_ADD ? right->value : -right->value;
    if (is_sum(left) && left->type.bits == type.bits && left->type.is_signed == type.is_signed &&
        is_small(left->right, MOST_GATHERED))
        return plus_constant(type, left->left,
                             added +
                                 (left->op == OP_ADD ? left->right->value : -left->right->value));
    return added ? expr_binary(op, type, left, right) : left;
}

static gboolean add_term(Linear *sum, const Expr *expr, gint64 factor)
{
    g_autofree char *text = expr_spell(expr);

    for (int i = 0; i < sum->count; i++) {
        g_autofree char *other = expr_spell(sum->terms[i]);
        if (g_str_equal(text, other)) {
            sum->factors[i] += factor;
            return TRUE;
        }
    }
    if (sum->count == MOST_TERMS || expr->kind == EXPR_CONSTANT)
        return FALSE;
    sum->terms[sum->count] = expr;
    sum->factors[sum->count++] = factor;
    return TRUE;
}

/* Unsigned sums wrap, and so stay whole. */
static gboolean gather(Linear *sum, const Expr *expr, gint64 factor)
{
    if (ABS(factor) > MOST_FACTOR || expr->type.kind != TYPE_INTEGER)
        return FALSE;
    if (is_small(expr, MOST_GATHERED)) {
        sum->constant += factor * expr->value;
        return TRUE;
    }
    if (!expr->type.is_signed)
        return add_term(sum, expr, factor);
    if (is_sum(expr) && expr->left->type.kind == TYPE_INTEGER)
        return gather(sum, expr->left, factor) &&
               gather(sum, expr->right, expr->op == OP_ADD ? factor : -factor);
    if (expr->op == OP_NEGATE)
        return gather(sum, expr->left, -factor);
    if (expr->op == OP_MULTIPLY && is_small(expr->left, MOST_FACTOR))
        return gather(sum, expr->right, factor * expr->left->value);
    if (expr->op == OP_MULTIPLY && is_small(expr->right, MOST_FACTOR))
        return gather(sum, expr->left, factor * expr->right->value);
    return add_term(sum, expr, factor);
}

/* The terms whose factors have that sign; NULL if there are none. */
static const Expr *side_of(const Linear *sum, int sign)
{
    const Expr *side = NULL;

    for (int i = 0; i < sum->count; i++) {
        const gint64 factor = sum->factors[i] * sign;
        const Expr *term = sum->terms[i];

        if (factor > 1)
            term = expr_binary(OP_MULTIPLY, long_type, expr_constant(long_type, factor), term);
        if (factor > 0)
            side = side ? expr_binary(OP_ADD, long_type, side, term) : term;
    }
    return side;
}

const Expr *expr_comparison(Operator op, const Expr *left, const Expr *right)
{
    Linear sum = {0};

    if (left->kind == EXPR_CONSTANT && right->kind != EXPR_CONSTANT)
        return expr_comparison(comparisons[op].mirrored, right, left);
    if ((!is_sum(left) && !is_sum(right) && left->op != OP_NEGATE) || !gather(&sum, left, 1) ||
        !gather(&sum, right, -1))
        return expr_binary(op, int_type, left, right);
    const Expr *more = side_of(&sum, 1);
    const Expr *less = side_of(&sum, -1);
    if (more && less)
        return expr_binary(op, int_type, more, plus_constant(long_type, less, -sum.constant));
    if (more)
        return expr_binary(op, int_type, more, expr_constant(long_type, -sum.constant));
    if (less)
        return expr_binary(comparisons[op].mirrored, int_type, less,
                           expr_constant(long_type, sum.constant));
    return expr_binary(op, int_type, left, right);
}

static const Expr *as_tested(const Expr *expr)
{
    while (expr->kind == EXPR_CONDITION ||
           (expr->kind == EXPR_CAST && (!expr->text || expr->type.is_bool)))
        expr = expr->left;
    return expr;
}

const Expr *expr_claim(const Expr *expr, gboolean truth)
{
    expr = as_tested(expr);
    if (expr->op == OP_NOT)
        return expr_claim(expr->left, !truth);
    if (expr->op == OP_AND || expr->op == OP_OR)
        return expr_binary((expr->op == OP_AND) == truth ? OP_AND : OP_OR, int_type,
                           expr_claim(expr->left, truth), expr_claim(expr->right, truth));
    if (expr->kind == EXPR_BINARY && op_compares(expr->op) &&
        (truth || expr->left->type.kind != TYPE_FLOATING))
        return truth
                   ? expr
                   : expr_binary(comparisons[expr->op].opposite, int_type, expr->left, expr->right);
    if (expr->type.is_bool || !type_is_scalar(expr->type) || op_compares(expr->op))
        return truth ? expr : expr_binary(OP_NOT, int_type, expr, NULL);
    return expr_binary(truth ? OP_UNEQUAL : OP_EQUAL, int_type, expr, expr_constant(expr->type, 0));
}
