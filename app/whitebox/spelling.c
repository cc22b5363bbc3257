/* Writes expressions as C, with the brackets that a careful reader would want. */
#include "whitebox/expr.h"

typedef enum {
    BINDS_ASSIGNMENT,
    BINDS_OR,
    BINDS_AND,
    BINDS_BITS,
    BINDS_COMPARISON,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_POSTFIX
} Binding;

static const struct {
    const char *sign;
    Binding binding;
} operators[] = {
    [OP_NONE] = {"", BINDS_ASSIGNMENT},
    [OP_MULTIPLY] = {"*", BINDS_PRODUCT},
    [OP_DIVIDE] = {"/", BINDS_PRODUCT},
    [OP_REMAINDER] = {"%", BINDS_PRODUCT},
    [OP_ADD] = {"+", BINDS_SUM},
    [OP_SUBTRACT] = {"-", BINDS_SUM},
    [OP_SHIFT_LEFT] = {"<<", BINDS_SHIFT},
    [OP_SHIFT_RIGHT] = {">>", BINDS_SHIFT},
    [OP_LESS] = {"<", BINDS_COMPARISON},
    [OP_GREATER] = {">", BINDS_COMPARISON},
    [OP_AT_MOST] = {"<=", BINDS_COMPARISON},
    [OP_AT_LEAST] = {">=", BINDS_COMPARISON},
    [OP_EQUAL] = {"==", BINDS_COMPARISON},
    [OP_UNEQUAL] = {"!=", BINDS_COMPARISON},
    [OP_BIT_AND] = {"&", BINDS_BITS},
    [OP_BIT_XOR] = {"^", BINDS_BITS},
    [OP_BIT_OR] = {"|", BINDS_BITS},
    [OP_AND] = {"&&", BINDS_AND},
    [OP_OR] = {"||", BINDS_OR},
    [OP_NEGATE] = {"-", BINDS_PREFIX},
    [OP_COMPLEMENT] = {"~", BINDS_PREFIX},
    [OP_NOT] = {"!", BINDS_PREFIX},
};

typedef struct {
    GString *out;
    IndexOf *index_of;
    gpointer data;
} Speller;

static void spell(const Speller *speller, const Expr *expr, Binding least);

char *type_spell(Type type, gint64 value)
{
    for (guint i = 0; type.enumerators && i < type.enumerators->len; i++) {
        if (g_array_index(type.enumerators, Enumerator, i).value == value)
            return g_strdup(g_array_index(type.enumerators, Enumerator, i).name);
    }
    if (type.kind == TYPE_POINTER && value == 0)
        return g_strdup("NULL");
    if (type.is_bool)
        return g_strdup(value ? "true" : "false");
    return g_strdup_printf(type.is_signed || type.kind != TYPE_INTEGER ? "%" G_GINT64_FORMAT
                                                                       : "%" G_GUINT64_FORMAT,
                           value);
}

/* Past what the code does not show. */
static const Expr *visible(const Expr *expr)
{
    while ((expr->kind == EXPR_CAST && !expr->text) || expr->kind == EXPR_CONDITION ||
           (expr->kind == EXPR_ADDRESS &&
            (expr->left->type.kind == TYPE_ARRAY || expr->left->kind == EXPR_LITERAL)))
        expr = expr->left;
    return expr;
}

static gboolean is_element(const Expr *pointer)
{
    return pointer->kind == EXPR_BINARY && pointer->type.kind == TYPE_POINTER &&
           (pointer->op == OP_ADD || pointer->op == OP_SUBTRACT);
}

static Binding binding_of(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_UNARY:
    case EXPR_BINARY:
        return operators[expr->op].binding;
    case EXPR_ASSIGN:
        return expr->postfix ? BINDS_POSTFIX : BINDS_ASSIGNMENT;
    case EXPR_TARGET:
        return is_element(visible(expr->left)) ? BINDS_POSTFIX : BINDS_PREFIX;
    case EXPR_ADDRESS:
    case EXPR_CAST:
        return BINDS_PREFIX;
    default:
        return BINDS_POSTFIX;
    }
}

static void spell_target(const Speller *speller, const Expr *pointer)
{
    if (!is_element(pointer)) {
        g_string_append_c(speller->out, '*');
        spell(speller, pointer, BINDS_PREFIX);
        return;
    }
    const gboolean back = pointer->op == OP_SUBTRACT;
    spell(speller, pointer->left, BINDS_POSTFIX);
    g_string_append(speller->out, back ? "[-" : "[");
    if (speller->index_of && pointer->right->solved)
        g_string_append_printf(speller->out, "%" G_GINT64_FORMAT,
                               speller->index_of(pointer->right->solved, speller->data));
    else
        spell(speller, pointer->right, back ? BINDS_PREFIX : BINDS_ASSIGNMENT);
    g_string_append_c(speller->out, ']');
}

static void spell_member(const Speller *speller, const Expr *expr)
{
    const Expr *whole = visible(expr->left);
    const gboolean arrow = whole->kind == EXPR_TARGET && !is_element(visible(whole->left));

    spell(speller, arrow ? whole->left : whole, BINDS_POSTFIX);
    g_string_append_printf(speller->out, "%s%s", arrow ? "->" : ".", expr->text);
}

/* Operands of bit operators, shifts and `||` are bracketed even where C does not need it. */
static void spell_binary(const Speller *speller, const Expr *expr)
{
    const Binding own = operators[expr->op].binding;
    const gboolean chain = visible(expr->left)->op == expr->op && own != BINDS_COMPARISON;
    Binding least = own + 1;

    if (own == BINDS_BITS || own == BINDS_SHIFT)
        least = BINDS_PREFIX;
    else if (own == BINDS_OR)
        least = BINDS_BITS;
    spell(speller, expr->left, chain || own >= BINDS_SUM ? own : least);
    g_string_append_printf(speller->out, " %s ", operators[expr->op].sign);
    spell(speller, expr->right, least);
}

static void spell_assignment(const Speller *speller, const Expr *expr)
{
    spell(speller, expr->left, expr->postfix ? BINDS_POSTFIX : BINDS_PREFIX);
    if (expr->postfix) {
        g_string_append(speller->out, expr->op == OP_ADD ? "++" : "--");
        return;
    }
    g_string_append_printf(speller->out, " %s= ", operators[expr->op].sign);
    spell(speller, expr->right, BINDS_ASSIGNMENT);
}

static void spell_call(const Speller *speller, const Expr *expr)
{
    g_string_append_printf(speller->out, "%s(", expr->text);
    for (guint i = 0; i < expr->operands->len; i++) {
        g_string_append(speller->out, i ? ", " : "");
        spell(speller, expr->operands->pdata[i], BINDS_ASSIGNMENT);
    }
    g_string_append_c(speller->out, ')');
}

static void spell_bare(const Speller *speller, const Expr *expr)
{
    g_autofree char *number = NULL;

    switch (expr->kind) {
    case EXPR_CONSTANT:
        number = type_spell(expr->type, expr->value);
        g_string_append(speller->out, expr->text ? expr->text : number);
        break;
    case EXPR_VARIABLE:
        g_string_append(speller->out, expr->variable->name);
        break;
    case EXPR_MEMBER:
        spell_member(speller, expr);
        break;
    case EXPR_TARGET:
        spell_target(speller, visible(expr->left));
        break;
    case EXPR_CAST:
        g_string_append_printf(speller->out, "(%s)", expr->text);
        spell(speller, expr->left, BINDS_PREFIX);
        break;
    case EXPR_ADDRESS:
    case EXPR_UNARY:
        g_string_append(speller->out, expr->op ? operators[expr->op].sign : "&");
        spell(speller, expr->left, expr->op == OP_NEGATE ? BINDS_POSTFIX : BINDS_PREFIX);
        break;
    case EXPR_BINARY:
        spell_binary(speller, expr);
        break;
    case EXPR_ASSIGN:
        spell_assignment(speller, expr);
        break;
    case EXPR_CALL:
        spell_call(speller, expr);
        break;
    default:
        g_string_append(speller->out, expr->text ? expr->text : "…");
    }
}

static void spell(const Speller *speller, const Expr *expr, Binding least)
{
    const gboolean bracketed = binding_of(visible(expr)) < least;

    g_string_append(speller->out, bracketed ? "(" : "");
    spell_bare(speller, visible(expr));
    g_string_append(speller->out, bracketed ? ")" : "");
}

char *expr_spell_at(const Expr *expr, IndexOf *index_of, gpointer data)
{
    const Speller speller = {g_string_new(NULL), index_of, data};

    spell(&speller, expr, BINDS_ASSIGNMENT);
    return g_string_free(speller.out, FALSE);
}

char *expr_spell(const Expr *expr)
{
    return expr_spell_at(expr, NULL, NULL);
}
