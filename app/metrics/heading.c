#include "metrics/heading.h"

#include <string.h>

/* Something that looks like a name with a parameter list. Macros do too, so a heading may hold
 * several. Positions here are within the heading. */
typedef struct {
    int first; /* of the name; -1 when there is no candidate */
    int last;
    int parameters;
} Candidate;

typedef struct {
    const Tokens *tokens;
    const int *indexes;
    int count;
    gint16 partner[HEADING_MAX_TOKENS]; /* of each matched bracket; else the position itself */
    int start;                          /* what lies before belongs to no definition */
    int aggregate;                      /* the latest struct, class or enum, or -1 */
    Candidate best;
} Reader;

static const Candidate no_candidate = {.first = -1};

static const Token *token_at(const Reader *reader, int at)
{
    return &reader->tokens->at[reader->indexes[at]];
}

static TokenKind kind_at(const Reader *reader, int at)
{
    return at >= 0 && at < reader->count ? token_at(reader, at)->kind : TOKEN_SEMICOLON;
}

static const char *text_at(const Reader *reader, int at)
{
    return reader->tokens->text + token_at(reader, at)->offset;
}

static gboolean spelled(const Reader *reader, int at, const char *word, gsize length)
{
    return token_at(reader, at)->length == length && memcmp(text_at(reader, at), word, length) == 0;
}

static gboolean is_word(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    return kind == TOKEN_NAME || kind == TOKEN_TYPE || kind == TOKEN_QUALIFIER ||
           kind == TOKEN_STRUCT || kind == TOKEN_ENUM || kind == TOKEN_OPERATOR ||
           kind == TOKEN_PREFIX;
}

static gboolean is_pointer(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    return kind == TOKEN_STAR || kind == TOKEN_AMPERSAND || kind == TOKEN_AND;
}

static gboolean is_capitals(const Reader *reader, int at)
{
    const char *text = text_at(reader, at);

    for (guint i = 0; i < token_at(reader, at)->length; i++) {
        if (g_ascii_islower(text[i]))
            return FALSE;
    }
    return kind_at(reader, at) == TOKEN_NAME;
}

static gboolean looks_like_macro(const Reader *reader, int at)
{
    return is_capitals(reader, at) ||
           (token_at(reader, at)->length > 2 && memcmp(text_at(reader, at), "__", 2) == 0);
}

/* Whether brackets declare parameters, as `(int a)` does, or pass arguments, as `(a, b)` does. */
static gboolean declares(const Reader *reader, int open)
{
    for (int at = open + 1; at < reader->partner[open]; at++) {
        if (is_word(reader, at) && (is_word(reader, at + 1) || is_pointer(reader, at + 1)))
            return TRUE;
    }
    return reader->partner[open] == open + 1 || kind_at(reader, open + 1) == TOKEN_TYPE;
}

static gboolean follows_type(const Reader *reader, int at)
{
    return at > reader->start && (is_word(reader, at - 1) || is_pointer(reader, at - 1) ||
                                  kind_at(reader, at - 1) == TOKEN_GREATER);
}

static void match_brackets(Reader *reader)
{
    gint16 open[HEADING_MAX_TOKENS];
    int depth = 0;

    for (int at = 0; at < reader->count; at++) {
        const TokenKind kind = kind_at(reader, at);
        const gboolean closes = kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET;

        reader->partner[at] = (gint16)at;
        /* A `<` still open at a closing bracket was a comparison. */
        while (closes && depth > 0 && kind_at(reader, open[depth - 1]) == TOKEN_LESS)
            depth--;
        if (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET ||
            (kind == TOKEN_LESS && kind_at(reader, at - 1) != TOKEN_OPERATOR)) {
            open[depth++] = (gint16)at;
        } else if (depth > 0 && (closes || (kind == TOKEN_GREATER &&
                                            kind_at(reader, open[depth - 1]) == TOKEN_LESS))) {
            reader->partner[at] = open[--depth];
            reader->partner[open[depth]] = (gint16)at;
        }
    }
}

/* The position after the token at `at`, or after the brackets that it opens. */
static int skip(const Reader *reader, int at)
{
    return MAX(at, reader->partner[at]) + 1;
}

/* The position before `at`, passing over template arguments. */
static int before(const Reader *reader, int at)
{
    return at > 0 && kind_at(reader, at - 1) == TOKEN_GREATER ? reader->partner[at - 1] - 1
                                                              : at - 1;
}

static void append_tokens(const Reader *reader, GString *name, int first, int last)
{
    for (int at = first; at <= last; at++) {
        if (at > first && ((is_word(reader, at) && is_word(reader, at - 1)) ||
                           (kind_at(reader, at - 1) == TOKEN_COMMA)))
            g_string_append_c(name, ' ');
        g_string_append_len(name, text_at(reader, at), token_at(reader, at)->length);
    }
}

/* Spells a name with the qualifiers written before it, less their template arguments. */
static char *spell_name(const Reader *reader, int first, int last)
{
    g_autoptr(GString) name = g_string_new(NULL);

    if (kind_at(reader, first - 1) == TOKEN_TILDE)
        first--;
    append_tokens(reader, name, first, last);
    while (kind_at(reader, first - 1) == TOKEN_SCOPE &&
           kind_at(reader, before(reader, first - 1)) == TOKEN_NAME) {
        first = before(reader, first - 1);
        g_string_prepend(name, "::");
        g_string_prepend_len(name, text_at(reader, first), token_at(reader, first)->length);
    }
    return g_utf8_make_valid(name->str, (gssize)name->len);
}

/* Whether `next` is an annotation of the best candidate: `f(void) __acquires(lock)`. */
static gboolean annotates(const Reader *reader, Candidate next)
{
    const Candidate *best = &reader->best;

    if (best->first < 0 || !looks_like_macro(reader, next.first))
        return FALSE;
    for (int at = skip(reader, best->parameters); at < next.first; at = skip(reader, at)) {
        if (kind_at(reader, at) == TOKEN_TYPE || kind_at(reader, at) == TOKEN_STAR)
            return FALSE;
    }
    if (!looks_like_macro(reader, best->first))
        return declares(reader, best->parameters) || follows_type(reader, best->first);
    return follows_type(reader, best->first) && declares(reader, best->parameters) &&
           !declares(reader, next.parameters);
}

static void offer(Reader *reader, Candidate next)
{
    if (annotates(reader, next))
        return;
    if (reader->best.first >= 0) {
        /* A macro with no semicolon, and a gap after it, is no part of this definition. */
        const int after = skip(reader, reader->best.parameters);
        if (after < next.first &&
            token_at(reader, after)->line > token_at(reader, after - 1)->line + 1)
            reader->start = after;
    }
    reader->best = next;
}

/* `int INTERNAL(scale)(int)` rather than `size_t (scale)(int)`. */
static gboolean is_name_macro(const Reader *reader, int at)
{
    if (kind_at(reader, at) != TOKEN_NAME)
        return FALSE;
    const Token *name = token_at(reader, at);
    return name->offset + name->length == token_at(reader, at + 1)->offset ||
           kind_at(reader, at - 1) == TOKEN_TYPE || kind_at(reader, at - 1) == TOKEN_STAR;
}

/* Whether the brackets at `open` wrap a declarator: `int (*choose(int))(int)`. */
static gboolean wraps_declarator(const Reader *reader, int open)
{
    const TokenKind after = kind_at(reader, skip(reader, open));

    return kind_at(reader, reader->partner[open] - 1) == TOKEN_CLOSE_PAREN &&
           (after == TOKEN_OPEN_PAREN || after == TOKEN_OPEN_BRACKET ||
            kind_at(reader, open - 1) == TOKEN_TYPE);
}

/* Returns the position to go on from, as the other read_ functions do. */
static int read_brackets(Reader *reader, int open)
{
    const int close = reader->partner[open];
    const int name = before(reader, open);

    if (close <= open || kind_at(reader, open - 1) == TOKEN_ATTRIBUTE ||
        kind_at(reader, open - 1) == TOKEN_PREFIX)
        return skip(reader, open);
    if (wraps_declarator(reader, open))
        return open + 1;
    if (kind_at(reader, close + 1) == TOKEN_OPEN_PAREN) {
        if (is_name_macro(reader, open - 1))
            offer(reader, (Candidate){open - 1, close, close + 1});
        else if (kind_at(reader, close - 1) == TOKEN_NAME)
            offer(reader, (Candidate){close - 1, close - 1, close + 1});
        return skip(reader, close + 1);
    }
    /* In `struct ALIGNED(8) wire` the macro comes where only a tag could. */
    if (kind_at(reader, name) == TOKEN_NAME &&
        (reader->aggregate < 0 || name != reader->aggregate + 1))
        offer(reader, (Candidate){name, name, open});
    return close + 1;
}

static int read_operator(Reader *reader, int word)
{
    int open = word + 2;

    while (open < reader->count && kind_at(reader, open) != TOKEN_OPEN_PAREN)
        open++;
    if (open >= reader->count)
        return reader->count;
    reader->best = (Candidate){word, open - 1, open};
    return skip(reader, open);
}

/* Whether a return type comes before `at`. `static` and `inline` are not one. */
static gboolean has_return_type(const Reader *reader, int at)
{
    while (at > reader->start && (spelled(reader, at - 1, "static", strlen("static")) ||
                                  spelled(reader, at - 1, "inline", strlen("inline"))))
        at--;
    return follows_type(reader, at);
}

static Heading function_heading(const Reader *reader, int colon)
{
    Candidate best = reader->best;

    /* TEST(suite, name): only the arguments tell one such function from the next. */
    if (is_capitals(reader, best.first) && !has_return_type(reader, best.first) &&
        kind_at(reader, best.first - 1) != TOKEN_SCOPE && !declares(reader, best.parameters) &&
        colon < 0)
        best.last = MAX(best.last, reader->partner[best.parameters]);
    return (Heading){
        .opens = OPENS_FUNCTION,
        .name = spell_name(reader, best.first, best.last),
        .first = reader->indexes[reader->start],
        .name_token = reader->indexes[best.first],
        .parameters = best.last < best.parameters ? reader->indexes[best.parameters] : -1,
        .plain_name = best.first == best.last && kind_at(reader, best.first - 1) != TOKEN_TILDE,
        .initialisers = colon < 0 ? -1 : reader->indexes[colon],
    };
}

/* A namespace or class is named by the last name before `end`, so export macros fall away. */
static Heading scope_heading(const Reader *reader, int keyword, int end)
{
    int name = -1;

    if (!reader->tokens->cpp || kind_at(reader, keyword) == TOKEN_ENUM)
        return (Heading){.opens = OPENS_DATA};
    for (int at = keyword + 1; at < end; at = skip(reader, at)) {
        if (kind_at(reader, at) == TOKEN_NAME && kind_at(reader, at + 1) != TOKEN_OPEN_PAREN &&
            !spelled(reader, at, "final", strlen("final")))
            name = at;
    }
    return (Heading){.opens = OPENS_SCOPE,
                     .name = name < 0 ? NULL : spell_name(reader, name, name)};
}

/* Concludes at `end`: the brace itself, or something after which no name can come. */
static Heading conclude(const Reader *reader, int end)
{
    const gboolean colon = kind_at(reader, end) == TOKEN_COLON;
    const TokenKind last = kind_at(reader, reader->count - 1);

    if (reader->best.first < 0 && reader->aggregate >= 0)
        return scope_heading(reader, reader->aggregate, end);
    if (reader->best.first < 0)
        return (Heading){.opens = OPENS_UNKNOWN};
    if (colon && (last == TOKEN_NAME || last == TOKEN_GREATER))
        return (Heading){.opens = OPENS_PART};
    return function_heading(reader, colon ? end : -1);
}

static gboolean ends_names(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    if (kind == TOKEN_COLON)
        return reader->aggregate >= 0 ||
               (reader->best.first >= 0 && kind_at(reader, at - 1) != TOKEN_NAME) ||
               (reader->best.first >= 0 && is_capitals(reader, at - 1));
    return reader->best.first >= 0 && (kind == TOKEN_ARROW || kind == TOKEN_REQUIRES);
}

static int read_token(Reader *reader, int at)
{
    switch (kind_at(reader, at)) {
    case TOKEN_OPEN_PAREN:
        return read_brackets(reader, at);
    case TOKEN_OPERATOR:
        return read_operator(reader, at);
    case TOKEN_CLOSE_PAREN:
        /* The end of a wrapped declarator. The brackets after it belong to the return type. */
        return kind_at(reader, at + 1) == TOKEN_OPEN_PAREN ? skip(reader, at + 1) : at + 1;
    case TOKEN_STRUCT:
    case TOKEN_CLASS:
    case TOKEN_ENUM:
        if (kind_at(reader, at - 1) != TOKEN_ENUM)
            reader->aggregate = at;
        reader->best = no_candidate;
        return at + 1;
    default:
        return skip(reader, at);
    }
}

static Heading read_declaration(Reader *reader)
{
    for (int at = 0; at < reader->count; at = read_token(reader, at)) {
        if (kind_at(reader, at) == TOKEN_ASSIGN)
            return (Heading){.opens = OPENS_DATA};
        if (kind_at(reader, at) == TOKEN_NAMESPACE)
            return scope_heading(reader, at, reader->count);
        if (ends_names(reader, at))
            return conclude(reader, at);
    }
    return conclude(reader, reader->count);
}

/* Whether `open` starts a list of bare names, of which the first is declared after the list. */
static gboolean is_knr_list(const Reader *reader, int open)
{
    const int close = reader->partner[open];

    if (kind_at(reader, open) != TOKEN_OPEN_PAREN || kind_at(reader, open - 1) != TOKEN_NAME ||
        close <= open + 1 || kind_at(reader, close + 1) == TOKEN_SEMICOLON)
        return FALSE;
    for (int at = open + 1; at < close; at++) {
        if (kind_at(reader, at) != ((at - open) % 2 ? TOKEN_NAME : TOKEN_COMMA))
            return FALSE;
    }
    for (int at = close + 1; at < reader->count; at++) {
        for (int name = open + 1; name < close; name += 2) {
            if (spelled(reader, at, text_at(reader, name), token_at(reader, name)->length))
                return TRUE;
        }
    }
    return FALSE;
}

static Heading read_knr_definition(Reader *reader)
{
    for (int open = reader->count - 1; open > 0; open--) {
        if (!is_knr_list(reader, open))
            continue;
        reader->best = (Candidate){open - 1, open - 1, open};
        for (reader->start = open - 1; kind_at(reader, reader->start - 1) != TOKEN_SEMICOLON;)
            reader->start--;
        return function_heading(reader, -1);
    }
    return (Heading){.opens = OPENS_UNKNOWN};
}

/* `requires {` or `requires requires (T a) {` */
static gboolean ends_in_requirement(const Reader *reader)
{
    const int last = reader->count - 1;
    const int word = reader->partner[last] - 1;

    if (kind_at(reader, last) != TOKEN_CLOSE_PAREN)
        return kind_at(reader, last) == TOKEN_REQUIRES;
    return kind_at(reader, word) == TOKEN_REQUIRES &&
           (kind_at(reader, word - 1) == TOKEN_REQUIRES || kind_at(reader, word - 1) == TOKEN_AND ||
            kind_at(reader, word - 1) == TOKEN_OR);
}

Heading heading_read(const Tokens *tokens, const int *indexes, int count)
{
    Reader reader; /* not zeroed: `partner` is large, and this runs for every brace */

    if (count <= 0)
        return (Heading){.opens = OPENS_UNKNOWN};
    reader.tokens = tokens;
    reader.indexes = indexes;
    reader.count = count;
    reader.start = 0;
    reader.aggregate = -1;
    reader.best = no_candidate;
    match_brackets(&reader);

    if (kind_at(&reader, count - 2) == TOKEN_EXTERN && kind_at(&reader, count - 1) == TOKEN_LITERAL)
        return (Heading){.opens = OPENS_SCOPE};
    if (kind_at(&reader, 0) == TOKEN_CATCH)
        return (Heading){.opens = OPENS_HANDLER};
    if (kind_at(&reader, count - 1) == TOKEN_SEMICOLON)
        return read_knr_definition(&reader);
    if (ends_in_requirement(&reader))
        return (Heading){.opens = OPENS_PART};
    return read_declaration(&reader);
}
