/* Reads one declaration, for the names that it declares. */
#include "metrics/declarations.h"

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

int walk_find_body(const Walk *walk, int tag, int *name)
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

/* Nothing is passed over beyond where the next declaration may start, so no text is read twice. */
static gboolean ends_statement(const Walk *walk, int at)
{
    const TokenKind kind = kind_at(walk, at);

    return at >= walk->code->count || kind == TOKEN_SEMICOLON || kind == TOKEN_ACCESS ||
           closes(kind) || (kind == TOKEN_OPEN_BRACE && kind_at(walk, at - 1) != TOKEN_ASSIGN);
}

/* Passes over an initial value or a width. */
static int skip_value(const Walk *walk, int at)
{
    while (!ends_statement(walk, at) && kind_at(walk, at) != TOKEN_COMMA)
        at = after(walk, at);
    return at;
}

/* Passes over the arguments of a template. */
static int skip_angles(const Walk *walk, int at)
{
    for (int depth = 0; !ends_statement(walk, at); at = after(walk, at)) {
        depth += (kind_at(walk, at) == TOKEN_LESS) - (kind_at(walk, at) == TOKEN_GREATER);
        if (depth == 0)
            return at + 1;
    }
    return STOP;
}

static int skip_tag(const Walk *walk, int tag)
{
    int name = -1;
    const int body = walk_find_body(walk, tag, &name);

    return body < 0 ? tag + 2 : after(walk, body);
}

/* These three take one part of a declaration, and give the next. */
static int read_specifier(const Walk *walk, Declaration *declaration, int at)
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
    default:
        return STOP;
    }
}

static int read_modifier(const Walk *walk, Declaration *declaration, int at)
{
    switch (kind_at(walk, at)) {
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
    default:
        return read_specifier(walk, declaration, at);
    }
}

static int read_part(const Walk *walk, Declaration *declaration, int at)
{
    switch (kind_at(walk, at)) {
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
    case TOKEN_OPEN_BRACE:
    case TOKEN_SEMICOLON:
    case TOKEN_CLOSE_PAREN:
        end_declarator(walk, declaration);
        return STOP;
    default:
        return read_modifier(walk, declaration, at);
    }
}

void walk_read_declaration(const Walk *walk, int at, int open)
{
    const Search *search = walk->search;
    Declaration declaration = {.kind = DEFINITION_VARIABLE, .name = -1};

    if (open >= 0 && walk->holds[open] == HOLDS_MEMBERS)
        declaration.kind = DEFINITION_MEMBER;
    else if (at >= search->first && at <= search->last)
        declaration.kind = DEFINITION_LOCAL;
    declaration.is_parameter = open >= 0 && open == search->parameters;
    while (at < walk->code->count)
        at = read_part(walk, &declaration, at);
}
