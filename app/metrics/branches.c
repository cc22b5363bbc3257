#include "metrics/branches.h"

typedef struct {
    int hash;   /* the token of its #if */
    int before; /* the depth of braces there */
    int first;  /* what the first branch adds to the depth */
    int second;
    int branches;
    int neighbour; /* what the conditional that ends just before it adds */
} Conditional;

typedef struct {
    const Tokens *tokens;
    Guess guess;
    GHashTable *values; /* a condition's text, and whether it is taken to be true */
    GArray *marked;
} Chooser;

static int end_of_directive(const Tokens *tokens, int hash)
{
    do
        hash++;
    while (tokens_kind(tokens, hash) == TOKEN_PP_TEXT);
    return hash;
}

/* Spells `#ifdef A`, `#if defined(A)` and `#if !A` alike, and says which are negated. */
static char *spell_condition(const Tokens *tokens, int hash, gboolean *negated)
{
    GString *text = g_string_new(NULL);
    const int end = end_of_directive(tokens, hash);
    const gboolean bang = hash + 2 < end && tokens_spell(tokens, hash + 2, "!");

    *negated = bang || tokens_spell(tokens, hash + 1, "ifndef");
    for (int i = hash + 2 + bang; i < end; i++) {
        if (!tokens_spell(tokens, i, "defined") && !tokens_spell(tokens, i, "(") &&
            !tokens_spell(tokens, i, ")"))
            g_string_append_len(text, tokens->text + tokens->at[i].offset, tokens->at[i].length);
    }
    return g_string_free(text, FALSE);
}

/* A condition that is new takes the value that leads to the unmatched braces. */
static gboolean takes_first(Chooser *chooser, const Conditional *conditional)
{
    gboolean negated = FALSE;
    g_autofree char *condition = spell_condition(chooser->tokens, conditional->hash, &negated);
    gpointer value = NULL;

    if (g_hash_table_lookup_extended(chooser->values, condition, NULL, &value))
        return GPOINTER_TO_INT(value) != negated;
    const gboolean repeats =
        chooser->guess == GUESS_EXCLUSIVE && conditional->first == conditional->neighbour;
    const gboolean first = conditional->first != 0 && !repeats;
    g_hash_table_insert(chooser->values, g_steal_pointer(&condition),
                        GINT_TO_POINTER(first != negated));
    return first;
}

/* Returns what the chosen branch adds to the depth. */
static int choose(Chooser *chooser, const Conditional *conditional)
{
    Token *hash = &chooser->tokens->at[conditional->hash];

    if (hash->kind == TOKEN_PP_IF_ZERO || conditional->first == conditional->second)
        return conditional->second;
    if (takes_first(chooser, conditional))
        return conditional->first;
    hash->kind = TOKEN_PP_IF_ZERO;
    g_array_append_val(chooser->marked, conditional->hash);
    return conditional->second;
}

GArray *branches_mark(const Tokens *tokens, Guess guess)
{
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Conditional));
    Chooser chooser = {tokens, guess, values, g_array_new(FALSE, FALSE, sizeof(int))};
    int depth = 0;
    int after_endif = -1;
    int added = 0;

    for (int i = 0; i < tokens->count; i++) {
        const TokenKind kind = tokens->at[i].kind;

        depth += (kind == TOKEN_OPEN_BRACE) - (kind == TOKEN_CLOSE_BRACE);
        if (kind == TOKEN_PP_IF || kind == TOKEN_PP_IF_ZERO) {
            const Conditional opened = {
                .hash = i, .before = depth, .neighbour = i == after_endif ? added : 0};
            g_array_append_val(open, opened);
        }
        if (open->len == 0 || (kind != TOKEN_PP_ELSE && kind != TOKEN_PP_ENDIF))
            continue;
        Conditional *conditional = &g_array_index(open, Conditional, open->len - 1);
        if (++conditional->branches <= 2)
            *(conditional->branches == 1 ? &conditional->first : &conditional->second) =
                depth - conditional->before;
        depth = conditional->before;
        if (kind == TOKEN_PP_ENDIF) {
            depth += choose(&chooser, conditional);
            added = conditional->first;
            after_endif = end_of_directive(tokens, i);
            g_array_set_size(open, open->len - 1);
        }
    }
    return chooser.marked;
}

void branches_unmark(const Tokens *tokens, const GArray *marked)
{
    for (guint i = 0; i < marked->len; i++)
        tokens->at[g_array_index(marked, int, i)].kind = TOKEN_PP_IF;
}
