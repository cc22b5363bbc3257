#include "metrics/decisions.h"

#include "metrics/angles.h"

/* Bounds each look around an operator, which keeps the time linear. */
enum { NEAR = 48 };

static const char *const words[N_TOKEN_KINDS] = {
    [TOKEN_IF] = "if",      [TOKEN_FOR] = "for",      [TOKEN_WHILE] = "while",
    [TOKEN_CASE] = "case",  [TOKEN_CATCH] = "catch",  [TOKEN_QUESTION] = "?:",
    [TOKEN_AND] = "&&",     [TOKEN_AND_WORD] = "and", [TOKEN_OR] = "||",
    [TOKEN_OR_WORD] = "or",
};

/* The bracket that encloses `index` in `direction`, 1 or -1, if that is near; or else -1. */
static int enclosing_bracket(const Tokens *tokens, int index, int direction)
{
    int depth = 0;

    for (int at = index + direction; ABS(at - index) < NEAR; at += direction) {
        const TokenKind kind = tokens_kind(tokens, at);
        if (kind == TOKEN_SEMICOLON || kind == TOKEN_QUESTION)
            break;
        depth += direction * ((kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN));
        if (depth < 0)
            return at;
    }
    return -1;
}

static gboolean follows_parameters(const Tokens *tokens, int index)
{
    const TokenKind kind = tokens_kind(tokens, index);

    return kind == TOKEN_OPEN_BRACE || kind == TOKEN_QUALIFIER || kind == TOKEN_REQUIRES ||
           kind == TOKEN_ATTRIBUTE || tokens_spell(tokens, index, "override");
}

/* Those of a handler, a lambda or a local class's method. */
static gboolean is_among_parameters(const Tokens *tokens, int index)
{
    const int open = enclosing_bracket(tokens, index, -1);
    const TokenKind owner = tokens_kind(tokens, open - 1);

    if (owner == TOKEN_CATCH || owner == TOKEN_REQUIRES)
        return TRUE;
    if (open < 0 || (owner >= TOKEN_IF && owner <= TOKEN_RETURN) ||
        tokens_kind(tokens, open - 2) == TOKEN_IF)
        return FALSE;
    const int close = enclosing_bracket(tokens, index, 1);
    const TokenKind after = close < 0 ? TOKEN_OTHER : tokens_kind(tokens, close + 1);
    if (owner == TOKEN_CLOSE_BRACKET && (after == TOKEN_ARROW || after == TOKEN_NAME))
        return TRUE;
    return close >= 0 && follows_parameters(tokens, close + 1);
}

/* `Type&& name(value);` rather than `ok && run(value);`. Only the capital tells them apart. */
static gboolean follows_leading_type(const Tokens *tokens, int index)
{
    const int type = angles_owner(tokens, index - 1);
    const TokenKind before = tokens_kind(tokens, type - 1);

    return tokens_kind(tokens, type) == TOKEN_NAME &&
           (type < index - 1 || g_ascii_isupper(tokens->text[tokens->at[type].offset])) &&
           (before == TOKEN_SEMICOLON || before == TOKEN_CLOSE_BRACE || before == TOKEN_QUALIFIER ||
            (before == TOKEN_OPEN_BRACE && tokens_kind(tokens, type - 2) == TOKEN_CLOSE_PAREN));
}

/* `(args && ...)` or `(args && ... && last)`, rather than `Args&&...`. */
static gboolean is_fold(const Tokens *tokens, int index)
{
    const TokenKind after = tokens_kind(tokens, index + 4);
    const TokenKind owner = tokens_kind(tokens, enclosing_bracket(tokens, index, -1) - 1);

    return after == TOKEN_AND || (after == TOKEN_CLOSE_PAREN && owner != TOKEN_NAME &&
                                  owner != TOKEN_TYPE && !is_among_parameters(tokens, index));
}

/* Whether the `&&` at `index` is part of a C++ type. */
static gboolean is_reference(const Tokens *tokens, int index)
{
    const TokenKind next = tokens_kind(tokens, index + 1);
    const TokenKind after = tokens_kind(tokens, index + 2);

    if (next == TOKEN_DOT)
        return !is_fold(tokens, index);
    if (next == TOKEN_GREATER || next == TOKEN_CLOSE_PAREN || next == TOKEN_COMMA ||
        next == TOKEN_OPEN_BRACE || next == TOKEN_SEMICOLON || next == TOKEN_ASSIGN ||
        next == TOKEN_OPERATOR)
        return TRUE;
    if (next != TOKEN_NAME)
        return FALSE;
    if (after == TOKEN_COLON)
        return tokens_kind(tokens, enclosing_bracket(tokens, index, -1) - 1) == TOKEN_FOR;
    if (after == TOKEN_COMMA || after == TOKEN_CLOSE_PAREN)
        return is_among_parameters(tokens, index);
    if (after == TOKEN_OPEN_PAREN || after == TOKEN_OPEN_BRACE)
        return follows_leading_type(tokens, index);
    return after == TOKEN_ASSIGN;
}

/* Whether `index` is in the requires clause of a lambda. */
static gboolean is_constraint(const Tokens *tokens, int index)
{
    for (int at = index - 1; at >= MAX(0, index - NEAR); at--) {
        const TokenKind kind = tokens->at[at].kind;

        if (kind == TOKEN_SEMICOLON || kind == TOKEN_OPEN_BRACE || kind == TOKEN_CLOSE_BRACE)
            break;
        if (kind == TOKEN_REQUIRES)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_logical_and(const Tokens *tokens, int index)
{
    switch (tokens_neighbour(tokens, index, -1)) {
    case TOKEN_TYPE:
    case TOKEN_QUALIFIER:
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
    if (tokens->cpp && (token->kind == TOKEN_AND || token->kind == TOKEN_OR) &&
        (tokens_kind(tokens, index - 1) == TOKEN_OPERATOR || is_constraint(tokens, index)))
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
