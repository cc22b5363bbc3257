/* Finds where each function starts and ends, following braces through #if branches. */
#pragma once

#include "metrics/lexer.h"

/* The positions are indexes of tokens. */
typedef struct {
    char *name;
    int first;
    int name_token;
    int parameters;      /* their `(`, or -1 if a macro supplies them */
    gboolean plain_name; /* one word, by which it can be called */
    int body;            /* where code that runs starts: the `{`, or a constructor's `:` */
    int last;
    gboolean dead; /* it starts in a branch that is not followed */
} Extent;

/* Returns an array of Extent, in order and without overlap. It owns the names, which may be
 * stolen. Sets `*problem`, unless it is set already, if part of the file could not be followed.
 * It may turn a TOKEN_PP_IF whose first branch it passes over into TOKEN_PP_IF_ZERO. */
GArray *outline_find(const Tokens *tokens, char **problem);
