/* Walks through a file's brackets, to where each declaration starts. */
#include "metrics/declarations.h"

void search_offer(const Search *search, const Tokens *tokens, int token, DefinitionKind kind,
                  gboolean linked)
{
    if (!tokens_spell(tokens, token, search->name))
        return;
    const Definition definition = {kind, tokens->at[token].line, linked};
    g_array_append_val(search->found, definition);
}

static void pair_brackets(const Walk *walk)
{
    g_autofree int *open = g_new(int, walk->code->count + 1);
    int depth = 0;

    for (int at = 0; at < walk->code->count; at++) {
        if (opens(kind_at(walk, at)))
            open[depth++] = at;
        else if (depth > 0 && closes(kind_at(walk, at)))
            walk->partners[open[--depth]] = at;
    }
}

static void read_tag(const Walk *walk, int tag)
{
    const TokenKind kind = kind_at(walk, tag);
    DefinitionKind defines = kind == TOKEN_CLASS ? DEFINITION_CLASS : DEFINITION_STRUCT;
    int name = -1;
    const int body = walk_find_body(walk, tag, &name);

    if (body < 0 || kind_at(walk, tag - 1) == TOKEN_ENUM)
        return;
    if (kind == TOKEN_ENUM)
        defines = DEFINITION_ENUM;
    else if (tokens_spell(walk->code, tag, "union"))
        defines = DEFINITION_UNION;
    walk->holds[body] = kind == TOKEN_ENUM ? HOLDS_CONSTANTS : HOLDS_MEMBERS;
    search_offer(walk->search, walk->code, name, defines, FALSE);
}

static Holds holds_of(const Walk *walk, int open, Holds around)
{
    const TokenKind before = kind_at(walk, open - 1);

    if (walk->holds[open] != HOLDS_DECLARATIONS)
        return walk->holds[open];
    if (open == walk->search->parameters || before == TOKEN_FOR)
        return HOLDS_DECLARATIONS;
    const gboolean is_block = kind_at(walk, open) == TOKEN_OPEN_BRACE && before != TOKEN_ASSIGN &&
                              around != HOLDS_EXPRESSIONS;
    return is_block ? HOLDS_DECLARATIONS : HOLDS_EXPRESSIONS;
}

/* Whether something new starts after this token, which lies in the brackets at `open`. */
static gboolean separates(const Walk *walk, int at, int open, Holds holds)
{
    const TokenKind kind = kind_at(walk, at);

    if (kind == TOKEN_COMMA)
        return holds == HOLDS_CONSTANTS || (open >= 0 && open == walk->search->parameters);
    return kind == TOKEN_SEMICOLON ||
           (kind == TOKEN_COLON && kind_at(walk, at - 1) == TOKEN_ACCESS);
}

static void start_item(const Walk *walk, int at, int open, Holds holds)
{
    if (holds == HOLDS_CONSTANTS)
        search_offer(walk->search, walk->code, at, DEFINITION_CONSTANT, FALSE);
    else if (holds != HOLDS_EXPRESSIONS)
        walk_read_declaration(walk, at, open);
}

/* A bracket that #if has left without a partner encloses nothing. */
static void walk_code(const Walk *walk)
{
    g_autofree int *outer = g_new(int, walk->code->count + 1);
    gboolean starts = TRUE;
    int depth = 0;
    int open = -1;

    for (int at = 0; at < walk->code->count; at++) {
        const Holds holds = open < 0 ? HOLDS_DECLARATIONS : walk->holds[open];
        if (starts && at != walk->search->first)
            start_item(walk, at, open, holds);
        if (is_tag(kind_at(walk, at)))
            read_tag(walk, at);
        starts = separates(walk, at, open, holds) || walk->partners[at];
        if (walk->partners[at]) {
            walk->holds[at] = holds_of(walk, at, holds);
            outer[depth++] = open;
            open = at;
        } else if (open >= 0 && walk->partners[open] == at) {
            starts = holds == HOLDS_DECLARATIONS && kind_at(walk, at) == TOKEN_CLOSE_BRACE;
            open = outer[--depth];
        }
    }
}

void declarations_search(const Search *search)
{
    g_autofree int *partners = g_new0(int, search->code.count + 1);
    g_autofree guint8 *holds = g_new0(guint8, search->code.count + 1);
    const Walk walk = {search, &search->code, partners, holds};

    pair_brackets(&walk);
    walk_code(&walk);
}
