/* Reads expressions. */
#include "whitebox/lowering.h"

static constexpr int MOST_NAME = 40;

/* One that is being read. */
typedef struct {
    Lowering *lowering;
    CXCursor cursor;
    const GArray *operands;
    Type type;
    Stretch stretch;
} Reading;

static const Operator operators[CXBinaryOperator_Last + 1] = {
    [CXBinaryOperator_Mul] = OP_MULTIPLY,    [CXBinaryOperator_MulAssign] = OP_MULTIPLY,
    [CXBinaryOperator_Div] = OP_DIVIDE,      [CXBinaryOperator_DivAssign] = OP_DIVIDE,
    [CXBinaryOperator_Rem] = OP_REMAINDER,   [CXBinaryOperator_RemAssign] = OP_REMAINDER,
    [CXBinaryOperator_Add] = OP_ADD,         [CXBinaryOperator_AddAssign] = OP_ADD,
    [CXBinaryOperator_Sub] = OP_SUBTRACT,    [CXBinaryOperator_SubAssign] = OP_SUBTRACT,
    [CXBinaryOperator_Shl] = OP_SHIFT_LEFT,  [CXBinaryOperator_ShlAssign] = OP_SHIFT_LEFT,
    [CXBinaryOperator_Shr] = OP_SHIFT_RIGHT, [CXBinaryOperator_ShrAssign] = OP_SHIFT_RIGHT,
    [CXBinaryOperator_And] = OP_BIT_AND,     [CXBinaryOperator_AndAssign] = OP_BIT_AND,
    [CXBinaryOperator_Xor] = OP_BIT_XOR,     [CXBinaryOperator_XorAssign] = OP_BIT_XOR,
    [CXBinaryOperator_Or] = OP_BIT_OR,       [CXBinaryOperator_OrAssign] = OP_BIT_OR,
    [CXBinaryOperator_LT] = OP_LESS,         [CXBinaryOperator_GT] = OP_GREATER,
    [CXBinaryOperator_LE] = OP_AT_MOST,      [CXBinaryOperator_GE] = OP_AT_LEAST,
    [CXBinaryOperator_EQ] = OP_EQUAL,        [CXBinaryOperator_NE] = OP_UNEQUAL,
};

/* A name that only ends in "free" often empties a thing and leaves it alive. */
static const char *const freeing[] = {"free",  "g_free", "kfree",    "vfree", "xfree",
                                      "zfree", "fclose", "closedir", NULL};

static gboolean start_together(CXCursor one, CXCursor other)
{
    return clang_equalLocations(clang_getRangeStart(clang_getCursorExtent(one)),
                                clang_getRangeStart(clang_getCursorExtent(other))) != 0;
}

/* libclang does not say which of the expressions that it leaves unnamed are implicit casts. */
static gboolean is_implicit_cast(CXCursor cursor, const GArray *operands)
{
    return cursor.kind == CXCursor_UnexposedExpr && operands->len == 1 &&
           start_together(cursor, child_at(operands, 0)) &&
           clang_getCursorType(cursor).kind != CXType_Dependent;
}

static gboolean is_hint(CXCursor cursor)
{
    g_autofree char *name =
        cursor.kind == CXCursor_CallExpr ? text_of(clang_getCursorSpelling(cursor)) : NULL;

    return name && g_str_has_prefix(name, "__builtin_expect") &&
           clang_Cursor_getNumArguments(cursor) > 0;
}

CXCursor cursor_bare(CXCursor cursor)
{
    g_autoptr(GArray) operands = cursor_children(cursor);

    if (is_hint(cursor))
        return cursor_bare(clang_Cursor_getArgument(cursor, 0));
    if (operands->len == 1 &&
        (cursor.kind == CXCursor_ParenExpr || is_implicit_cast(cursor, operands)))
        return cursor_bare(child_at(operands, 0));
    return cursor;
}

/* A constant keeps the name or the spelling that it is written with. */
static const Expr *read_operand(const Reading *reading, guint index)
{
    const Unit *unit = reading->lowering->unit;
    const CXCursor cursor = child_at(reading->operands, index);
    const Expr *operand = read_expr(reading->lowering, cursor);

    if (operand->kind != EXPR_CONSTANT || unit_macro(unit, reading->stretch))
        return operand;
    Expr *named = expr_new(*operand);
    const char *text = unit_text(unit, unit_stretch(unit, cursor));
    if (*text && strlen(text) <= MOST_NAME && (!strchr(text, ' ') || *text == '\''))
        named->text = text;
    return named;
}

static Expr *read_opaque(const Reading *reading, gboolean evaluated)
{
    Expr *expr =
        expr_new((Expr){.kind = EXPR_OPAQUE, .type = reading->type, .operands = g_ptr_array_new()});

    if (!unit_macro(reading->lowering->unit, reading->stretch))
        expr->text = unit_text(reading->lowering->unit, reading->stretch);
    for (guint i = 0; evaluated && i < reading->operands->len; i++)
        g_ptr_array_add(expr->operands, (gpointer)read_operand(reading, i));
    return expr;
}

/* Only for what has no effects, which libclang would pass over. */
static const Expr *fold(const Reading *reading, const Expr *otherwise)
{
    CXEvalResult result =
        reading->type.kind == TYPE_INTEGER ? clang_Cursor_Evaluate(reading->cursor) : NULL;
    const Expr *folded = otherwise;

    if (!result)
        return otherwise;
    if (clang_EvalResult_getKind(result) == CXEval_Int)
        folded = expr_constant(reading->type, clang_EvalResult_isUnsignedInt(result)
                                                  ? (gint64)clang_EvalResult_getAsUnsigned(result)
                                                  : clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return folded;
}

static const Expr *fold_if_constant(const Reading *reading, const Expr *expr)
{
    const gboolean constant =
        expr->left->kind == EXPR_CONSTANT && (!expr->right || expr->right->kind == EXPR_CONSTANT);

    return constant ? fold(reading, expr) : expr;
}

static enum CXChildVisitResult note_mention(CXCursor cursor, CXCursor parent, CXClientData lowering)
{
    guint offset = 0;

    clang_getFileLocation(clang_getCursorLocation(cursor), NULL, NULL, NULL, &offset);
    g_hash_table_add(((const Lowering *)lowering)->mentions, GUINT_TO_POINTER(offset));
    return CXChildVisit_Recurse;
}

static const Expr *read_name(const Reading *reading)
{
    const CXCursor declaration = clang_getCursorReferenced(reading->cursor);

    if (declaration.kind != CXCursor_VarDecl && declaration.kind != CXCursor_ParmDecl) {
        Expr *named =
            expr_new(*fold(reading, expr_new((Expr){.kind = EXPR_LITERAL, .type = reading->type})));
        named->text = text_of(clang_getCursorSpelling(declaration));
        return named;
    }
    Expr *expr = expr_variable(read_variable(reading->lowering, declaration));
    note_mention(reading->cursor, reading->cursor, reading->lowering);
    expr->line =
        reading->stretch.end ? unit_line(reading->lowering->unit, reading->stretch.start) : 0;
    if (expr->type.is_const &&
        (expr->variable->storage == STORAGE_GLOBAL || expr->variable->storage == STORAGE_STATIC))
        return fold(reading, expr);
    return expr;
}

static const Expr *address_of(Type type, const Expr *place)
{
    const Expr *whole = place;

    while (whole->kind == EXPR_MEMBER)
        whole = whole->left;
    if (whole->kind == EXPR_VARIABLE)
        whole->variable->address_taken = TRUE;
    return expr_unary(EXPR_ADDRESS, type, place);
}

static const Expr *cast_of(const Reading *reading, const Expr *operand, gboolean written)
{
    if (written && reading->type.kind == TYPE_OTHER && expr_bare(operand)->variable)
        expr_bare(operand)->variable->hidden = TRUE;
    Expr *cast = expr_unary(EXPR_CAST, reading->type, operand);
    if (written)
        cast->text = text_of(clang_getTypeSpelling(clang_getCursorType(reading->cursor)));
    Expr *folded = expr_new(*fold_if_constant(reading, cast));
    if (folded->kind == EXPR_CONSTANT && folded->value == operand->value)
        folded->text = operand->text;
    return folded;
}

/* Where a parameter is written as an array, libclang says that its value is one. */
static const Expr *read_cast(const Reading *reading, const Expr *operand)
{
    const gboolean written = reading->cursor.kind == CXCursor_CStyleCastExpr;

    if (operand->type.kind == TYPE_POINTER &&
        (reading->type.kind == TYPE_ARRAY || (reading->type.kind == TYPE_OTHER && !written)))
        return operand;
    if (reading->type.kind == TYPE_POINTER &&
        (operand->type.kind == TYPE_ARRAY || operand->kind == EXPR_LITERAL))
        return address_of(reading->type, operand);
    if (reading->type.kind == TYPE_POINTER && operand->kind == EXPR_CONSTANT && operand->value == 0)
        return expr_constant(reading->type, 0);
    return cast_of(reading, operand, written);
}

static const Expr *read_member(const Reading *reading)
{
    const CXCursor field = clang_getCursorReferenced(reading->cursor);
    CXType record = clang_getCanonicalType(clang_getCursorType(child_at(reading->operands, 0)));
    const Expr *whole = read_operand(reading, 0);

    if (whole->type.kind == TYPE_POINTER) {
        record = record.kind == CXType_Pointer ? clang_getPointeeType(record)
                                               : clang_getArrayElementType(record);
        whole = expr_unary(EXPR_TARGET, (Type){0}, whole);
    }
    Expr *member = expr_unary(EXPR_MEMBER, reading->type, whole);
    member->text = text_of(clang_getCursorSpelling(field));
    member->width = MAX(clang_getFieldDeclBitWidth(field), 0);
    member->value =
        reading->lowering->purpose != TO_DRAW ? clang_Type_getOffsetOf(record, member->text) : -1;
    return member;
}

static const Expr *read_element(const Reading *reading)
{
    const Expr *one = read_operand(reading, 0);
    const Expr *other = read_operand(reading, 1);
    const Expr *pointer = other->type.kind == TYPE_POINTER ? other : one;

    return expr_unary(EXPR_TARGET, reading->type,
                      expr_binary(OP_ADD, pointer->type, pointer, pointer == one ? other : one));
}

static const Expr *read_unary(const Reading *reading)
{
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(reading->cursor);
    const Expr *operand = read_operand(reading, 0);

    switch (kind) {
    case CXUnaryOperator_PostInc:
    case CXUnaryOperator_PostDec:
    case CXUnaryOperator_PreInc:
    case CXUnaryOperator_PreDec:
        return expr_new((Expr){
            .kind = EXPR_ASSIGN,
            .op = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc ? OP_ADD
                                                                                    : OP_SUBTRACT,
            .type = operand->type,
            .left = operand,
            .right = expr_constant(operand->type.kind == TYPE_INTEGER &&
                                           operand->type.bits >= int_type.bits
                                       ? operand->type
                                       : int_type,
                                   1),
            .postfix = kind <= CXUnaryOperator_PostDec});
    case CXUnaryOperator_AddrOf:
        return address_of(reading->type, operand);
    case CXUnaryOperator_Deref:
        return expr_unary(EXPR_TARGET, reading->type, operand);
    case CXUnaryOperator_Minus:
        return fold_if_constant(reading, expr_binary(OP_NEGATE, reading->type, operand, NULL));
    case CXUnaryOperator_Not:
        return fold_if_constant(reading, expr_binary(OP_COMPLEMENT, reading->type, operand, NULL));
    case CXUnaryOperator_LNot:
        return fold_if_constant(reading, expr_binary(OP_NOT, reading->type, operand, NULL));
    default:
        return operand;
    }
}

static const Expr *read_binary(const Reading *reading)
{
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(reading->cursor);

    if (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr)
        return read_logical(reading->lowering, reading->cursor, reading->operands);
    if (kind == CXBinaryOperator_Comma) {
        read_clause(reading->lowering, child_at(reading->operands, 0));
        return read_operand(reading, 1);
    }
    const Expr *left = read_operand(reading, 0);
    const Expr *right = read_operand(reading, 1);
    if (kind >= CXBinaryOperator_Assign)
        return expr_new((Expr){.kind = EXPR_ASSIGN,
                               .op = operators[kind],
                               .type = left->type,
                               .left = left,
                               .right = right});
    if (kind == CXBinaryOperator_Add && right->type.kind == TYPE_POINTER)
        return expr_binary(OP_ADD, right->type, right, left);
    const gboolean moves = left->type.kind == TYPE_POINTER && right->type.kind == TYPE_INTEGER &&
                           !op_compares(operators[kind]);
    Expr *expr = expr_binary(operators[kind], moves ? left->type : reading->type, left, right);
    if (op_compares(expr->op) && !unit_macro(reading->lowering->unit, reading->stretch)) {
        expr->text = unit_text(reading->lowering->unit, reading->stretch);
        expr->whole = reading->stretch;
        expr->split = unit_stretch(reading->lowering->unit, child_at(reading->operands, 0)).end;
    }
    return fold_if_constant(reading, expr);
}

static const Expr *read_call(const Reading *reading)
{
    Lowering *lowering = reading->lowering;

    if (is_hint(reading->cursor))
        return read_operand(reading, 1);
    const Expr *callee = read_operand(reading, 0);
    Expr *call = expr_new((Expr){.kind = EXPR_CALL,
                                 .type = reading->type,
                                 .left = callee,
                                 .operands = g_ptr_array_new(),
                                 .text = expr_spell(callee)});
    if (g_str_equal(call->text, "__builtin_constant_p"))
        return fold(reading, expr_constant(reading->type, 0));
    for (guint i = 1; i < reading->operands->len; i++)
        g_ptr_array_add(call->operands, (gpointer)read_operand(reading, i));
    call->frees = call->operands->len == 1 &&
                  (g_strv_contains(freeing, call->text) ||
                   (g_str_has_suffix(call->text, "free") &&
                    tokens_spell(&lowering->unit->tokens,
                                 unit_token(lowering->unit, reading->stretch.start), "free")));
    if (!never_returns(reading->cursor, child_at(reading->operands, 0)))
        return call;
    add_edge(lowering, add_node(lowering, NODE_STATEMENT, call, reading->stretch),
             lowering->routine->exit, EDGE_STOP);
    lowering->current = NULL;
    return expr_constant(int_type, 0);
}

static const Expr *read_unnamed(const Reading *reading)
{
    const GArray *operands = reading->operands;

    if (is_implicit_cast(reading->cursor, operands))
        return read_cast(reading, read_expr(reading->lowering, child_at(operands, 0)));
    if (operands->len == 4 && start_together(reading->cursor, child_at(operands, 1)) &&
        start_together(reading->cursor, child_at(operands, 2)))
        return read_choice(reading->lowering, reading->cursor, operands);
    const Expr *opaque = read_opaque(reading, TRUE);
    return operands->len ? opaque : fold(reading, opaque);
}

static enum CXChildVisitResult note_label(CXCursor cursor, CXCursor parent, CXClientData lowering)
{
    note_addressed_label(lowering, cursor);
    ((Lowering *)lowering)->written++; /* the text has its && */
    return CXChildVisit_Break;
}

static const Expr *read_leaf(const Reading *reading)
{
    Expr *leaf = read_opaque(reading, FALSE);

    if (reading->cursor.kind == CXCursor_AddrLabelExpr)
        clang_visitChildren(reading->cursor, note_label, reading->lowering);
    if (reading->cursor.kind == CXCursor_UnaryExpr)
        clang_visitChildren(reading->cursor, note_mention, reading->lowering);
    if (reading->cursor.kind == CXCursor_StringLiteral)
        leaf->kind = EXPR_LITERAL;
    if (reading->cursor.kind == CXCursor_CXXNullPtrLiteralExpr)
        return expr_constant(reading->type, 0);
    return reading->cursor.kind == CXCursor_GenericSelectionExpr ? leaf : fold(reading, leaf);
}

const Expr *read_expr(Lowering *lowering, CXCursor cursor)
{
    g_autoptr(GArray) operands = cursor_children(cursor);
    const Reading reading = {lowering, cursor, operands,
                             read_type(lowering, clang_getCursorType(cursor)),
                             unit_stretch(lowering->unit, cursor)};

    if (cursor.kind == CXCursor_DeclRefExpr)
        return read_name(&reading);
    if (operands->len == 0 || cursor.kind == CXCursor_UnaryExpr ||
        cursor.kind == CXCursor_GenericSelectionExpr)
        return read_leaf(&reading);
    switch (cursor.kind) {
    case CXCursor_ParenExpr:
        return read_expr(lowering, child_at(operands, 0));
    case CXCursor_CStyleCastExpr:
        return read_cast(&reading, read_expr(lowering, child_at(operands, operands->len - 1)));
    case CXCursor_MemberRefExpr:
        return read_member(&reading);
    case CXCursor_ArraySubscriptExpr:
        return read_element(&reading);
    case CXCursor_UnaryOperator:
        return read_unary(&reading);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_binary(&reading);
    case CXCursor_ConditionalOperator:
        return read_choice(lowering, cursor, operands);
    case CXCursor_CallExpr:
        return read_call(&reading);
    case CXCursor_StmtExpr:
        return read_statement_value(lowering, cursor, child_at(operands, 0));
    case CXCursor_UnexposedExpr:
        return read_unnamed(&reading);
    default:
        return read_opaque(&reading, TRUE);
    }
}
