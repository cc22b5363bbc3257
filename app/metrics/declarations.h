/* Reads the declarations of a file, to find those of one name. Private to this folder. */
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

/* What a pair of brackets holds. */
typedef enum { HOLDS_DECLARATIONS, HOLDS_MEMBERS, HOLDS_CONSTANTS, HOLDS_EXPRESSIONS } Holds;

typedef struct {
    const Search *search;
    const Tokens *code;
    int *partners; /* of each opening bracket; 0 if it has none */
    guint8 *holds; /* Holds, at each opening bracket */
} Walk;

static inline TokenKind kind_at(const Walk *walk, int at)
{
    return tokens_kind(walk->code, at);
}

static inline gboolean opens(TokenKind kind)
{
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE;
}

static inline gboolean closes(TokenKind kind)
{
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE;
}

static inline gboolean is_tag(TokenKind kind)
{
    return kind == TOKEN_STRUCT || kind == TOKEN_ENUM || kind == TOKEN_CLASS;
}

/* The token after this one, or after the brackets that this one opens. */
static inline int after(const Walk *walk, int at)
{
    return MAX(at, walk->partners[at]) + 1;
}

/* Finds the `{` of what a `struct`, `enum` or `class` defines, and its name. -1 is none. */
int walk_find_body(const Walk *walk, int tag, int *name);

/* `open` is the bracket that it lies in, or -1. */
void walk_read_declaration(const Walk *walk, int at, int open);
