#include "metrics/decisions.h"

static const char *const words[N_TOKEN_KINDS] = {
    [TOKEN_IF] = "if",      [TOKEN_FOR] = "for",      [TOKEN_WHILE] = "while",
    [TOKEN_CASE] = "case",  [TOKEN_CATCH] = "catch",  [TOKEN_QUESTION] = "?:",
    [TOKEN_AND] = "&&",     [TOKEN_AND_WORD] = "and", [TOKEN_OR] = "||",
    [TOKEN_OR_WORD] = "or",
};

/* The kind of the token before the `(` that encloses `index`, if that is near. */
static TokenKind bracket_owner(const Tokens *tokens, int index)
{
    enum { NEAR = 48 };
    int depth = 0;

    for (int at = index - 1; at > MAX(0, index - NEAR); at--) {
        const TokenKind kind = tokens->at[at].kind;
        if (kind == TOKEN_SEMICOLON || kind == TOKEN_QUESTION || kind == TOKEN_OPEN_BRACE)
            break;
        depth += (kind == TOKEN_CLOSE_PAREN) - (kind == TOKEN_OPEN_PAREN);
        if (depth < 0)
            return tokens->at[at - 1].kind;
    }
    return TOKEN_OTHER;
}

/* Whether the `&&` at `index` is part of a C++ type. */
static gboolean is_reference(const Tokens *tokens, int index)
{
    const TokenKind next = tokens_kind(tokens, index + 1);
    const TokenKind after = tokens_kind(tokens, index + 2);

    if (next == TOKEN_GREATER || next == TOKEN_CLOSE_PAREN || next == TOKEN_COMMA ||
        next == TOKEN_DOT || next == TOKEN_SEMICOLON)
        return TRUE;
    if (next != TOKEN_NAME)
        return FALSE;
    if (after == TOKEN_COLON)
        return bracket_owner(tokens, index) == TOKEN_FOR;
    if (after == TOKEN_COMMA || after == TOKEN_CLOSE_PAREN) {
        const TokenKind owner = bracket_owner(tokens, index);
        return owner == TOKEN_CLOSE_BRACKET || owner == TOKEN_CATCH; /* parameters */
    }
    return after == TOKEN_ASSIGN;
}

static gboolean is_logical_and(const Tokens *tokens, int index)
{
    switch (tokens_neighbour(tokens, index, -1)) {
    case TOKEN_TYPE:
    case TOKEN_QUALIFIER:
    case TOKEN_OPERATOR:
    /* With no operand before it, it takes the address of a label. */
    case TOKEN_ASSIGN:
    case TOKEN_COMMA:
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACE:
    case TOKEN_QUESTION:
    case TOKEN_COLON:
    case TOKEN_STAR:
    case TOKEN_RETURN:
        return FALSE;
    default:
        return !tokens->cpp || !is_reference(tokens, index);
    }
}

gboolean decisions_note(Scan *scan, const Tokens *tokens, int index)
{
    const Token *token = &tokens->at[index];
    const Decision decision = {token->line, words[token->kind]};

    if (!decision.word || (token->kind == TOKEN_AND && !is_logical_and(tokens, index)))
        return FALSE;
    g_array_append_val(scan->decisions, decision);
    return TRUE;
}

void decisions_find(Scan *scan, const Tokens *tokens, const Extent *extent)
{
    for (int i = extent->body + 1; i <= extent->last; i++) {
        if (words[tokens->at[i].kind])
            decisions_note(scan, tokens, i);
    }
}
