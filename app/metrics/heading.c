#include "metrics/heading.h"

#include "metrics/reader.h"

static const Candidate no_candidate = {.first = -1};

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

static gboolean is_constructor(const Reader *reader, int name)
{
    if (name < 0 || !reader->tokens->cpp)
        return FALSE;
    if (kind_at(reader, name - 1) != TOKEN_SCOPE)
        return is(reader, name, reader->scope);
    const int owner = before(reader, name - 1);
    return owner >= 0 &&
           spelled(reader, owner, text_at(reader, name), token_at(reader, name)->length);
}

static gboolean has_type_between(const Reader *reader, int first, int end)
{
    for (int at = first; at < end; at = skip(reader, at)) {
        if (kind_at(reader, at) == TOKEN_TYPE || kind_at(reader, at) == TOKEN_STAR)
            return TRUE;
    }
    return FALSE;
}

/* Whether `next` is an annotation of the best candidate: `f(void) __acquires(lock)`. */
static gboolean annotates(const Reader *reader, Candidate next)
{
    const Candidate *best = &reader->best;

    if (best->first < 0 || is_constructor(reader, next.first))
        return FALSE;
    if (!looks_like_macro(reader, next.first))
        return next.first == skip(reader, best->parameters) &&
               !looks_like_macro(reader, best->first) && follows_type(reader, best->first) &&
               declares(reader, best->parameters) && !declares(reader, next.parameters);
    if (has_type_between(reader, skip(reader, best->parameters), next.first))
        return FALSE;
    if (is_constructor(reader, best->first))
        return TRUE;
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

    /* OUTER(INNER(name))(int) */
    if (is_name_macro(reader, open - 1) && kind_at(reader, open + 2) == TOKEN_OPEN_PAREN &&
        !is_pointer(reader, open + 1))
        return FALSE;

    return kind_at(reader, reader->partner[open] - 1) == TOKEN_CLOSE_PAREN &&
           !(kind_at(reader, open + 1) == TOKEN_OPEN_PAREN &&
             reader->partner[open + 1] == open + 3) &&
           (after == TOKEN_OPEN_PAREN || after == TOKEN_OPEN_BRACKET ||
            kind_at(reader, open - 1) == TOKEN_TYPE);
}

/* The name that ends in the bracket before `parameters`: `INTERNAL(scale)` or `(scale)`. */
static Candidate bracketed_name(const Reader *reader, int parameters)
{
    const int open = reader->partner[parameters - 1];
    int name = parameters - 2;

    if (is_name_macro(reader, open - 1))
        return (Candidate){open - 1, parameters - 1, parameters};
    while (name > open && kind_at(reader, name) == TOKEN_CLOSE_PAREN)
        name--;
    return kind_at(reader, name) == TOKEN_NAME ? (Candidate){name, name, parameters} : no_candidate;
}

/* `int scale PROTO((int a))`, where a macro drops the parameters for an old compiler. */
static gboolean wraps_parameters(const Reader *reader, int open)
{
    return reader->best.first < 0 && kind_at(reader, open + 1) == TOKEN_OPEN_PAREN &&
           reader->partner[open + 1] == reader->partner[open] - 1 && declares(reader, open + 1) &&
           kind_at(reader, open - 2) == TOKEN_NAME && looks_like_macro(reader, open - 1);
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
        const Candidate named = bracketed_name(reader, close + 1);
        if (named.first >= 0)
            offer(reader, named);
        return skip(reader, close + 1);
    }
    if (wraps_parameters(reader, open)) {
        offer(reader, (Candidate){open - 2, open - 2, open + 1});
        return close + 1;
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

    /* The type of a conversion may hold brackets: `operator std::function<void()>()`. */
    while (open < reader->count && (kind_at(reader, open) != TOKEN_OPEN_PAREN ||
                                    kind_at(reader, open - 1) == TOKEN_ATTRIBUTE))
        open = skip(reader, open);
    if (open >= reader->count)
        return reader->count;
    const gboolean symbol = !is_word(reader, word + 1) && kind_at(reader, word + 1) != TOKEN_SCOPE;
    const gboolean arguments = symbol && kind_at(reader, open - 1) == TOKEN_GREATER &&
                               reader->partner[open - 1] < open - 1;
    reader->best = (Candidate){word, arguments ? before(reader, open) : open - 1, open};
    return skip(reader, open);
}

/* END_TEST and its like close the definition above, and have no semicolon. */
static gboolean is_end_macro(const Reader *reader, int at)
{
    return strncmp(text_at(reader, at), "END_", strlen("END_")) == 0 && is_capitals(reader, at) &&
           kind_at(reader, at + 1) == TOKEN_NAME;
}

/* Whether a return type comes before `at`. `static` and `inline` are not one. */
static gboolean has_return_type(const Reader *reader, int at)
{
    while (at > reader->start && (is(reader, at - 1, "static") || is(reader, at - 1, "inline")))
        at--;
    return follows_type(reader, at);
}

/* TEST(suite, name): only the arguments tell one such function from the next. */
static gboolean is_named_by_arguments(const Reader *reader)
{
    const int name = reader->best.first;
    const int open = reader->best.parameters;
    const gboolean cpp = reader->tokens->cpp;

    if (name != reader->best.last ||
        !g_ascii_isupper(text_at(reader, name)[text_at(reader, name)[0] == '_']) ||
        kind_at(reader, name - 1) == TOKEN_SCOPE || is_constructor(reader, name))
        return FALSE;
    if (has_return_type(reader, name)) /* C has no unnamed parameters, unlike C++ */
        return !cpp && is_capitals(reader, name) && !declares(reader, open) &&
               !is(reader, open + 1, "VOID");
    if (cpp && !is_capitals(reader, name))
        return FALSE;
    return !declares(reader, open) ||
           (kind_at(reader, open + 1) == TOKEN_NAME && kind_at(reader, open + 2) == TOKEN_COMMA);
}

static Heading function_heading(const Reader *reader, Candidate best, int colon)
{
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

    if (!reader->tokens->cpp) /* it may be a return type, or that of a K&R parameter */
        return (Heading){.opens = OPENS_PART};
    if (kind_at(reader, keyword) == TOKEN_ENUM)
        return (Heading){.opens = OPENS_DATA};
    for (int at = keyword + 1; at < end; at = skip(reader, at)) {
        if (kind_at(reader, at) == TOKEN_LESS && reader->partner[at] == at)
            break;
        if (kind_at(reader, at) == TOKEN_NAME && kind_at(reader, at + 1) != TOKEN_OPEN_PAREN &&
            !is(reader, at, "final"))
            name = at;
    }
    return (Heading){.opens = OPENS_SCOPE,
                     .name = name < 0 ? NULL : spell_name(reader, name, name)};
}

/* In `class EXPORT DEPRECATED("x") Name`, what looked like a function is an attribute. */
static gboolean names_aggregate(const Reader *reader, int end)
{
    const int last = end - 1 - is(reader, end - 1, "final");

    return reader->aggregate >= 0 &&
           (reader->best.first < 0 ||
            (looks_like_macro(reader, reader->best.first) &&
             !declares(reader, reader->best.parameters) && kind_at(reader, last) == TOKEN_NAME &&
             !is(reader, last, "override") && !is(reader, last, "try")));
}

/* Concludes at `end`: the brace itself, or something after which no name can come. */
static Heading conclude(const Reader *reader, int end)
{
    const gboolean colon = kind_at(reader, end) == TOKEN_COLON;
    const TokenKind last = kind_at(reader, reader->count - 1);

    if (names_aggregate(reader, end))
        return scope_heading(reader, reader->aggregate, end);
    if (reader->best.first < 0)
        return (Heading){.opens = OPENS_UNKNOWN};
    if (colon && (last == TOKEN_NAME || last == TOKEN_GREATER ||
                  is(reader, reader->partner[reader->count - 1] - 1, "decltype")))
        return (Heading){.opens = OPENS_PART};
    Candidate best = reader->best;
    if (!colon && is_named_by_arguments(reader))
        best.last = reader->partner[best.parameters];
    return function_heading(reader, best, colon ? end : -1);
}

static gboolean ends_names(const Reader *reader, int at)
{
    const TokenKind kind = kind_at(reader, at);

    if (kind == TOKEN_COLON)
        return reader->aggregate >= 0 || is_constructor(reader, reader->best.first) ||
               is(reader, at - 1, "try") ||
               (reader->best.first >= 0 && kind_at(reader, at - 1) != TOKEN_NAME) ||
               (reader->best.first >= 0 && is_capitals(reader, at - 1));
    return reader->best.first >= 0 && (kind == TOKEN_ARROW || kind == TOKEN_REQUIRES);
}

/* A constructor's initialisers may follow a requires clause. */
static int pass_requirements(const Reader *reader, int word)
{
    for (int at = word; kind_at(reader, word) == TOKEN_REQUIRES && at < reader->count;
         at = skip(reader, at)) {
        if (kind_at(reader, at) == TOKEN_COLON)
            return at;
    }
    return word;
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
            return conclude(reader, pass_requirements(reader, at));
        if (at == reader->start && is_end_macro(reader, at))
            reader->start++;
    }
    return conclude(reader, reader->count);
}

/* Whether `open` starts a list of bare names, of which the first is declared after the list. */
static gboolean is_knr_list(const Reader *reader, int open)
{
    const int close = reader->partner[open];

    if (kind_at(reader, open) != TOKEN_OPEN_PAREN ||
        (kind_at(reader, open - 1) != TOKEN_NAME &&
         kind_at(reader, open - 1) != TOKEN_CLOSE_PAREN) ||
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
        const Candidate best = kind_at(reader, open - 1) == TOKEN_NAME
                                   ? (Candidate){open - 1, open - 1, open}
                                   : bracketed_name(reader, open);
        if (best.first < 0 ||
            (best.first < open - 1 && kind_at(reader, reader->partner[open - 1] + 1) == TOKEN_STAR))
            continue;
        for (reader->start = best.first; kind_at(reader, reader->start - 1) != TOKEN_SEMICOLON;)
            reader->start--;
        return function_heading(reader, best, -1);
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
            kind_at(reader, word - 1) == TOKEN_OR || is(reader, word - 1, "!"));
}

Heading heading_read(const Tokens *tokens, const char *scope, const int *indexes, int count)
{
    Reader reader; /* not zeroed: `partner` is large, and this runs for every brace */

    if (count <= 0)
        return (Heading){.opens = OPENS_UNKNOWN};
    reader.tokens = tokens;
    reader.scope = scope;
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
    if (kind_at(&reader, count - 1) == TOKEN_SEMICOLON ||
        (is(&reader, count - 1, "va_dcl") && kind_at(&reader, count - 2) == TOKEN_SEMICOLON))
        return read_knr_definition(&reader);
    if (ends_in_requirement(&reader))
        return (Heading){.opens = OPENS_PART};
    return read_declaration(&reader);
}
