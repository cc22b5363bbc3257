/* Reads the declarations of a file, to find those of one name. Private to definitions.c. */
#pragma once

#include "metrics/definitions.h"
#include "metrics/lexer.h"

typedef struct {
    Tokens code; /* without directives, and without the functions that are not looked into */
    const char *name;
    GArray *found; /* Definition */

    /* The function that is looked into: its first and last token, and the `(` of its parameters.
     * They are -1 if there is none. */
    int first;
    int last;
    int parameters;
} Search;

/* Adds a Definition, if that token spells the name. */
void search_offer(const Search *search, const Tokens *tokens, int token, DefinitionKind kind,
                  gboolean linked);

void declarations_search(const Search *search);
