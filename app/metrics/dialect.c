#include "metrics/dialect.h"

enum { NEAR = 64 };

/* Whether the brackets that end at `close` are no attribute's, as far as a short look can tell. */
static gboolean has_method_name(const Tokens *tokens, int close)
{
    int at = close;

    while (at > MAX(0, close - NEAR) && tokens->at[at].kind != TOKEN_OPEN_PAREN)
        at--;
    return tokens_kind(tokens, at - 1) != TOKEN_OPEN_PAREN &&
           tokens_kind(tokens, at - 1) != TOKEN_ATTRIBUTE &&
           tokens_kind(tokens, at - 2) != TOKEN_STRUCT;
}

static gboolean is_cpp_pair(const Tokens *tokens, int index)
{
    const TokenKind first = tokens->at[index - 1].kind;

    switch (tokens->at[index].kind) {
    case TOKEN_NAME:
        return first == TOKEN_CLASS || first == TOKEN_NAMESPACE || first == TOKEN_SCOPE;
    case TOKEN_LESS:
        return first == TOKEN_TEMPLATE;
    case TOKEN_COLON:
        return first == TOKEN_NAME && tokens_kind(tokens, index - 2) == TOKEN_STRUCT &&
               tokens_kind(tokens, index + 1) != TOKEN_LITERAL;
    case TOKEN_OPEN_BRACE:
        return first == TOKEN_NAMESPACE;
    case TOKEN_QUALIFIER:
        return first == TOKEN_CLOSE_PAREN;
    default:
        return FALSE;
    }
}

/* Looks for pairs of tokens that C does not allow, and for a function in a struct. */
gboolean dialect_is_cpp(const Tokens *tokens)
{
    int depth = 0; /* of braces within a struct */

    for (int i = 1; i < tokens->count; i++) {
        const TokenKind first = tokens->at[i - 1].kind;
        const TokenKind second = tokens->at[i].kind;

        if (second == TOKEN_OPEN_BRACE) {
            if (depth > 0 && first == TOKEN_CLOSE_PAREN && has_method_name(tokens, i - 1))
                return TRUE;
            depth +=
                depth > 0 || first == TOKEN_STRUCT || tokens_kind(tokens, i - 2) == TOKEN_STRUCT;
        }
        depth -= depth > 0 && second == TOKEN_CLOSE_BRACE;

        if (is_cpp_pair(tokens, i))
            return TRUE;
    }
    return FALSE;
}

void dialect_make_c(const Tokens *tokens)
{
    for (int i = 0; i < tokens->count; i++) {
        if (tokens->at[i].kind >= TOKEN_CLASS && tokens->at[i].kind <= TOKEN_OR_WORD)
            tokens->at[i].kind = TOKEN_NAME;
    }
}
