/* Reads statements. */
#include "whitebox/lowering.h"

static constexpr guint MOST_HEADING = 4000; /* bytes in the brackets of a `for` */

typedef enum { FOR_START, FOR_TEST, FOR_STEP, FOR_BODY, N_FOR_PARTS } ForPart;

static Stretch keyword_of(const Lowering *lowering, CXCursor cursor)
{
    const guint start = unit_stretch(lowering->unit, cursor).start;

    return (Stretch){start, start + 1};
}

void add_assignment(Lowering *lowering, Variable *temporary, const Expr *value, CXCursor cursor)
{
    const Expr *expr = expr_new((Expr){.kind = EXPR_ASSIGN,
                                       .type = temporary->type,
                                       .left = expr_variable(temporary),
                                       .right = value});
    Node *node = add_node(lowering, NODE_STATEMENT, expr, unit_stretch(lowering->unit, cursor));

    if (clang_Cursor_isNull(cursor) || (node->macro && value->kind == EXPR_CONSTANT))
        node->text = NULL;
    else if (node->macro)
        node->text = expr_spell(value);
}

static void read_block(Lowering *lowering, const GArray *parts, guint count)
{
    for (guint i = 0; i < count; i++)
        read_statement(lowering, child_at(parts, i));
}

const Expr *read_statement_value(Lowering *lowering, CXCursor cursor, CXCursor block)
{
    g_autoptr(GArray) parts = cursor_children(block);
    const CXCursor last = child_at(parts, parts->len - 1);
    const gboolean has_value = clang_isExpression(last.kind) != 0;

    lowering->values++;
    read_block(lowering, parts, parts->len - has_value);
    lowering->values--;
    if (!has_value)
        return expr_constant(int_type, 0);
    Variable *value = add_temporary(lowering, cursor);
    add_assignment(lowering, value, read_expr(lowering, last), last);
    return expr_variable(value);
}

static void read_declaration(Lowering *lowering, CXCursor cursor)
{
    Variable *variable = read_variable(lowering, cursor);
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(cursor);
    g_autoptr(GArray) parts = cursor_children(cursor);

    if (variable->storage != STORAGE_LOCAL) {
        Node *before = g_steal_pointer(&lowering->current);
        const guint first = lowering->routine->nodes->len;

        /* It is set before the program starts. The labels that it names still count. */
        if (!clang_Cursor_isNull(initialiser))
            read_expr(lowering, initialiser);
        for (guint i = first; i < lowering->routine->nodes->len; i++)
            ((Node *)lowering->routine->nodes->pdata[i])->text = NULL;
        jump_to(lowering, lowering->routine->exit);
        lowering->current = before;
        return;
    }
    if (clang_getCanonicalType(clang_getCursorType(cursor)).kind == CXType_VariableArray) {
        for (guint i = 0; i < parts->len; i++)
            read_clause(lowering, child_at(parts, i));
    }
    const Expr *value = clang_Cursor_isNull(initialiser) ? NULL : read_expr(lowering, initialiser);
    Stretch stretch = unit_stretch(lowering->unit, cursor);
    Node *node = add_node(lowering, NODE_DECLARATION, value, stretch);
    node->variable = variable;
    if (!value)
        node->text = NULL;
}

static void read_if(Lowering *lowering, CXCursor cursor, const GArray *parts)
{
    Node *yes = node_new(NODE_JOIN);
    Node *no = node_new(NODE_JOIN);
    Node *after = node_new(NODE_JOIN);

    read_decision(lowering, FORK_IF, keyword_of(lowering, cursor), child_at(parts, 0), yes, no);
    place_node(lowering, yes);
    read_statement(lowering, child_at(parts, 1));
    jump_to(lowering, after);
    place_node(lowering, no);
    read_statement(lowering, child_at(parts, 2));
    place_node(lowering, after);
}

/* A macro's `do { } while (0)` only wraps statements. */
static void keep_loop(const Lowering *lowering, Loop *loop, const Fork *fork, gboolean tests_first)
{
    const Expr *test = expr_bare(fork->whole);

    loop->text = fork->text;
    if (tests_first || test->kind != EXPR_CONSTANT || test->value)
        g_ptr_array_add(lowering->routine->loops, loop);
    else
        loop->enter = NULL;
}

static void read_loop(Lowering *lowering, CXCursor cursor, const CXCursor parts[N_FOR_PARTS])
{
    const gboolean tests_first = cursor.kind != CXCursor_DoStmt;
    const Stretch keyword = keyword_of(lowering, cursor);
    const Lowering outside = *lowering;
    Node *head = node_new(NODE_JOIN);
    Node *round = node_new(NODE_JOIN);
    Node *after = node_new(NODE_JOIN);
    guint fork = 0;

    read_clause(lowering, parts[FOR_START]);
    const Loop model = {unit_line(lowering->unit, keyword.start),
                        NULL,
                        place_node(lowering, node_new(NODE_JOIN)),
                        round,
                        after,
                        outside.loop};
    Loop *loop = g_memdup2(&model, sizeof model);
    place_node(lowering, head);
    if (tests_first) {
        fork = lowering->routine->forks->len;
        read_decision(lowering, FORK_LOOP, keyword, parts[FOR_TEST], round, after);
    }
    lowering->breaks = after;
    lowering->continues = node_new(NODE_JOIN);
    lowering->loop = loop;
    place_node(lowering, round);
    read_statement(lowering, parts[FOR_BODY]);
    place_node(lowering, lowering->continues);
    lowering->breaks = outside.breaks;
    lowering->continues = outside.continues;
    lowering->loop = outside.loop;
    read_clause(lowering, parts[FOR_STEP]);
    if (!tests_first) {
        fork = lowering->routine->forks->len;
        read_decision(lowering, FORK_LOOP, keyword, parts[FOR_TEST], head, after);
    }
    jump_to(lowering, head);
    place_node(lowering, after);
    keep_loop(lowering, loop, lowering->routine->forks->pdata[fork], tests_first);
}

/* The tree does not say which parts a `for` has, so they are looked for where it is spelled, which
 * may be in a macro's definition. */
static void find_written_parts(const Unit *unit, CXCursor cursor, gboolean written[N_FOR_PARTS])
{
    CXFile file = NULL;
    CXToken *tokens = NULL;
    guint start = 0;
    guint count = 0;
    size_t size = 0;
    int depth = 0;

    clang_getSpellingLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, &start);
    if (!file || !clang_getFileContents(unit->tree, file, &size))
        return;
    clang_tokenize(unit->tree,
                   clang_getRange(clang_getLocationForOffset(unit->tree, file, start),
                                  clang_getLocationForOffset(unit->tree, file,
                                                             MIN(start + MOST_HEADING, size))),
                   &tokens, &count);
    for (guint i = 1, part = FOR_START; i < count && part < FOR_BODY; i++) {
        g_autofree char *spelled = text_of(clang_getTokenSpelling(unit->tree, tokens[i]));
        const char *word = spelled + strspn(spelled, "\\\n");

        if (clang_getTokenKind(tokens[i]) == CXToken_Comment)
            continue;
        depth -= *word == ')';
        if ((depth == 1 && *word == ';') || (depth == 0 && *word == ')'))
            part++;
        else
            written[part] |= depth > 0;
        depth += *word == '(';
    }
    clang_disposeTokens(unit->tree, tokens, count);
}

static void read_for(Lowering *lowering, CXCursor cursor, const GArray *children)
{
    const gboolean all = children->len == N_FOR_PARTS;
    gboolean written[N_FOR_PARTS] = {all, all, all, FALSE};
    CXCursor parts[N_FOR_PARTS];
    guint used = 0;

    if (!all && children->len > 1)
        find_written_parts(lowering->unit, cursor, written);
    if (written[FOR_START] + written[FOR_TEST] + written[FOR_STEP] != (int)children->len - 1 &&
        !lowering->routine->gap)
        lowering->routine->gap =
            g_strdup_printf("The parts of the loop on line %d cannot be told apart.",
                            unit_line(lowering->unit, keyword_of(lowering, cursor).start));
    for (int part = FOR_START; part < FOR_BODY; part++)
        parts[part] = written[part] && used + 1 < children->len ? child_at(children, used++)
                                                                : clang_getNullCursor();
    parts[FOR_BODY] = child_at(children, children->len - 1);
    read_loop(lowering, cursor, parts);
}

static void read_switch(Lowering *lowering, Stretch keyword, const GArray *parts)
{
    const Stretch stretch = unit_stretch(lowering->unit, child_at(parts, 0));
    const Lowering outside = *lowering;
    const Expr *value = read_expr(lowering, child_at(parts, 0));
    Node *node = add_node(lowering, NODE_SWITCH, value, stretch);
    gboolean has_default = FALSE;

    node->fork = add_fork(lowering, FORK_SWITCH, stretch);
    node->fork->macro =
        lowering->purpose == TO_PROBE ? macro_name(lowering->unit, keyword) : node->fork->macro;
    node->text = node->fork->text = g_strdup_printf("switch (%s)", node->text);
    lowering->chooser = node;
    lowering->breaks = node_new(NODE_JOIN);
    lowering->current = NULL;
    read_statement(lowering, child_at(parts, 1));
    for (guint i = 0; i < node->out->len; i++)
        has_default |= node_edge(node, i)->kind == EDGE_DEFAULT;
    if (!has_default)
        add_edge(lowering, node, lowering->breaks, EDGE_DEFAULT);
    place_node(lowering, lowering->breaks);
    lowering->breaks = outside.breaks;
    lowering->chooser = outside.chooser;
}

static const Expr *read_case_value(Lowering *lowering, CXCursor cursor)
{
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    Expr *value = expr_constant(lowering->chooser->expr->type,
                                result ? clang_EvalResult_getAsLongLong(result) : 0);

    if (!unit_macro(lowering->unit, keyword_of(lowering, cursor)) ||
        !strchr(unit_text(lowering->unit, unit_stretch(lowering->unit, cursor)), '('))
        value->text = unit_text(lowering->unit, unit_stretch(lowering->unit, cursor));
    if (result)
        clang_EvalResult_dispose(result);
    return value;
}

static void read_case(Lowering *lowering, CXCursor cursor, const GArray *parts)
{
    Node *node = place_node(lowering, node_new(NODE_JOIN));

    if (lowering->chooser && cursor.kind == CXCursor_DefaultStmt) {
        add_edge(lowering, lowering->chooser, node, EDGE_DEFAULT);
    } else if (lowering->chooser) {
        Edge *edge = add_edge(lowering, lowering->chooser, node, EDGE_CASE);

        count_branch(lowering, keyword_of(lowering, cursor));
        edge->low = read_case_value(lowering, child_at(parts, 0));
        edge->high = parts->len > 2 ? read_case_value(lowering, child_at(parts, 1)) : edge->low;
        edge->label = edge->high == edge->low
                          ? expr_spell(edge->low)
                          : g_strdup_printf("%s…%s", expr_spell(edge->low), expr_spell(edge->high));
    }
    read_statement(lowering, child_at(parts, parts->len - 1));
}

static Node *label_named(const Lowering *lowering, char *name)
{
    if (!g_hash_table_contains(lowering->labels, name))
        g_hash_table_insert(lowering->labels, name, node_new(NODE_JOIN));
    return g_hash_table_lookup(lowering->labels, name);
}

/* With `__label__`, each use of a macro has its own label of one name. */
static char *label_key(CXCursor label)
{
    g_autofree char *name = text_of(clang_getCursorSpelling(label));
    guint offset = 0;

    clang_getExpansionLocation(clang_getCursorLocation(label), NULL, NULL, NULL, &offset);
    return g_strdup_printf("%s %u", name, offset);
}

void note_addressed_label(Lowering *lowering, CXCursor reference)
{
    char *key = label_key(clang_getCursorReferenced(reference));

    if (!g_ptr_array_find_with_equal_func(lowering->addressed, key, g_str_equal, NULL))
        g_ptr_array_add(lowering->addressed, key);
}

void link_computed_gotos(const Lowering *lowering)
{
    for (guint i = 0; i < lowering->computed->len; i++) {
        Node *node = lowering->computed->pdata[i];

        for (guint k = 0; k < lowering->addressed->len; k++) {
            char *key = lowering->addressed->pdata[k];
            add_edge(lowering, node, label_named(lowering, key), EDGE_CASE)->label =
                g_strndup(key, strcspn(key, " "));
        }
        if (node->out->len == 0)
            add_edge(lowering, node, lowering->routine->exit, EDGE_DEFAULT);
    }
}

static void read_jump(Lowering *lowering, CXCursor cursor, const GArray *parts)
{
    const Stretch stretch = unit_stretch(lowering->unit, cursor);
    const Expr *value = parts->len ? read_expr(lowering, child_at(parts, 0)) : NULL;
    Node *target = lowering->routine->exit;

    if (cursor.kind == CXCursor_BreakStmt || cursor.kind == CXCursor_ContinueStmt)
        target = cursor.kind == CXCursor_BreakStmt ? lowering->breaks : lowering->continues;
    else
        count_branch(lowering, keyword_of(lowering, cursor));
    if (cursor.kind == CXCursor_GotoStmt)
        target = label_named(lowering, label_key(clang_getCursorReferenced(cursor)));
    if (cursor.kind == CXCursor_IndirectGotoStmt) {
        Node *node = add_node(lowering, NODE_SWITCH, value, stretch);
        node->fork = add_fork(lowering, FORK_SWITCH, stretch);
        g_ptr_array_add(lowering->computed, g_steal_pointer(&lowering->current));
        return;
    }
    add_node(lowering, cursor.kind == CXCursor_ReturnStmt ? NODE_RETURN : NODE_STATEMENT, value,
             stretch)
        ->stretch = unit_stretch(lowering->unit, child_at(parts, 0));
    jump_to(lowering, target ? target : lowering->routine->exit);
}

/* It may read or write any of its operands. */
static void read_assembly(Lowering *lowering, CXCursor cursor, const GArray *parts)
{
    Expr *call = expr_new((Expr){.kind = EXPR_CALL, .text = "asm", .operands = g_ptr_array_new()});

    for (guint i = 0; i < parts->len; i++) {
        const Expr *operand = read_expr(lowering, child_at(parts, i));

        if (operand->variable)
            operand->variable->address_taken = TRUE;
        g_ptr_array_add(call->operands,
                        expr_unary(EXPR_ADDRESS,
                                   (Type){.kind = TYPE_POINTER, .stride = operand->type.bits / 8},
                                   operand));
    }
    add_node(lowering, NODE_STATEMENT, call, unit_stretch(lowering->unit, cursor));
}

static void read_effect(Lowering *lowering, CXCursor cursor)
{
    const Expr *expr = read_expr(lowering, cursor);
    const Expr *bare = expr_bare(expr);

    if (bare->kind != EXPR_CONSTANT &&
        !(bare->variable && bare->variable->storage == STORAGE_TEMPORARY))
        add_node(lowering, NODE_STATEMENT, expr, unit_stretch(lowering->unit, cursor));
}

/* Of two statements from one macro, the second has nothing before it in the text. */
static void read_compound(Lowering *lowering, CXCursor cursor, const GArray *parts)
{
    guint end = keyword_of(lowering, cursor).end;
    const gboolean written = !unit_macro(lowering->unit, keyword_of(lowering, cursor));

    for (guint i = 0; i < parts->len; i++) {
        const Stretch stretch = unit_stretch(lowering->unit, child_at(parts, i));

        lowering->in_block = written && stretch.start >= end;
        read_statement(lowering, child_at(parts, i));
        end = MAX(end, stretch.end);
    }
}

void read_clause(Lowering *lowering, CXCursor cursor)
{
    if (clang_Cursor_isNull(cursor))
        return;
    if (clang_isExpression(cursor.kind)) {
        read_effect(lowering, cursor);
        return;
    }
    g_autoptr(GArray) parts = cursor_children(cursor);
    const CXCursor none = clang_getNullCursor();
    switch (cursor.kind) {
    case CXCursor_VarDecl:
        read_declaration(lowering, cursor);
        break;
    case CXCursor_CompoundStmt:
        read_compound(lowering, cursor, parts);
        break;
    case CXCursor_IfStmt:
        read_if(lowering, cursor, parts);
        break;
    case CXCursor_WhileStmt:
        read_loop(lowering, cursor,
                  (CXCursor[]){none, child_at(parts, 0), none, child_at(parts, 1)});
        break;
    case CXCursor_DoStmt:
        read_loop(lowering, cursor,
                  (CXCursor[]){none, child_at(parts, 1), none, child_at(parts, 0)});
        break;
    case CXCursor_ForStmt:
        read_for(lowering, cursor, parts);
        break;
    case CXCursor_SwitchStmt:
        read_switch(lowering, keyword_of(lowering, cursor), parts);
        break;
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        read_case(lowering, cursor, parts);
        break;
    case CXCursor_LabelStmt:
        place_node(lowering, label_named(lowering, label_key(cursor)));
        read_block(lowering, parts, parts->len);
        break;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
    case CXCursor_ReturnStmt:
        read_jump(lowering, cursor, parts);
        break;
    case CXCursor_GCCAsmStmt:
        read_assembly(lowering, cursor, parts);
        break;
    default:
        read_block(lowering, parts, parts->len);
    }
}

/* Blocks and labels only hold statements, and a declaration with no value does nothing. */
static gboolean does_something(CXCursor cursor)
{
    g_autoptr(GArray) parts = cursor.kind == CXCursor_DeclStmt ? cursor_children(cursor) : NULL;

    for (guint i = 0; parts && i < parts->len; i++) {
        if (!clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(child_at(parts, i))) &&
            !clang_Cursor_hasVarDeclGlobalStorage(child_at(parts, i)))
            return TRUE;
    }
    return !parts && cursor.kind != CXCursor_CompoundStmt && cursor.kind != CXCursor_NullStmt &&
           cursor.kind != CXCursor_UnexposedStmt && cursor.kind != CXCursor_VarDecl;
}

void read_statement(Lowering *lowering, CXCursor cursor)
{
    const gboolean labels = cursor.kind == CXCursor_LabelStmt || cursor.kind == CXCursor_CaseStmt ||
                            cursor.kind == CXCursor_DefaultStmt;

    if (lowering->purpose == TO_PROBE && !clang_Cursor_isNull(cursor)) {
        const Stretch stretch = unit_stretch(lowering->unit, cursor);
        const gboolean made = unit_macro(lowering->unit, keyword_of(lowering, cursor)) != NULL;

        if (!labels && does_something(cursor) && stretch.end &&
            !(made && (lowering->values || stretch.start == lowering->stated))) {
            Node *node = place_node(lowering, node_new(NODE_JOIN));

            node->line = unit_line(lowering->unit, lowering->stated = stretch.start);
            node->statement = unit_text(lowering->unit, stretch);
            node->stretch = stretch;
            node->in_block = lowering->in_block;
        }
        lowering->in_block &= labels && !unit_macro(lowering->unit, stretch);
    }
    read_clause(lowering, cursor);
}
