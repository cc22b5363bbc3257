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

        if ((second == TOKEN_NAME &&
             (first == TOKEN_CLASS || first == TOKEN_NAMESPACE || first == TOKEN_SCOPE)) ||
            (first == TOKEN_TEMPLATE && second == TOKEN_LESS) ||
            (first == TOKEN_NAME && second == TOKEN_COLON &&
             tokens_kind(tokens, i - 2) == TOKEN_STRUCT &&
             tokens_kind(tokens, i + 1) != TOKEN_LITERAL) ||
            (first == TOKEN_NAMESPACE && second == TOKEN_OPEN_BRACE) ||
            (first == TOKEN_CLOSE_PAREN && second == TOKEN_QUALIFIER))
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
