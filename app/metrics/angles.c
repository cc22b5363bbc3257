#include "metrics/angles.h"

/* Longer arguments are taken for comparisons, which keeps the time linear. */
enum { MAX_ARGUMENT_TOKENS = 64 };

/* Whether the token at `at` is too unlikely in template arguments. */
static gboolean rules_out(const Tokens *tokens, int at)
{
    const TokenKind next = tokens->at[at + 1].kind;

    switch (tokens->at[at].kind) {
    case TOKEN_AND:
        return next != TOKEN_GREATER && next != TOKEN_COMMA && next != TOKEN_DOT;
    case TOKEN_OR:
    case TOKEN_AND_WORD:
    case TOKEN_OR_WORD:
    case TOKEN_QUESTION:
    case TOKEN_COLON:
    case TOKEN_ASSIGN:
    case TOKEN_ARROW:
        return TRUE;
    default:
        return FALSE;
    }
}

int angles_find_owner(const Tokens *tokens, int close)
{
    int angles = 0;
    int brackets = 0;

    for (int at = close; at > 0 && close - at < MAX_ARGUMENT_TOKENS; at--) {
        const TokenKind kind = tokens->at[at].kind;

        brackets +=
            (kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET ||
             kind == TOKEN_CLOSE_BRACE) -
            (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE);
        if (brackets < 0 || kind == TOKEN_SEMICOLON)
            break;
        if (brackets > 0)
            continue;
        if (at < close && rules_out(tokens, at))
            break;
        angles += (kind == TOKEN_GREATER) - (kind == TOKEN_LESS);
        if (angles == 0)
            return tokens->at[at - 1].kind == TOKEN_NAME ? at - 1 : close;
    }
    return close;
}

gboolean angles_enclose(const Tokens *tokens, int index)
{
    const int end = tokens->cpp ? MIN(index + MAX_ARGUMENT_TOKENS, tokens->count) : 0;
    int angles = 0;

    for (int at = index; at < end && tokens->at[at].kind != TOKEN_SEMICOLON; at++) {
        angles += (tokens->at[at].kind == TOKEN_LESS) - (tokens->at[at].kind == TOKEN_GREATER);
        if (angles < 0)
            return angles_find_owner(tokens, at) < index;
    }
    return FALSE;
}
