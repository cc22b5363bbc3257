/* Tells template arguments from comparisons, by the tokens between `<` and `>`. */
#pragma once

#include "metrics/lexer.h"

/* The name before the `<` that the `>` at `close` ends, or `close` if it ends none. */
int angles_find_owner(const Tokens *tokens, int close);

/* The token at `last`; or if template arguments end there, the name that they follow. */
static inline int angles_owner(const Tokens *tokens, int last)
{
    return tokens->cpp && tokens_kind(tokens, last) == TOKEN_GREATER
               ? angles_find_owner(tokens, last)
               : last;
}

/* Whether the token at `index` is among template arguments. */
gboolean angles_enclose(const Tokens *tokens, int index);
