/* Reads the tokens before a `{` outside any function, and says what that brace opens. */
#pragma once

#include "metrics/lexer.h"

/* Only this many tokens before a brace are read. */
#define HEADING_MAX_TOKENS 2048

typedef enum {
    OPENS_FUNCTION,
    OPENS_SCOPE,   /* a namespace, a class or extern "C": functions may lie within */
    OPENS_DATA,    /* an initialiser or a C++ enum */
    OPENS_PART,    /* braces within a heading that goes on: `Range() : lo{0}`, or a C struct */
    OPENS_HANDLER, /* a `catch` of the function that just ended */
    OPENS_UNKNOWN,
} Opens;

/* The positions are indexes of the file's tokens, and are set for a function only. */
typedef struct {
    Opens opens;
    char *name; /* of the function or scope, unqualified by outer scopes; the caller frees it */
    int first;
    int name_token;
    int parameters;      /* their `(`, or -1 if a macro supplies them */
    gboolean plain_name; /* one word: no operator, destructor or macro with arguments */
    int initialisers;    /* a constructor's `:`, or -1 */
} Heading;

/* `indexes` lists the heading's tokens, less directives and #if branches that were not followed.
 * It holds a semicolon only where a K&R definition is possible. `scope` names the enclosing class
 * or namespace, and may be empty. */
Heading heading_read(const Tokens *tokens, const char *scope, const int *indexes, int count);
