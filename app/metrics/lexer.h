/* Splits C and C++ text into tokens, keeping only the distinctions that the scanner needs. */
#pragma once

#include "metrics/scan.h"

#include <string.h>

/* This many bytes may be read from any place in a Tokens' text, even at its end. */
#define TEXT_PADDING 32

typedef enum {
    TOKEN_OTHER,
    TOKEN_NAME,
    TOKEN_LITERAL,
    TOKEN_TYPE,      /* int, void, auto... */
    TOKEN_QUALIFIER, /* const, volatile */
    TOKEN_ATTRIBUTE, /* takes brackets, but never names a function: __attribute__, noexcept... */
    TOKEN_EXTERN,
    TOKEN_STRUCT, /* or union */
    TOKEN_ENUM,
    TOKEN_IF,
    TOKEN_FOR,
    TOKEN_WHILE,
    TOKEN_SWITCH,
    TOKEN_CASE,
    TOKEN_ELSE,
    TOKEN_DO,
    TOKEN_GOTO,
    TOKEN_RETURN,

    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_SEMICOLON,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_SCOPE,
    TOKEN_QUESTION,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_ASSIGN,
    TOKEN_STAR,
    TOKEN_AMPERSAND,
    TOKEN_TILDE,
    TOKEN_ARROW,
    TOKEN_DOT,
    TOKEN_PAIR, /* any other operator of two characters */

    /* Words of C++, which are plain names in C. */
    TOKEN_CLASS,
    TOKEN_NAMESPACE,
    TOKEN_TEMPLATE,
    TOKEN_OPERATOR,
    TOKEN_REQUIRES,
    TOKEN_ACCESS,
    TOKEN_CATCH,
    TOKEN_CO_RETURN,
    TOKEN_PREFIX, /* comes before an operand: new, throw, not... */
    TOKEN_AND_WORD,
    TOKEN_OR_WORD,

    /* A directive's `#` says what it does; the rest of its line is TOKEN_PP_TEXT. */
    TOKEN_PP_TEXT,
    TOKEN_PP_OTHER,
    TOKEN_PP_IF,
    TOKEN_PP_IF_ZERO,
    TOKEN_PP_ELSE, /* or #elif */
    TOKEN_PP_ENDIF,
} TokenKind;

enum { N_TOKEN_KINDS = TOKEN_PP_ENDIF + 1 };

typedef struct {
    guint32 offset;
    gint32 line;
    guint32 length;
    TokenKind kind;
} Token;

typedef struct {
    char *text; /* a copy, followed by TEXT_PADDING NULs */
    gsize length;
    Token *at;
    int count;
    gboolean cpp;
} Tokens;

/* Fills `tokens`, and the `lines` and `includes` of `scan`. `text` must hold no NUL. */
void tokens_read(Tokens *tokens, Scan *scan, const char *text, gsize length, Language language);
void tokens_clear(Tokens *tokens);

static inline gboolean token_is_directive(const Token *token)
{
    return token->kind >= TOKEN_PP_TEXT;
}

/* Beyond either end of the file, there is TOKEN_OTHER. */
static inline TokenKind tokens_kind(const Tokens *tokens, int index)
{
    return index >= 0 && index < tokens->count ? tokens->at[index].kind : TOKEN_OTHER;
}

/* The kind of the nearest token in `direction`, 1 or -1, that is not part of a directive. */
static inline TokenKind tokens_neighbour(const Tokens *tokens, int index, int direction)
{
    do
        index += direction;
    while (tokens_kind(tokens, index) >= TOKEN_PP_TEXT);
    return tokens_kind(tokens, index);
}

static inline gboolean tokens_spell(const Tokens *tokens, int index, const char *word)
{
    return index >= 0 && index < tokens->count && tokens->at[index].length == strlen(word) &&
           memcmp(tokens->text + tokens->at[index].offset, word, strlen(word)) == 0;
}
