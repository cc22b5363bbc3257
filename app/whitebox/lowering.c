/* Reads a function, and holds the result against its text: the compiler drops what it cannot
 * follow, sometimes without a word. */
#include "whitebox/lowering.h"

static gboolean token_branches(TokenKind kind)
{
    return kind == TOKEN_IF || kind == TOKEN_FOR || kind == TOKEN_WHILE || kind == TOKEN_CASE ||
           kind == TOKEN_QUESTION || kind == TOKEN_AND || kind == TOKEN_OR;
}

static void mark_hidden(const Lowering *lowering, int index)
{
    const Tokens *tokens = &lowering->unit->tokens;
    const TokenKind before = tokens_kind(tokens, index - 1);

    if (before == TOKEN_DOT || before == TOKEN_ARROW ||
        g_hash_table_contains(lowering->mentions, GUINT_TO_POINTER(tokens->at[index].offset)))
        return;
    for (guint i = 0; i < lowering->routine->variables->len; i++) {
        Variable *variable = lowering->routine->variables->pdata[i];
        variable->hidden |= tokens_spell(tokens, index, variable->name);
    }
}

static int count_branches(const Routine *routine)
{
    int branches = 0;

    for (guint i = 0; i < routine->nodes->len; i++)
        branches += MAX((int)routine_node(routine, i)->out->len - 1, 0);
    return branches;
}

static void compare_with_text(const Lowering *lowering, Stretch body)
{
    const Unit *unit = lowering->unit;
    Routine *routine = lowering->routine;
    int expected = 0;
    int branches = 0;
    gboolean macros = FALSE;

    for (int i = unit_token(unit, body.start); i < unit_token(unit, body.end); i++) {
        const Token *token = &unit->tokens.at[i];
        const gboolean in_macro = unit_macro(unit, (Stretch){token->offset, token->offset}) != NULL;

        if (token->kind == TOKEN_NAME)
            mark_hidden(lowering, i);
        if (unit_skips(unit, token->offset)) {
            routine->left_out |= token_branches(token->kind);
            continue;
        }
        macros |= in_macro;
        branches += token_branches(token->kind);
        expected += !in_macro && (token_branches(token->kind) || token->kind == TOKEN_RETURN ||
                                  token->kind == TOKEN_GOTO);
    }
    if (!routine->gap && lowering->written < expected)
        routine->gap = g_strdup_printf("The compiler passed over %d of its branches and jumps.",
                                       expected - lowering->written);
    routine->macro_branches = macros && !routine->gap ? count_branches(routine) - branches : 0;
}

static Node *end_new(NodeKind kind, const char *text, int line)
{
    Node *node = node_new(kind);

    node->text = text;
    node->line = node->last_line = line;
    return node;
}

/* A goto may have lost its label to an error. */
static void place_lost_labels(Lowering *lowering)
{
    g_autoptr(GList) labels = g_hash_table_get_values(lowering->labels);

    for (const GList *label = labels; label; label = label->next) {
        if (((const Node *)label->data)->id < 0)
            place_node(lowering, label->data);
    }
}

Routine *routine_read(const Unit *unit, const Function *function, CXCursor cursor, Purpose purpose)
{
    g_autoptr(GArray) parts = cursor_children(cursor);
    const CXCursor body = child_at(parts, parts->len - 1);
    const Routine model = {
        .function = function,
        .entry = end_new(NODE_ENTRY, function->name, function->line),
        .exit = end_new(NODE_EXIT, "exit", function->last_line),
        .nodes = g_ptr_array_new(),
        .edges = g_ptr_array_new(),
        .variables = g_ptr_array_new(),
        .forks = g_ptr_array_new(),
        .loops = g_ptr_array_new(),
        .gap = unit_error(unit, function),
    };
    Routine *routine = g_memdup2(&model, sizeof model);
    Lowering lowering = {
        .unit = unit,
        .routine = routine,
        .purpose = purpose,
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .addressed = g_ptr_array_new(),
        .computed = g_ptr_array_new(),
        .declarations = g_array_new(FALSE, FALSE, sizeof(CXCursor)),
        .mentions = g_hash_table_new(NULL, NULL),
        .enums = g_hash_table_new(g_str_hash, g_str_equal),
    };

    routine->result = read_type(&lowering, clang_getCursorResultType(cursor));
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor); i++)
        read_variable(&lowering, clang_Cursor_getArgument(cursor, i));
    place_node(&lowering, routine->entry);
    if (body.kind == CXCursor_CompoundStmt)
        read_statement(&lowering, body);
    else if (!routine->gap)
        routine->gap = g_strdup("The compiler passed over its body.");
    link_computed_gotos(&lowering);
    place_lost_labels(&lowering);
    place_node(&lowering, routine->exit);
    compare_with_text(&lowering, unit_stretch(unit, body));
    routine_outline(routine);
    return routine;
}
