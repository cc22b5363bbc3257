#include "metrics/declarations.h"

/* What a pair of brackets holds. */
typedef enum { HOLDS_DECLARATIONS, HOLDS_MEMBERS, HOLDS_CONSTANTS, HOLDS_EXPRESSIONS } Holds;

typedef struct {
    const Search *search;
    const Tokens *code;
    int *partners; /* of each opening bracket; 0 if it has none */
    guint8 *holds; /* Holds, at each opening bracket */
} Walk;

/* One declaration, as far as it is read. */
typedef struct {
    DefinitionKind kind; /* of its plain names */
    gboolean is_static;
    gboolean is_parameter;
    int words; /* of its type and its name */

    /* Of the declarator in hand. */
    int name;
    gboolean is_function;
    gboolean settled; /* later words are attributes */
} Declaration;

enum { STOP = G_MAXINT };

void search_offer(const Search *search, const Tokens *tokens, int token, DefinitionKind kind,
                  gboolean linked)
{
    if (!tokens_spell(tokens, token, search->name))
        return;
    const Definition definition = {kind, tokens->at[token].line, linked};
    g_array_append_val(search->found, definition);
}

static TokenKind kind_at(const Walk *walk, int at)
{
    return tokens_kind(walk->code, at);
}

static gboolean opens(TokenKind kind)
{
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE;
}

static gboolean closes(TokenKind kind)
{
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE;
}

static gboolean is_tag(TokenKind kind)
{
    return kind == TOKEN_STRUCT || kind == TOKEN_ENUM || kind == TOKEN_CLASS;
}

static void pair_brackets(const Walk *walk)
{
    g_autofree int *open = g_new(int, walk->code->count + 1);
    int depth = 0;

    for (int at = 0; at < walk->code->count; at++) {
        if (opens(kind_at(walk, at)))
            open[depth++] = at;
        else if (depth > 0 && closes(kind_at(walk, at)))
            walk->partners[open[--depth]] = at;
    }
}

/* The token after this one, or after the brackets that this one opens. */
static int after(const Walk *walk, int at)
{
    return MAX(at, walk->partners[at]) + 1;
}

/* Finds the `{` of what a `struct`, `enum` or `class` defines, and its name. -1 is none. */
static int find_body(const Walk *walk, int tag, int *name)
{
    enum { LONGEST_HEAD = 64 };
    gboolean in_bases = FALSE;

    *name = -1;
    for (int at = tag + 1; at < MIN(walk->code->count, tag + LONGEST_HEAD); at = after(walk, at)) {
        const TokenKind kind = kind_at(walk, at);
        const gboolean is_attribute = kind == TOKEN_ATTRIBUTE || kind == TOKEN_OPEN_BRACKET ||
                                      kind_at(walk, at - 1) == TOKEN_ATTRIBUTE;
        if (kind == TOKEN_OPEN_BRACE)
            return at;
        in_bases |= kind == TOKEN_COLON;
        if (kind == TOKEN_SEMICOLON ||
            !(in_bases || is_attribute || is_tag(kind) || kind == TOKEN_NAME))
            break;
        if (!in_bases && kind == TOKEN_NAME && !tokens_spell(walk->code, at, "final"))
            *name = at;
    }
    return -1;
}

static void read_tag(const Walk *walk, int tag)
{
    const TokenKind kind = kind_at(walk, tag);
    DefinitionKind defines = kind == TOKEN_CLASS ? DEFINITION_CLASS : DEFINITION_STRUCT;
    int name = -1;
    const int body = find_body(walk, tag, &name);

    if (body < 0 || kind_at(walk, tag - 1) == TOKEN_ENUM)
        return;
    if (kind == TOKEN_ENUM)
        defines = DEFINITION_ENUM;
    else if (tokens_spell(walk->code, tag, "union"))
        defines = DEFINITION_UNION;
    walk->holds[body] = kind == TOKEN_ENUM ? HOLDS_CONSTANTS : HOLDS_MEMBERS;
    search_offer(walk->search, walk->code, name, defines, FALSE);
}

/* The name is yet to come: what came before was a macro, the type, or another declarator. */
static void unsettle(Declaration *declaration)
{
    declaration->name = -1;
    declaration->is_function = declaration->settled = FALSE;
}

static void end_declarator(const Walk *walk, Declaration *declaration)
{
    const DefinitionKind kind = declaration->is_function && declaration->kind != DEFINITION_TYPEDEF
                                    ? DEFINITION_DECLARATION
                                    : declaration->kind;

    if (declaration->words >= 2)
        search_offer(walk->search, walk->code, declaration->name, kind,
                     kind == DEFINITION_VARIABLE && !declaration->is_static);
    unsettle(declaration);
}

static void read_word(const Walk *walk, Declaration *declaration, int at)
{
    if (tokens_spell(walk->code, at, "typedef")) {
        declaration->kind = DEFINITION_TYPEDEF;
        unsettle(declaration);
    } else if (tokens_spell(walk->code, at, "static")) {
        declaration->is_static = TRUE;
        unsettle(declaration);
    } else if (tokens_spell(walk->code, at, "using")) {
        declaration->kind = DEFINITION_TYPEDEF;
        declaration->words += kind_at(walk, at + 2) == TOKEN_ASSIGN;
    } else if (!declaration->settled) {
        declaration->name = at;
        declaration->words++;
    }
}

/* The name in `(*name)(...)`, `(CALLBACK *name)(...)` or `(*name[2])[3]`, or -1. */
static int name_in_brackets(const Walk *walk, int open)
{
    const TokenKind next = kind_at(walk, after(walk, open));
    int name = -1;

    if (next != TOKEN_OPEN_PAREN && next != TOKEN_OPEN_BRACKET)
        return -1;
    for (int at = open + 1; at < walk->partners[open] && !opens(kind_at(walk, at)); at++) {
        if (kind_at(walk, at) == TOKEN_NAME)
            name = at;
        else if (kind_at(walk, at) == TOKEN_COMMA)
            return -1;
    }
    return name;
}

static void read_parentheses(const Walk *walk, Declaration *declaration, int open)
{
    const int inner = name_in_brackets(walk, open);

    if (declaration->settled)
        return;
    declaration->settled = TRUE;
    declaration->is_function = inner < 0;
    if (inner >= 0) {
        declaration->name = inner;
        declaration->words++;
    }
}

/* Passes over an initial value or a width. */
static int skip_value(const Walk *walk, int at)
{
    while (at < walk->code->count && kind_at(walk, at) != TOKEN_COMMA &&
           kind_at(walk, at) != TOKEN_SEMICOLON && !closes(kind_at(walk, at)))
        at = after(walk, at);
    return at;
}

/* Passes over the arguments of a template. */
static int skip_angles(const Walk *walk, int at)
{
    for (int depth = 0; at < walk->code->count; at = after(walk, at)) {
        const TokenKind kind = kind_at(walk, at);
        if (kind == TOKEN_SEMICOLON || closes(kind))
            break;
        depth += (kind == TOKEN_LESS) - (kind == TOKEN_GREATER);
        if (depth == 0)
            return at + 1;
    }
    return STOP;
}

static int skip_tag(const Walk *walk, int tag)
{
    int name = -1;
    const int body = find_body(walk, tag, &name);

    return body < 0 ? tag + 2 : after(walk, body);
}

/* Takes one part of a declaration, and gives the next. */
static int read_part(const Walk *walk, Declaration *declaration, int at)
{
    switch (kind_at(walk, at)) {
    case TOKEN_NAME:
        read_word(walk, declaration, at);
        return at + 1;
    case TOKEN_EXTERN:
        declaration->kind = DEFINITION_DECLARATION;
        unsettle(declaration);
        return at + 1 + (kind_at(walk, at + 1) == TOKEN_LITERAL);
    case TOKEN_STRUCT:
    case TOKEN_ENUM:
    case TOKEN_CLASS:
    case TOKEN_TYPE:
        declaration->words++;
        unsettle(declaration);
        return is_tag(kind_at(walk, at)) ? skip_tag(walk, at) : at + 1;
    case TOKEN_SCOPE:
        declaration->words -= at > 0 && declaration->name == at - 1;
        return at + 1;
    case TOKEN_STAR:
    case TOKEN_AMPERSAND:
        unsettle(declaration);
        return at + 1;
    case TOKEN_QUALIFIER:
    case TOKEN_TEMPLATE:
        return at + 1;
    case TOKEN_ATTRIBUTE:
        return kind_at(walk, at + 1) == TOKEN_OPEN_PAREN ? after(walk, at + 1) : at + 1;
    case TOKEN_LESS:
        return skip_angles(walk, at);
    case TOKEN_OPEN_PAREN:
        read_parentheses(walk, declaration, at);
        return after(walk, at);
    case TOKEN_OPEN_BRACKET:
        declaration->settled |= declaration->name >= 0;
        return after(walk, at);
    case TOKEN_ASSIGN:
    case TOKEN_COLON:
        return skip_value(walk, at);
    case TOKEN_COMMA:
        end_declarator(walk, declaration);
        return declaration->is_parameter || declaration->words < 2 ? STOP : at + 1;
    case TOKEN_SEMICOLON:
    case TOKEN_CLOSE_PAREN:
        end_declarator(walk, declaration);
        return STOP;
    default:
        return STOP;
    }
}

/* `open` is the bracket that it lies in, or -1. */
static void read_declaration(const Walk *walk, int at, int open)
{
    enum { MOST_PARTS = 1000 }; /* so that no text takes more than linear time */
    const Search *search = walk->search;
    Declaration declaration = {.kind = DEFINITION_VARIABLE, .name = -1};

    if (open >= 0 && walk->holds[open] == HOLDS_MEMBERS)
        declaration.kind = DEFINITION_MEMBER;
    else if (at >= search->first && at <= search->last)
        declaration.kind = DEFINITION_LOCAL;
    declaration.is_parameter = open >= 0 && open == search->parameters;
    for (int parts = 0; at < walk->code->count && parts < MOST_PARTS; parts++)
        at = read_part(walk, &declaration, at);
}

static Holds holds_of(const Walk *walk, int open, Holds around)
{
    const TokenKind before = kind_at(walk, open - 1);

    if (walk->holds[open] != HOLDS_DECLARATIONS)
        return walk->holds[open];
    if (open == walk->search->parameters || before == TOKEN_FOR)
        return HOLDS_DECLARATIONS;
    const gboolean is_block = kind_at(walk, open) == TOKEN_OPEN_BRACE && before != TOKEN_ASSIGN &&
                              around != HOLDS_EXPRESSIONS;
    return is_block ? HOLDS_DECLARATIONS : HOLDS_EXPRESSIONS;
}

/* Whether something new starts after this token, which lies in the brackets at `open`. */
static gboolean separates(const Walk *walk, int at, int open, Holds holds)
{
    const TokenKind kind = kind_at(walk, at);

    if (kind == TOKEN_COMMA)
        return holds == HOLDS_CONSTANTS || (open >= 0 && open == walk->search->parameters);
    return kind == TOKEN_SEMICOLON ||
           (kind == TOKEN_COLON && kind_at(walk, at - 1) == TOKEN_ACCESS);
}

static void start_item(const Walk *walk, int at, int open, Holds holds)
{
    if (holds == HOLDS_CONSTANTS)
        search_offer(walk->search, walk->code, at, DEFINITION_CONSTANT, FALSE);
    else if (holds != HOLDS_EXPRESSIONS)
        read_declaration(walk, at, open);
}

/* A bracket that #if has left without a partner encloses nothing. */
static void walk_code(const Walk *walk)
{
    g_autofree int *outer = g_new(int, walk->code->count + 1);
    gboolean starts = TRUE;
    int depth = 0;
    int open = -1;

    for (int at = 0; at < walk->code->count; at++) {
        const Holds holds = open < 0 ? HOLDS_DECLARATIONS : walk->holds[open];
        if (starts && at != walk->search->first)
            start_item(walk, at, open, holds);
        if (is_tag(kind_at(walk, at)))
            read_tag(walk, at);
        starts = separates(walk, at, open, holds) || walk->partners[at];
        if (walk->partners[at]) {
            walk->holds[at] = holds_of(walk, at, holds);
            outer[depth++] = open;
            open = at;
        } else if (open >= 0 && walk->partners[open] == at) {
            starts = holds == HOLDS_DECLARATIONS && kind_at(walk, at) == TOKEN_CLOSE_BRACE;
            open = outer[--depth];
        }
    }
}

void declarations_search(const Search *search)
{
    g_autofree int *partners = g_new0(int, search->code.count + 1);
    g_autofree guint8 *holds = g_new0(guint8, search->code.count + 1);
    const Walk walk = {search, &search->code, partners, holds};

    pair_brackets(&walk);
    walk_code(&walk);
}
