/* Reads decisions, and the operators that evaluate only some of their operands. */
#include "whitebox/lowering.h"

static Operator logical_operator(CXCursor cursor)
{
    if (cursor.kind == CXCursor_UnaryOperator &&
        clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_LNot) {
        g_autoptr(GArray) operands = cursor_children(cursor);
        return logical_operator(cursor_bare(child_at(operands, 0))) ? OP_NOT : OP_NONE;
    }
    if (cursor.kind != CXCursor_BinaryOperator)
        return OP_NONE;
    if (clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_LAnd)
        return OP_AND;
    return clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_LOr ? OP_OR : OP_NONE;
}

/* One way to go on for each value. */
typedef struct {
    Fork *fork;
    Node *yes;
    Node *no;
    gboolean folds; /* a constant is no branch */
} Ways;

static const Expr *add_condition(Lowering *lowering, Ways ways, const Expr *expr, Stretch stretch)
{
    const gboolean constant = expr->kind == EXPR_CONSTANT;

    if (constant && ways.folds) {
        jump_to(lowering, expr->value ? ways.yes : ways.no);
        return expr;
    }
    Node *node = add_node(lowering, NODE_CONDITION, expr, stretch);
    if (node->macro && !constant && lowering->purpose != TO_PROBE)
        node->text = expr_spell(expr);
    node->fork = ways.fork;
    add_edge(lowering, node, ways.yes, EDGE_TRUE)->never = constant && !expr->value;
    add_edge(lowering, node, ways.no, EDGE_FALSE)->never = constant && expr->value;
    lowering->current = NULL;
    g_ptr_array_add(ways.fork->conditions, node);
    return expr_new((Expr){.kind = EXPR_CONDITION,
                           .type = int_type,
                           .left = expr,
                           .value = ways.fork->conditions->len - 1});
}

static const Expr *read_condition(Lowering *lowering, Ways ways, CXCursor written)
{
    const CXCursor cursor = cursor_bare(written);
    const Stretch stretch = unit_stretch(lowering->unit, cursor);
    const gboolean is_one =
        lowering->purpose == TO_PROBE && !ways.fork->macro && unit_macro(lowering->unit, stretch);
    const Operator op = is_one ? OP_NONE : logical_operator(cursor);
    g_autoptr(GArray) operands = op ? cursor_children(cursor) : NULL;

    if (op == OP_NONE)
        return add_condition(lowering, ways, read_expr(lowering, cursor), stretch);
    if (op == OP_NOT)
        return expr_binary(op, int_type,
                           read_condition(lowering,
                                          (Ways){ways.fork, ways.no, ways.yes, ways.folds},
                                          child_at(operands, 0)),
                           NULL);
    Node *second = node_new(NODE_JOIN);
    const Ways first = {ways.fork, op == OP_AND ? second : ways.yes,
                        op == OP_AND ? ways.no : second,
                        unit_macro(lowering->unit, stretch) != NULL};
    count_branch(lowering, stretch);
    const Expr *left = read_condition(lowering, first, child_at(operands, 0));
    place_node(lowering, second);
    ways.folds |= first.folds && left->kind != EXPR_CONSTANT;
    return expr_binary(op, int_type, left, read_condition(lowering, ways, child_at(operands, 1)));
}

void read_decision(Lowering *lowering, ForkKind kind, Stretch keyword, CXCursor cursor, Node *yes,
                   Node *no)
{
    const gboolean absent = clang_Cursor_isNull(cursor);
    Fork *fork = add_fork(lowering, kind, absent ? keyword : unit_stretch(lowering->unit, cursor));
    const Ways ways = {fork, yes, no, unit_macro(lowering->unit, keyword) != NULL};

    if (lowering->purpose == TO_PROBE)
        fork->macro = macro_name(lowering->unit, keyword);
    count_branch(lowering, keyword);
    fork->yes = yes;
    fork->no = no;
    fork->whole = absent ? add_condition(lowering, ways, expr_constant(int_type, 1), keyword)
                         : read_condition(lowering, ways, cursor);
    if (absent && fork->conditions->len)
        fork->text = ((Node *)fork->conditions->pdata[0])->text = "for (;;)";
    else if (fork->macro)
        fork->text = expr_spell(fork->whole);
}

/* The last operand of a value is no branch: the code goes on the same way whatever it is. */
const Expr *read_logical(Lowering *lowering, CXCursor cursor, const GArray *operands)
{
    const gboolean both = logical_operator(cursor) == OP_AND;
    Variable *value = add_temporary(lowering, cursor);
    Node *second = node_new(NODE_JOIN);
    Node *settled = node_new(NODE_JOIN);
    Node *after = node_new(NODE_JOIN);
    const Stretch stretch = unit_stretch(lowering->unit, cursor);
    const gboolean whole = lowering->purpose == TO_PROBE && !unit_macro(lowering->unit, stretch);

    read_decision(lowering, FORK_VALUE, stretch, whole ? cursor : child_at(operands, 0),
                  both ? second : settled, both ? settled : second);
    place_node(lowering, second);
    if (whole)
        add_assignment(lowering, value, expr_constant(int_type, both), clang_getNullCursor());
    else
        add_assignment(lowering, value,
                       expr_claim(read_expr(lowering, child_at(operands, 1)), TRUE),
                       child_at(operands, 1));
    jump_to(lowering, after);
    place_node(lowering, settled);
    add_assignment(lowering, value, expr_constant(int_type, !both), clang_getNullCursor());
    place_node(lowering, after);
    return expr_variable(value);
}

/* GNU's `a ?: b` has four operands, of which the first and the last are as written. */
const Expr *read_choice(Lowering *lowering, CXCursor cursor, const GArray *operands)
{
    const Stretch stretch = unit_stretch(lowering->unit, cursor);
    const CXCursor otherwise = child_at(operands, operands->len - 1);
    Variable *value = add_temporary(lowering, cursor);
    Node *yes = node_new(NODE_JOIN);
    Node *no = node_new(NODE_JOIN);
    Node *after = node_new(NODE_JOIN);

    if (operands->len == 3) {
        read_decision(lowering, FORK_CHOICE, stretch, child_at(operands, 0), yes, no);
        place_node(lowering, yes);
        add_assignment(lowering, value, read_expr(lowering, child_at(operands, 1)),
                       child_at(operands, 1));
    } else {
        const Stretch first = unit_stretch(lowering->unit, child_at(operands, 0));
        const Expr *kept = expr_new((Expr){.kind = EXPR_ASSIGN,
                                           .type = value->type,
                                           .left = expr_variable(value),
                                           .right = read_expr(lowering, child_at(operands, 0))});
        Fork *fork = add_fork(lowering, FORK_CHOICE, first);

        count_branch(lowering, stretch);
        fork->yes = yes;
        fork->no = no;
        fork->whole = add_condition(lowering, (Ways){fork, yes, no, FALSE}, kept, first);
        place_node(lowering, yes);
    }
    jump_to(lowering, after);
    place_node(lowering, no);
    add_assignment(lowering, value, read_expr(lowering, otherwise), otherwise);
    place_node(lowering, after);
    return expr_variable(value);
}
