#include "metrics/declarations.h"

#include "metrics/outline.h"

const char *definition_kind_name(DefinitionKind kind)
{
    static const char *const names[N_DEFINITION_KINDS] = {
        "local", "function", "macro",   "struct",   "union",  "class",
        "enum",  "constant", "typedef", "variable", "member", "declaration"};

    return names[kind];
}

static void find_macros(const Search *search, const Tokens *tokens)
{
    for (int i = 0; i < tokens->count; i++) {
        if (tokens->at[i].kind == TOKEN_PP_OTHER && tokens_spell(tokens, i + 1, "define") &&
            tokens_kind(tokens, i + 2) == TOKEN_PP_TEXT)
            search_offer(search, tokens, i + 2, DEFINITION_MACRO, FALSE);
    }
}

static void offer_function(const Search *search, const Tokens *tokens, const Extent *extent)
{
    gboolean linked = TRUE;

    for (int i = extent->first; i < extent->name_token; i++)
        linked &= !tokens_spell(tokens, i, "static");
    search_offer(search, tokens, extent->name_token, DEFINITION_FUNCTION, linked);
}

static void keep_code(Search *search, const Tokens *tokens, int from, int to)
{
    for (int i = from; i < to; i++) {
        if (!token_is_directive(&tokens->at[i]))
            search->code.at[search->code.count++] = tokens->at[i];
    }
}

static void keep_function(Search *search, const Tokens *tokens, const Extent *extent)
{
    const int parameters = MAX(extent->parameters, extent->first);

    search->first = search->code.count;
    keep_code(search, tokens, extent->first, parameters);
    search->parameters = extent->parameters < 0 ? -1 : search->code.count;
    keep_code(search, tokens, parameters, extent->last + 1);
    search->last = search->code.count - 1;
}

/* Any other function leaves only a semicolon, so that braces which #if splits mislead nobody. */
static void gather_code(Search *search, const Tokens *tokens, const GArray *extents, int used_at)
{
    int next = 0;

    for (guint i = 0; i < extents->len; i++) {
        const Extent *extent = &g_array_index(extents, Extent, i);
        offer_function(search, tokens, extent);
        keep_code(search, tokens, next, extent->first);
        search->code.at[search->code.count++] = (Token){.kind = TOKEN_SEMICOLON};
        if (search->first < 0 && tokens->at[extent->first].line <= used_at &&
            used_at <= tokens->at[extent->last].line)
            keep_function(search, tokens, extent);
        next = extent->last + 1;
    }
    keep_code(search, tokens, next, tokens->count);
}

static int compare_lines(gconstpointer one, gconstpointer other)
{
    return ((const Definition *)one)->line - ((const Definition *)other)->line;
}

/* Of a function's declarations, the last one before the use is taken to be meant. */
static void keep_nearest_local(GArray *found, int used_at)
{
    gboolean have = FALSE;

    for (guint i = found->len; i-- > 0;) {
        const Definition definition = g_array_index(found, Definition, i);
        if (definition.kind != DEFINITION_LOCAL)
            continue;
        if (have || definition.line > used_at)
            g_array_remove_index(found, i);
        else
            have = TRUE;
    }
}

GArray *definitions_find(const char *text, gsize length, Language language, const char *name,
                         int used_at)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Definition));
    Tokens tokens = {0};

    if (length == 0 || scan_refusal(text, length))
        return found;
    g_autoptr(Scan) scan = scan_parts("", 0, language, 0); /* for what the lexer notes besides */
    tokens_read(&tokens, scan, text, length, language);
    g_autoptr(GArray) extents = outline_find(&tokens, &scan->problem);
    g_autofree Token *code = g_new(Token, tokens.count + extents->len + 1);
    Search search = {{.text = tokens.text, .at = code}, name, found, -1, -1, -1};

    find_macros(&search, &tokens);
    gather_code(&search, &tokens, extents, used_at);
    declarations_search(&search);
    tokens_clear(&tokens);
    g_array_sort(found, compare_lines);
    keep_nearest_local(found, used_at);
    return found;
}
