#include "metrics/outline.h"

#include "metrics/branches.h"
#include "metrics/heading.h"

#include <string.h>

enum { NONE = -1, MAX_SCOPE_DEPTH = 64, MAX_NAME_BYTES = 256, SPARE_HEADING_BYTES = 4000000 };

typedef struct {
    char *prefix; /* "outer::inner::" */
    char *name;   /* "inner", or empty */
    int outer;
    int depth;
    int line;
} Scope;

/* Headings and scopes are lists that only grow and point backwards, so that a State is a few
 * integers, which #if can save and #else can restore. */
typedef struct {
    int scope;
    int heading; /* the last token since the previous block */
    int parens;  /* open within the heading */
    int depth;   /* of braces within the open block; 0 between blocks */
    Opens block;
    int block_line;
    int function; /* the latest Extent */
    int stray;    /* a statement in braces that no function has claimed yet */
} State;

typedef struct {
    State before;
    State chosen; /* after the first branch that is not `#if 0`: the one that is followed */
    gboolean has_chosen;
    gboolean in_dead_branch;
} Conditional;

typedef struct {
    const Tokens *tokens;
    gboolean trust_margin; /* a `}` in the first column ends a function, whatever is open */
    State state;
    int *previous; /* for each token of a heading, the one before it */
    GArray *scopes;
    GArray *conditionals;
    GArray *extents;
    int dead_branches;
    /* A heading is read again for each #else and each braced initialiser. This many more bytes of
     * heading may be read, which keeps the time linear. */
    gint64 allowance;
    char *problem;
} Outline;

static void clear_scope(gpointer scope)
{
    g_free(((Scope *)scope)->prefix);
    g_free(((Scope *)scope)->name);
}

static void clear_extent(gpointer extent)
{
    g_free(((Extent *)extent)->name);
}

static void complain(Outline *outline, const char *subject, int line, const char *complaint)
{
    if (!outline->problem && outline->dead_branches == 0)
        outline->problem = g_strdup_printf("%s at line %d %s", subject, line, complaint);
}

static const Scope *current_scope(const Outline *outline)
{
    return &g_array_index(outline->scopes, Scope, outline->state.scope);
}

static void end_branch(Outline *outline, Conditional *conditional)
{
    if (conditional->in_dead_branch) {
        conditional->in_dead_branch = FALSE;
        outline->dead_branches--;
    } else if (!conditional->has_chosen) {
        conditional->chosen = outline->state;
        conditional->has_chosen = TRUE;
    }
    outline->state = conditional->before;
}

static void follow_directive(Outline *outline, TokenKind kind)
{
    GArray *open = outline->conditionals;

    if (kind == TOKEN_PP_IF || kind == TOKEN_PP_IF_ZERO) {
        const Conditional opened = {.before = outline->state,
                                    .in_dead_branch = kind == TOKEN_PP_IF_ZERO};
        outline->dead_branches += opened.in_dead_branch;
        g_array_append_val(open, opened);
    } else if (open->len > 0 && (kind == TOKEN_PP_ELSE || kind == TOKEN_PP_ENDIF)) {
        Conditional *conditional = &g_array_index(open, Conditional, open->len - 1);
        end_branch(outline, conditional);
        if (kind == TOKEN_PP_ELSE)
            return;
        if (conditional->has_chosen)
            outline->state = conditional->chosen;
        g_array_set_size(open, open->len - 1);
    }
}

static void extend_heading(Outline *outline, int token)
{
    outline->previous[token] = outline->state.heading;
    outline->state.heading = token;
}

/* Reads back to the previous semicolon; or, straight after one, far enough for K&R parameters. */
static Heading read_heading(Outline *outline, int line)
{
    int indexes[HEADING_MAX_TOKENS];
    int first = HEADING_MAX_TOKENS;
    gboolean knr = FALSE;

    if (outline->allowance < 0) {
        complain(outline, "the code", line, "is too tangled to follow any further");
        return (Heading){.opens = OPENS_UNKNOWN};
    }
    for (int at = outline->state.heading; at != NONE && first > 0; at = outline->previous[at]) {
        if (outline->tokens->at[at].kind == TOKEN_SEMICOLON) {
            knr |= first == HEADING_MAX_TOKENS ||
                   (first == HEADING_MAX_TOKENS - 1 &&
                    tokens_spell(outline->tokens, indexes[first], "va_dcl"));
            if (!knr)
                break;
        }
        indexes[--first] = at;
        outline->allowance -= outline->tokens->at[at].length;
    }
    return heading_read(outline->tokens, current_scope(outline)->name, indexes + first,
                        HEADING_MAX_TOKENS - first);
}

/* Each function keeps a copy of its scopes' names, so a long name is cut short, in place. */
static char *shorten(char *name)
{
    if (strlen(name) > MAX_NAME_BYTES) {
        char *cut = g_utf8_find_prev_char(name, name + MAX_NAME_BYTES - strlen("…") + 1);
        memcpy(cut, "…", sizeof "…");
    }
    return name;
}

static void open_scope(Outline *outline, const char *name, int line)
{
    const Scope *outer = current_scope(outline);
    g_autofree char *path = name ? shorten(g_strconcat(outer->prefix, name, NULL)) : NULL;
    const char *own = name ? strrchr(name, ':') : NULL;
    const Scope scope = {
        .prefix = path ? g_strconcat(path, "::", NULL) : g_strdup(outer->prefix),
        .name = g_strndup(own    ? own + 1
                          : name ? name
                                 : "",
                          MAX_NAME_BYTES),
        .outer = outline->state.scope,
        .depth = outer->depth + 1,
        .line = line,
    };

    outline->state.scope = (int)outline->scopes->len;
    outline->state.heading = NONE;
    g_array_append_val(outline->scopes, scope);
}

/* Called where no heading goes on. Code in a lambda or a macro's argument is not measured. */
static void report_stray(Outline *outline)
{
    if (outline->state.stray != NONE)
        complain(outline, "the code", outline->tokens->at[outline->state.stray].line,
                 "is outside any function");
    outline->state.stray = NONE;
}

/* The braces of `Trait<T{}>`. */
static gboolean is_value(const Tokens *tokens, int brace)
{
    const TokenKind after = tokens_kind(tokens, brace + 2);

    return tokens_kind(tokens, brace + 1) == TOKEN_CLOSE_BRACE &&
           tokens_kind(tokens, brace - 1) != TOKEN_CLOSE_PAREN &&
           (after == TOKEN_GREATER || after == TOKEN_COMMA || after == TOKEN_AND ||
            after == TOKEN_OR);
}

static void open_function(Outline *outline, const Heading *heading, int brace)
{
    const Extent extent = {
        .name = g_strconcat(current_scope(outline)->prefix, shorten(heading->name), NULL),
        .first = heading->first,
        .name_token = heading->name_token,
        .parameters = heading->parameters,
        .plain_name = heading->plain_name,
        .body = heading->initialisers == NONE ? brace : heading->initialisers,
        .last = NONE,
        .dead = outline->dead_branches > 0,
    };

    if (outline->state.stray >= extent.first)
        outline->state.stray = NONE;
    report_stray(outline);
    outline->state.function = (int)outline->extents->len;
    g_array_append_val(outline->extents, extent);
}

static void open_block(Outline *outline, int brace)
{
    State *state = &outline->state;
    const int line = outline->tokens->at[brace].line;
    const Heading heading = state->parens > 0 || is_value(outline->tokens, brace)
                                ? (Heading){.opens = OPENS_PART}
                                : read_heading(outline, line);

    if (heading.opens == OPENS_SCOPE && current_scope(outline)->depth < MAX_SCOPE_DEPTH) {
        open_scope(outline, heading.name, line);
    } else {
        if (heading.opens == OPENS_SCOPE)
            complain(outline, "the scope", line, "is nested more than 64 deep");
        if (heading.opens == OPENS_FUNCTION)
            open_function(outline, &heading, brace);
        state->block = heading.opens;
        state->block_line = line;
        state->depth = 1;
    }
    g_free(heading.name);
}

static inline gboolean in_function(const State *state)
{
    return state->block == OPENS_FUNCTION || state->block == OPENS_HANDLER;
}

static void close_block(Outline *outline, int brace)
{
    State *state = &outline->state;

    state->depth = 0;
    if (state->block == OPENS_PART) {
        extend_heading(outline, brace);
        return;
    }
    state->heading = NONE;
    if (in_function(state) && state->function != NONE)
        g_array_index(outline->extents, Extent, state->function).last = brace;
}

static gboolean at_margin(const Tokens *tokens, const Token *token)
{
    return token->offset > 0 &&
           (tokens->text[token->offset - 1] == '\n' || tokens->text[token->offset - 1] == '\r');
}

/* The first token from `index` on that matters in the open block, or else the file's last. */
static inline int skip_in_block(const Outline *outline, int index)
{
    enum { IN_DATA = 1, ALWAYS = 3 };
    static const guint8 matters[N_TOKEN_KINDS] = {
        [TOKEN_OPEN_BRACE] = ALWAYS, [TOKEN_CLOSE_BRACE] = ALWAYS, [TOKEN_PP_IF] = ALWAYS,
        [TOKEN_PP_IF_ZERO] = ALWAYS, [TOKEN_PP_ELSE] = ALWAYS,     [TOKEN_PP_ENDIF] = ALWAYS,
        [TOKEN_IF] = IN_DATA,        [TOKEN_FOR] = IN_DATA,        [TOKEN_WHILE] = IN_DATA,
        [TOKEN_SWITCH] = IN_DATA,
    };
    const Tokens *tokens = outline->tokens;
    const int mask = in_function(&outline->state) ? ALWAYS - IN_DATA : ALWAYS;

    if (outline->state.block == OPENS_UNKNOWN)
        return index;
    while (index + 1 < tokens->count && !(matters[tokens->at[index].kind] & mask))
        index++;
    return index;
}

/* A keyword, the end of a call, or the start of a method's body. */
static gboolean shows_code(const Token *token)
{
    return (token->kind >= TOKEN_IF && token->kind <= TOKEN_RETURN) ||
           (token->kind == TOKEN_SEMICOLON &&
            (token[-1].kind == TOKEN_CLOSE_PAREN || token[-1].kind == TOKEN_CLOSE_BRACE)) ||
           (token->kind == TOKEN_OPEN_BRACE && token[-1].kind == TOKEN_QUALIFIER);
}

static inline void follow_in_block(Outline *outline, int index)
{
    State *state = &outline->state;
    const Token *token = &outline->tokens->at[index];

    if (state->block == OPENS_UNKNOWN && state->depth == 1 && shows_code(token))
        complain(outline, "the block", state->block_line, "holds code but has no function heading");
    if (token->kind == TOKEN_OPEN_BRACE) {
        state->depth++;
    } else if (token->kind == TOKEN_CLOSE_BRACE) {
        if (--state->depth == 0 || (outline->trust_margin && at_margin(outline->tokens, token)))
            close_block(outline, index);
    } else if (!in_function(state) && state->stray == NONE && token->kind >= TOKEN_IF &&
               token->kind <= TOKEN_SWITCH) {
        state->stray = index;
    }
}

static void close_scope(Outline *outline, int line)
{
    if (current_scope(outline)->outer == NONE)
        complain(outline, "the brace", line, "closes nothing");
    else
        outline->state.scope = current_scope(outline)->outer;
    outline->state.heading = NONE;
    outline->state.parens = 0;
}

static void follow_between_blocks(Outline *outline, int index)
{
    State *state = &outline->state;
    const Token *token = &outline->tokens->at[index];

    switch (token->kind) {
    case TOKEN_OPEN_BRACE:
        open_block(outline, index);
        return;
    case TOKEN_CLOSE_BRACE:
        close_scope(outline, token->line);
        return;
    case TOKEN_COLON:
        if (index > 0 && token[-1].kind == TOKEN_ACCESS) {
            state->heading = NONE;
            return;
        }
        break;
    case TOKEN_OPEN_PAREN:
        state->parens++;
        break;
    case TOKEN_CLOSE_PAREN:
        state->parens = MAX(state->parens - 1, 0);
        break;
    case TOKEN_SEMICOLON:
        state->parens = 0;
        report_stray(outline);
        break;
    default:
        break;
    }
    extend_heading(outline, index);
}

/* A function opened again under #else never closes, or closes inside the first one. */
static void drop_alternatives(Outline *outline)
{
    GArray *extents = outline->extents;
    guint kept = 0;

    for (guint i = 0; i < extents->len; i++) {
        Extent *extent = &g_array_index(extents, Extent, i);
        const int previous_end = kept ? g_array_index(extents, Extent, kept - 1).last : NONE;

        if (extent->last == NONE && extent->name_token > previous_end && !extent->dead)
            complain(outline, "the function", outline->tokens->at[extent->name_token].line,
                     "has no end in the #if branches that were followed");
        if (extent->last == NONE || extent->name_token <= previous_end) {
            if (kept && extent->last > previous_end) /* one heading, a body in each branch */
                g_array_index(extents, Extent, kept - 1).last = extent->last;
            g_clear_pointer(&extent->name, g_free);
            continue;
        }
        Extent moved = *extent;
        extent->name = NULL;
        if (moved.first <= previous_end)
            moved.first = moved.name_token;
        g_array_index(extents, Extent, kept++) = moved;
    }
    g_array_set_size(extents, kept);
}

/* Sets `*balanced` to whether the last block was closed. */
static GArray *follow(const Tokens *tokens, gboolean trust_margin, gboolean *balanced,
                      char **problem)
{
    g_autofree int *previous = g_new(int, tokens->count);
    g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
    g_autoptr(GArray) conditionals = g_array_new(FALSE, FALSE, sizeof(Conditional));
    const Scope file = {.prefix = g_strdup(""), .name = g_strdup(""), .outer = NONE};
    Outline outline = {
        .tokens = tokens,
        .trust_margin = trust_margin,
        .state = {.heading = NONE, .function = NONE, .stray = NONE},
        .previous = previous,
        .scopes = scopes,
        .conditionals = conditionals,
        .extents = g_array_new(FALSE, FALSE, sizeof(Extent)),
        .allowance = SPARE_HEADING_BYTES + 2 * (gint64)tokens->length,
        .problem = *problem,
    };

    g_array_set_clear_func(scopes, clear_scope);
    g_array_set_clear_func(outline.extents, clear_extent);
    g_array_append_val(scopes, file);
    for (int i = 0; i < tokens->count; i++) {
        if (outline.state.depth > 0)
            i = skip_in_block(&outline, i);
        if (token_is_directive(&tokens->at[i]))
            follow_directive(&outline, tokens->at[i].kind);
        else if (outline.state.depth > 0)
            follow_in_block(&outline, i);
        else
            follow_between_blocks(&outline, i);
    }
    *balanced = outline.state.depth == 0;
    if (!*balanced)
        complain(&outline, "the brace", outline.state.block_line, "is never closed");
    else if (outline.state.scope != 0)
        complain(&outline, "the brace", current_scope(&outline)->line, "is never closed");
    report_stray(&outline);
    outline.dead_branches = 0;
    drop_alternatives(&outline);
    *problem = outline.problem;
    return outline.extents;
}

/* Returns NULL unless another choice of #if branches leaves no problem. */
static GArray *follow_other_branches(const Tokens *tokens, Guess guess)
{
    g_autoptr(GArray) marked = branches_mark(tokens, guess);
    g_autofree char *problem = NULL;
    gboolean balanced = FALSE;

    if (marked->len == 0)
        return NULL;
    g_autoptr(GArray) extents = follow(tokens, FALSE, &balanced, &problem);
    if (!problem)
        return g_steal_pointer(&extents);
    branches_unmark(tokens, marked);
    return NULL;
}

GArray *outline_find(const Tokens *tokens, char **problem)
{
    const gboolean cut_short = *problem != NULL;
    gboolean balanced = FALSE;
    g_autoptr(GArray) extents = follow(tokens, FALSE, &balanced, problem);

    for (Guess guess = 0; *problem && !cut_short && guess < N_GUESSES; guess++) {
        GArray *better = follow_other_branches(tokens, guess);
        if (better) {
            g_clear_pointer(problem, g_free);
            return better;
        }
    }
    /* One odd function should not hide all that follow it. The problem stays reported. */
    return balanced ? g_steal_pointer(&extents) : follow(tokens, TRUE, &balanced, problem);
}
