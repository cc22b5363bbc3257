#include "whitebox/mutants.h"

#include "whitebox/editable.h"
#include "whitebox/lowering.h"

typedef struct {
    const Unit *unit;
    GHashTable *editables;
    json_t *mutants;
    json_t *edits;
    int depth;
} Mutating;

/* Where an expression stands. */
typedef enum { AS_VALUE, AS_CONDITION, AS_OPERAND_OF_LOGIC, AS_STATEMENT } Use;

/* No replacement has another precedence than what it replaces, but for those of && and ||. */
static const struct {
    const char *written;
    const char *replacement;
    const char *name;
} swaps[] = {
    {"<", "<=", "boundary"},    {"<=", "<", "boundary"},    {">", ">=", "boundary"},
    {">=", ">", "boundary"},    {"<", ">=", "relational"},  {"<=", ">", "relational"},
    {">", "<=", "relational"},  {">=", "<", "relational"},  {"==", "!=", "relational"},
    {"!=", "==", "relational"}, {"&&", "||", "logical"},    {"||", "&&", "logical"},
    {"+", "-", "arithmetic"},   {"-", "+", "arithmetic"},   {"*", "/", "arithmetic"},
    {"/", "*", "arithmetic"},   {"%", "*", "arithmetic"},   {"+=", "-=", "arithmetic"},
    {"-=", "+=", "arithmetic"}, {"*=", "/=", "arithmetic"}, {"/=", "*=", "arithmetic"},
    {"++", "--", "arithmetic"}, {"--", "++", "arithmetic"},
};

/* On one line, and whole; NULL if it holds a directive, or something that must not be there twice.
 */
static char *spell(const Unit *unit, Stretch stretch)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint end = stretch.start;

    for (int i = unit_token(unit, stretch.start); i < unit_token(unit, stretch.end); i++) {
        const Token *token = &unit->tokens.at[i];

        if (token_is_directive(token) || token->kind == TOKEN_SEMICOLON)
            return NULL;
        g_string_append(text, token->offset > end && text->len ? " " : "");
        g_string_append_len(text, unit->tokens.text + token->offset, token->length);
        end = token->offset + token->length;
    }
    return strchr(text->str, '\n') ? NULL : g_strdup(text->str);
}

/* Takes the replacement, which is "" for a statement that is removed. The `conversion` gives the
 * original the same type. */
static void add_mutant(Mutating *mutating, Stretch stretch, const char *name, char *replacement,
                       const char *conversion)
{
    const size_t index = json_array_size(mutating->mutants);

    json_array_append_new(mutating->mutants,
                          json_pack("{si si ss ss}", "start", stretch.start, "end", stretch.end,
                                    "operator", name, "replacement", replacement));
    edits_wrap(mutating->edits, stretch, mutating->depth++,
               g_strdup_printf("(fagan_is(FAGAN_FIRST + %zu) ? (%s) : %s(", index,
                               *replacement ? replacement : "(void)0", conversion),
               g_strdup("))"));
    g_free(replacement);
}

static gboolean is_pointer(CXCursor cursor)
{
    return clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_Pointer;
}

static gboolean is_logic(CXCursor cursor)
{
    return cursor.kind == CXCursor_BinaryOperator &&
           (clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_LAnd ||
            clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_LOr);
}

static void swap_binary(Mutating *mutating, CXCursor cursor, const GArray *parts, Use use)
{
    const Unit *unit = mutating->unit;
    const Stretch whole = unit_stretch(unit, cursor);
    const Stretch first = unit_stretch(unit, child_at(parts, 0));
    const Stretch op = operator_after(unit, first.end);
    g_autofree char *written =
        text_of(clang_getBinaryOperatorKindSpelling(clang_getCursorBinaryOperatorKind(cursor)));
    g_autofree char *left = spell(unit, first);
    g_autofree char *right = spell(unit, unit_stretch(unit, child_at(parts, 1)));
    const gboolean brackets = is_logic(cursor) && use == AS_OPERAND_OF_LOGIC;
    const gboolean chained = is_logic(cursor) && is_logic(child_at(parts, 0));

    if (!op.end || !left || !right || !editables_hold(mutating->editables, first) ||
        (strchr("+-", *written) && is_pointer(child_at(parts, 1))))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(swaps); i++) {
        if (g_str_equal(swaps[i].written, written))
            add_mutant(mutating, whole, swaps[i].name,
                       g_strconcat(brackets ? "(" : "", chained ? "(" : "", left,
                                   chained ? ") " : " ", swaps[i].replacement, " ", right,
                                   brackets ? ")" : "", NULL),
                       "");
    }
}

static void swap_unary(Mutating *mutating, CXCursor cursor, const GArray *parts)
{
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);
    const Stretch whole = unit_stretch(mutating->unit, cursor);
    const Stretch inner = unit_stretch(mutating->unit, child_at(parts, 0));
    g_autofree char *operand = editables_hold(mutating->editables, inner) &&
                                       inner.end - inner.start < whole.end - whole.start
                                   ? spell(mutating->unit, inner)
                                   : NULL;
    const char *other =
        kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc ? "--" : "++";

    if (operand && kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec)
        add_mutant(mutating, whole, "arithmetic",
                   kind <= CXUnaryOperator_PostDec ? g_strconcat(operand, other, NULL)
                                                   : g_strconcat(other, operand, NULL),
                   "");
    else if (operand && kind == CXUnaryOperator_Minus)
        add_mutant(mutating, whole, "negation", g_strdup(operand), "");
    else if (operand && kind == CXUnaryOperator_LNot)
        add_mutant(mutating, whole, "negation", g_strconcat("!!", operand, NULL), "");
}

/* 1 becomes 0, and any other the next, with the same suffix. */
static void change_constant(Mutating *mutating, Stretch stretch, const char *text)
{
    char *suffix = NULL;
    const guint64 value = g_ascii_strtoull(text, &suffix, 0);
    const gboolean hex = g_ascii_strncasecmp(text, "0x", 2) == 0;

    if (value < G_MAXINT32 && !suffix[strspn(suffix, "uUlL")])
        add_mutant(
            mutating, stretch, "constant",
            g_strdup_printf(hex ? "0x%X%s" : "%u%s", value == 1 ? 0 : (guint)value + 1, suffix),
            "");
}

/* A comparison, a `!` and a logical operator each have their own opposites. */
static gboolean has_an_opposite(CXCursor cursor)
{
    const enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(cursor);

    return is_logic(cursor) || (kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE) ||
           cursor.kind == CXCursor_IntegerLiteral ||
           clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_LNot;
}

static gboolean has_an_effect(CXCursor cursor)
{
    const enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(cursor);

    return cursor.kind == CXCursor_CallExpr || cursor.kind == CXCursor_CompoundAssignOperator ||
           clang_getCursorBinaryOperatorKind(cursor) == CXBinaryOperator_Assign ||
           (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec);
}

static void mutate_expression(Mutating *mutating, CXCursor cursor, const GArray *parts, Use use)
{
    const Stretch stretch = unit_stretch(mutating->unit, cursor);
    const gboolean written = !unit_macro(mutating->unit, stretch);
    const gboolean tested = (use == AS_CONDITION || use == AS_OPERAND_OF_LOGIC) &&
                            !(written && has_an_opposite(cursor));
    g_autofree char *text = spell(mutating->unit, stretch);

    mutating->depth = 0;
    if (!text || !editables_hold(mutating->editables, stretch))
        return;
    if (use == AS_STATEMENT && has_an_effect(cursor))
        add_mutant(mutating, stretch, "removal", g_strdup(""), "(void)");
    if (tested)
        add_mutant(mutating, stretch, "negation", g_strdup_printf("!(%s)", text), "!!");
    if (!written)
        return;
    if (cursor.kind == CXCursor_BinaryOperator || cursor.kind == CXCursor_CompoundAssignOperator)
        swap_binary(mutating, cursor, parts, use);
    else if (cursor.kind == CXCursor_UnaryOperator)
        swap_unary(mutating, cursor, parts);
    else if (cursor.kind == CXCursor_IntegerLiteral)
        change_constant(mutating, stretch, text);
}

/* A whole decision becomes 0, and an operand of && or || what leaves the rest to decide. The other
 * constants would cost as much, and mostly survive where another mutant already does. */
static void replace_condition(Mutating *mutating, CXCursor parent, CXCursor cursor)
{
    const Stretch stretch = unit_stretch(mutating->unit, cursor);
    const CXCursor bare = cursor_bare(cursor);
    const gboolean in_and = clang_getCursorBinaryOperatorKind(parent) == CXBinaryOperator_LAnd;
    g_autofree char *text = spell(mutating->unit, stretch);

    if (!text || !editables_hold(mutating->editables, stretch) ||
        bare.kind == CXCursor_IntegerLiteral || (is_logic(parent) && is_logic(bare)))
        return;
    mutating->depth = -1; /* outside the others, which keep the expression's type */
    add_mutant(mutating, stretch, "condition", g_strdup(in_and ? "1" : "0"), "!!");
}

static gboolean is_between_semicolons(const Unit *unit, Stretch stretch)
{
    return tokens_kind(&unit->tokens, unit_token(unit, stretch.start) - 1) == TOKEN_SEMICOLON &&
           tokens_kind(&unit->tokens, unit_token(unit, stretch.end)) == TOKEN_SEMICOLON;
}

static Use use_of(const Unit *unit, CXCursor parent, Use own, const GArray *parts, guint index)
{
    const gboolean last = index + 1 == parts->len;

    switch (parent.kind) {
    case CXCursor_IfStmt:
    case CXCursor_WhileStmt:
        return index == 0 ? AS_CONDITION : AS_STATEMENT;
    case CXCursor_DoStmt:
        return last ? AS_CONDITION : AS_STATEMENT;
    case CXCursor_ForStmt:
        if (!last && is_between_semicolons(unit, unit_stretch(unit, child_at(parts, index))))
            return AS_CONDITION;
        return last ? AS_STATEMENT : AS_VALUE;
    case CXCursor_ConditionalOperator:
        return index == 0 ? AS_CONDITION : AS_VALUE;
    case CXCursor_CompoundStmt:
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
    case CXCursor_LabelStmt:
        return own == AS_VALUE && last ? AS_VALUE : AS_STATEMENT;
    case CXCursor_ParenExpr:
        return own == AS_OPERAND_OF_LOGIC ? AS_CONDITION : own;
    case CXCursor_UnexposedExpr:
        return parts->len == 1 ? own : AS_VALUE;
    case CXCursor_ReturnStmt:
    case CXCursor_VarDecl:
        return AS_VALUE;
    default:
        if (is_logic(parent))
            return AS_OPERAND_OF_LOGIC;
        return clang_isExpression(parent.kind) || !last ? AS_VALUE : AS_STATEMENT;
    }
}

static gboolean is_fixed_in_declaration(const Unit *unit, CXCursor parent, CXCursor part)
{
    return clang_Cursor_hasVarDeclGlobalStorage(parent) ||
           tokens_spell(&unit->tokens, unit_token(unit, unit_stretch(unit, parent).start),
                        "constexpr") ||
           unit_stretch(unit, part).start !=
               unit_stretch(unit, clang_Cursor_getVarDeclInitializer(parent)).start;
}

static gboolean calls_a_builtin(CXCursor cursor)
{
    g_autofree char *callee =
        cursor.kind == CXCursor_CallExpr ? text_of(clang_getCursorSpelling(cursor)) : NULL;

    return callee && g_str_has_prefix(callee, "__builtin");
}

/* What must stay constant, or is never evaluated. A null pointer is such a constant. */
static gboolean is_fixed(const Unit *unit, CXCursor parent, const GArray *parts, guint index)
{
    const CXCursor part = child_at(parts, index);
    const gboolean last = index + 1 == parts->len;

    if (parent.kind == CXCursor_VarDecl)
        return is_fixed_in_declaration(unit, parent, part);
    if (parent.kind == CXCursor_CaseStmt || parent.kind == CXCursor_CompoundLiteralExpr ||
        (parent.kind == CXCursor_UnexposedExpr && parts->len > 1))
        return !last;
    if (parent.kind == CXCursor_CStyleCastExpr || parent.kind == CXCursor_UnexposedExpr)
        return !last || (is_pointer(parent) && cursor_bare(part).kind == CXCursor_IntegerLiteral);
    return parent.kind == CXCursor_UnaryExpr || parent.kind == CXCursor_GenericSelectionExpr ||
           parent.kind == CXCursor_GCCAsmStmt || (index > 1 && calls_a_builtin(parent));
}

static void mutate(Mutating *mutating, CXCursor cursor, Use use)
{
    g_autoptr(GArray) parts = cursor_children(cursor);
    const gboolean made = unit_macro(mutating->unit, unit_stretch(mutating->unit, cursor)) != NULL;
    const gboolean wraps =
        !made && (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_UnexposedExpr);

    if (clang_isExpression(cursor.kind) && !wraps)
        mutate_expression(mutating, cursor, parts, use);
    for (guint i = 0; i < parts->len && !made; i++) {
        if (is_fixed(mutating->unit, cursor, parts, i))
            continue;
        const Use inner = use_of(mutating->unit, cursor, use, parts, i);
        if (!wraps && (inner == AS_CONDITION || inner == AS_OPERAND_OF_LOGIC))
            replace_condition(mutating, cursor, child_at(parts, i));
        mutate(mutating, child_at(parts, i), inner);
    }
}

json_t *mutants_find(const Unit *unit, CXCursor function)
{
    g_autoptr(GArray) parts = cursor_children(function);
    Mutating mutating = {unit, editables_new(unit, function), json_array(), json_array(), 0};

    mutate(&mutating, child_at(parts, parts->len - 1), AS_STATEMENT);
    return json_pack("{so so}", "mutants", mutating.mutants, "edits", mutating.edits);
}
