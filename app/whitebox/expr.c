#include "whitebox/expr.h"

const Type int_type = {.kind = TYPE_INTEGER, .bits = 32, .is_signed = TRUE};

Expr *expr_new(Expr model)
{
    const int parts = (model.left ? model.left->size : 0) + (model.right ? model.right->size : 0);

    model.size = MIN(parts + 1, G_MAXINT / 4);
    return g_memdup2(&model, sizeof model);
}

Expr *expr_constant(Type type, gint64 value)
{
    return expr_new((Expr){.kind = EXPR_CONSTANT, .type = type, .value = value});
}

Expr *expr_name(Type type, const char *text)
{
    return expr_new((Expr){.kind = EXPR_NAME, .type = type, .text = text});
}

Expr *expr_unary(ExprKind kind, Type type, const Expr *operand)
{
    return expr_new((Expr){.kind = kind, .type = type, .left = operand});
}

Expr *expr_binary(Operator op, Type type, const Expr *left, const Expr *right)
{
    return expr_new((Expr){.kind = right ? EXPR_BINARY : EXPR_UNARY,
                           .op = op,
                           .type = type,
                           .left = left,
                           .right = right});
}

const Expr *expr_bare(const Expr *expr)
{
    while (expr->kind == EXPR_CAST || expr->kind == EXPR_CONDITION)
        expr = expr->left;
    return expr;
}

void expr_each(const Expr *expr, ExprVisitor *visit, gpointer data)
{
    if (!expr)
        return;
    expr_each(expr->left, visit, data);
    expr_each(expr->right, visit, data);
    for (guint i = 0; expr->operands && i < expr->operands->len; i++)
        expr_each(expr->operands->pdata[i], visit, data);
    visit(expr, data);
}
