#include "metrics/calls.h"

#include "metrics/angles.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* NEAR bounds each look around a bracket, which keeps the time linear. */
enum { FIRST_SLOTS = 256, NEAR = 64 };

void calls_clear(Calls *calls)
{
    g_free(calls->slots);
}

static inline guint64 key_of_token(const Tokens *tokens, int index)
{
    return XXH3_64bits(tokens->text + tokens->at[index].offset, tokens->at[index].length);
}

guint64 calls_key_of_function(const Tokens *tokens, const Extent *extent, const char *name)
{
    return extent->plain_name ? key_of_token(tokens, extent->name_token)
                              : XXH3_64bits(name, strlen(name));
}

/* The slot that holds `key`, or the free one where it belongs. */
static inline guint *slot_of(const Calls *calls, guint64 key)
{
    for (guint64 at = key;; at++) {
        guint *slot = &calls->slots[at & (calls->n_slots - 1)];

        if (*slot <= calls->first || g_array_index(calls->scan->calls, Call, *slot - 1).key == key)
            return slot;
    }
}

static void grow(Calls *calls)
{
    const GArray *list = calls->scan->calls;

    g_free(calls->slots);
    calls->n_slots = MAX(FIRST_SLOTS, 4 * calls->n_slots);
    calls->slots = g_new0(guint, calls->n_slots);
    for (guint i = calls->first; i < list->len; i++)
        *slot_of(calls, g_array_index(list, Call, i).key) = i + 1;
}

static void add(Calls *calls, int name)
{
    const Token *token = &calls->tokens->at[name];
    const Call call = {key_of_token(calls->tokens, name), token->offset, token->length};
    GArray *list = calls->scan->calls;

    if (list->len - calls->first >= calls->n_slots / 2)
        grow(calls);
    guint *slot = slot_of(calls, call.key);
    if (*slot <= calls->first) {
        g_array_append_val(list, call);
        *slot = list->len;
    }
}

/* The first token of the qualified name that ends at `name`. */
static int start_of_name(const Tokens *tokens, int name)
{
    for (int i = 0; i < NEAR && tokens_kind(tokens, name - 1) == TOKEN_SCOPE; i++) {
        const int outer = angles_owner(tokens, name - 2);

        if (tokens_kind(tokens, outer) != TOKEN_NAME)
            return name - 1;
        name = outer;
    }
    return name;
}

/* Whether the `*` or `&` at `last` ends a type. No statement starts with a product. */
static gboolean ends_pointer_type(const Tokens *tokens, int last)
{
    int at = last;

    while (last - at < NEAR &&
           (tokens_kind(tokens, at) == TOKEN_STAR || tokens_kind(tokens, at) == TOKEN_AMPERSAND))
        at--;
    at = angles_owner(tokens, at);
    if (tokens_kind(tokens, at) != TOKEN_NAME)
        return tokens_kind(tokens, at) == TOKEN_TYPE || tokens_kind(tokens, at) == TOKEN_QUALIFIER;
    switch (tokens_kind(tokens, start_of_name(tokens, at) - 1)) {
    case TOKEN_SEMICOLON:
    case TOKEN_CLOSE_BRACE:
    case TOKEN_QUALIFIER:
    case TOKEN_EXTERN:
    case TOKEN_STRUCT:
    case TOKEN_ENUM:
        return TRUE;
    default:
        return FALSE;
    }
}

/* `(*handler)(int)` or `(*rows)[4]`, after a type. */
static inline gboolean wraps_pointer(const Tokens *tokens, int open)
{
    return tokens_kind(tokens, open + 1) == TOKEN_STAR &&
           tokens_kind(tokens, open + 3) == TOKEN_CLOSE_PAREN &&
           (tokens_kind(tokens, open + 4) == TOKEN_OPEN_PAREN ||
            (tokens_kind(tokens, open + 4) == TOKEN_OPEN_BRACKET &&
             tokens_kind(tokens, open + 7) == TOKEN_SEMICOLON));
}

/* C declares few functions in a body, so there `BEGIN f(x)` is the likelier reading. */
static gboolean is_called_after_name(const Tokens *tokens, int before)
{
    const TokenKind argument = tokens_kind(tokens, before + 3);

    return !tokens->cpp && tokens_kind(tokens, before - 1) != TOKEN_EXTERN &&
           argument != TOKEN_TYPE && argument != TOKEN_QUALIFIER && argument != TOKEN_STRUCT;
}

/* Judges by what comes before the name. */
static gboolean is_called(const Tokens *tokens, int name)
{
    const int before = start_of_name(tokens, name) - 1;

    switch (tokens_kind(tokens, before)) {
    case TOKEN_NAME:
        return is_called_after_name(tokens, before);
    case TOKEN_TYPE:
    case TOKEN_QUALIFIER:
    case TOKEN_STRUCT:
    case TOKEN_OPERATOR:
        return FALSE;
    case TOKEN_DOT:
    case TOKEN_ARROW:
        return tokens->cpp; /* in C, a member is a pointer, whatever function shares its name */
    case TOKEN_TILDE:
        return tokens_kind(tokens, before - 1) != TOKEN_DOT &&
               tokens_kind(tokens, before - 1) != TOKEN_ARROW &&
               tokens_kind(tokens, before - 1) != TOKEN_SCOPE;
    case TOKEN_STAR:
    case TOKEN_AMPERSAND:
        return !ends_pointer_type(tokens, before);
    case TOKEN_GREATER:
        return angles_owner(tokens, before) == before;
    default:
        return TRUE;
    }
}

static gboolean is_cast(const Tokens *tokens, int name)
{
    return tokens_spell(tokens, name, "static_cast") || tokens_spell(tokens, name, "const_cast") ||
           tokens_spell(tokens, name, "dynamic_cast") ||
           tokens_spell(tokens, name, "reinterpret_cast");
}

static void pass_attribute(Calls *calls, int open)
{
    int depth = 0;
    int at = open;

    if (open < calls->quiet_until || !tokens_spell(calls->tokens, open - 1, "__attribute__"))
        return;
    do {
        const TokenKind kind = tokens_kind(calls->tokens, at++);
        depth += (kind == TOKEN_OPEN_PAREN) - (kind == TOKEN_CLOSE_PAREN);
    } while (depth > 0 && at - open < NEAR);
    calls->quiet_until = at;
}

gboolean calls_note(Calls *calls, int open)
{
    const Tokens *tokens = calls->tokens;
    const int name = angles_owner(tokens, open - 1);
    const TokenKind kind = tokens_kind(tokens, name);

    if (kind == TOKEN_ATTRIBUTE)
        pass_attribute(calls, open);
    if (kind != TOKEN_NAME || (name != open - 1 && is_cast(tokens, name)))
        return FALSE;
    if (open >= calls->quiet_until && !wraps_pointer(tokens, open) && is_called(tokens, name))
        add(calls, name);
    return TRUE;
}
