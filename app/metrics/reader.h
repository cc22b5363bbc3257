/* A heading as a row of tokens with matched brackets, and small questions about them. Private to
 * heading.c. */
#pragma once

#include "metrics/heading.h"

/* Something that looks like a name with a parameter list. Macros do too, so a heading may hold
 * several. Positions here are within the heading. */
typedef struct {
    int first; /* of the name; -1 when there is no candidate */
    int last;
    int parameters;
} Candidate;

typedef struct {
    const Tokens *tokens;
    const char *scope; /* the name of the enclosing class or namespace */
    const int *indexes;
    int count;
    gint16 partner[HEADING_MAX_TOKENS]; /* of each matched bracket; else the position itself */
    int start;                          /* what lies before belongs to no definition */
    int aggregate;                      /* the latest struct, class or enum, or -1 */
    Candidate best;
} Reader;

static inline const Token *token_at(const Reader *reader, int at)
{
    return &reader->tokens->at[reader->indexes[at]];
}

static inline TokenKind kind_at(const Reader *reader, int at)
{
    return at >= 0 && at < reader->count ? token_at(reader, at)->kind : TOKEN_SEMICOLON;
}

static inline const char *text_at(const Reader *reader, int at)
{
    return reader->tokens->text + token_at(reader, at)->offset;
}

static inline gboolean spelled(const Reader *reader, int at, const char *word, gsize length)
{
    return token_at(reader, at)->length == length && memcmp(text_at(reader, at), word, length) == 0;
}

static inline gboolean is(const Reader *reader, int at, const char *word)
{
    return at >= 0 && at < reader->count && spelled(reader, at, word, strlen(word));
}

static inline gboolean is_word(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    return kind == TOKEN_NAME || kind == TOKEN_TYPE || kind == TOKEN_QUALIFIER ||
           kind == TOKEN_STRUCT || kind == TOKEN_ENUM || kind == TOKEN_OPERATOR ||
           kind == TOKEN_PREFIX || kind == TOKEN_AND_WORD || kind == TOKEN_OR_WORD ||
           kind == TOKEN_ATTRIBUTE;
}

static inline gboolean is_pointer(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    return kind == TOKEN_STAR || kind == TOKEN_AMPERSAND || kind == TOKEN_AND;
}

static inline gboolean is_capitals(const Reader *reader, int at)
{
    const char *text = text_at(reader, at);

    for (guint i = 0; i < token_at(reader, at)->length; i++) {
        if (g_ascii_islower(text[i]))
            return FALSE;
    }
    return kind_at(reader, at) == TOKEN_NAME;
}

static inline gboolean looks_like_macro(const Reader *reader, int at)
{
    return is_capitals(reader, at) ||
           (token_at(reader, at)->length > 2 && memcmp(text_at(reader, at), "__", 2) == 0);
}

/* Whether brackets declare parameters, as `(int a)` does, or pass arguments, as `(a, b)` does. */
static inline gboolean declares(const Reader *reader, int open)
{
    for (int at = open + 1; at < reader->partner[open]; at++) {
        if ((is_word(reader, at) ||
             (kind_at(reader, at) == TOKEN_GREATER && reader->partner[at] < at)) &&
            (is_word(reader, at + 1) || is_pointer(reader, at + 1)))
            return TRUE;
    }
    return reader->partner[open] == open + 1 || kind_at(reader, open + 1) == TOKEN_TYPE;
}

static inline gboolean follows_type(const Reader *reader, int at)
{
    return at > reader->start && (is_word(reader, at - 1) || is_pointer(reader, at - 1) ||
                                  kind_at(reader, at - 1) == TOKEN_GREATER);
}

/* The position after the token at `at`, or after the brackets that it opens. */
static inline int skip(const Reader *reader, int at)
{
    return MAX(at, reader->partner[at]) + 1;
}

/* The position before `at`, passing over template arguments or an [[attribute]]. */
static inline int before(const Reader *reader, int at)
{
    const gboolean attribute = kind_at(reader, at - 1) == TOKEN_CLOSE_BRACKET &&
                               kind_at(reader, at - 2) == TOKEN_CLOSE_BRACKET;

    return at > 0 && (attribute || kind_at(reader, at - 1) == TOKEN_GREATER)
               ? reader->partner[at - 1] - 1
               : at - 1;
}
