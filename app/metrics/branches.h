/* Chooses #if branches whose braces match, for a file where the first of each do not. */
#pragma once

#include "metrics/lexer.h"

typedef enum {
    GUESS_CONSISTENT, /* a condition has one value throughout the file */
    GUESS_EXCLUSIVE,  /* also, an #if straight after an #endif stands for #elif */
    N_GUESSES,
} Guess;

/* Turns each TOKEN_PP_IF whose first branch should not be followed into TOKEN_PP_IF_ZERO, and
 * returns their indexes, as ints. Only conditionals with unmatched braces are touched. */
GArray *branches_mark(const Tokens *tokens, Guess guess);
void branches_unmark(const Tokens *tokens, const GArray *marked);
