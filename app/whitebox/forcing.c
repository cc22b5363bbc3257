/* Brings a function out of an #if that this machine would skip. */
#include "whitebox/unit.h"

/* The indexes of the directives of every #if that is open at the function, outermost first. */
static GArray *open_directives(const Tokens *tokens, const Function *function)
{
    GArray *open = g_array_new(FALSE, FALSE, sizeof(int));

    for (int i = 0; i < tokens->count && tokens->at[i].line < function->line; i++) {
        const TokenKind kind = tokens->at[i].kind;

        if (kind == TOKEN_PP_IF || kind == TOKEN_PP_IF_ZERO || kind == TOKEN_PP_ELSE)
            g_array_append_val(open, i);
        for (gboolean closing = kind == TOKEN_PP_ENDIF; closing && open->len > 0;) {
            closing = tokens->at[g_array_index(open, int, open->len - 1)].kind == TOKEN_PP_ELSE;
            g_array_set_size(open, open->len - 1);
        }
    }
    return open;
}

/* Headers are likely to test the same names. One that starts with `_` names another system, whose
 * headers this one lacks. */
static void define_names(const Unit *unit, const char *directive)
{
    g_autoptr(GRegex) wanted = g_regex_new(
        "(?:^#\\s*(?:el)?ifdef\\s+|(?<![!\\s])\\s*\\bdefined\\s*\\(?\\s*)([A-Z]\\w*)|\\|\\|", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(wanted, directive, 0, &match); g_match_info_get_match_count(match) > 1;
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_ptr_array_add(unit->flags, g_strconcat("-D", name, NULL));
    }
}

static void overrule(const Unit *unit, char *text, int index, gboolean taken)
{
    const Tokens *tokens = &unit->tokens;
    const Token *first = &tokens->at[index];
    int last = index;

    while (tokens_kind(tokens, last + 1) == TOKEN_PP_TEXT)
        last++;
    const guint length = tokens->at[last].offset + tokens->at[last].length - first->offset;
    g_autofree char *old = g_strndup(text + first->offset, length);
    g_autofree char *ruling =
        g_strdup_printf("#%s %d", first->kind == TOKEN_PP_ELSE ? "elif" : "if", taken);
    if (tokens_spell(tokens, index + 1, "else") || strcspn(old, "\\\n") < strlen(ruling))
        return;
    if (taken)
        define_names(unit, old);
    for (guint i = 0; i < length; i++) {
        if (old[i] != '\n')
            text[first->offset + i] = i < strlen(ruling) ? ruling[i] : ' ';
    }
}

void unit_force(Unit *unit, const Function *function)
{
    struct CXUnsavedFile *file = &g_array_index(unit->files, struct CXUnsavedFile, 0);
    g_autoptr(GArray) open = open_directives(&unit->tokens, function);
    char *text = g_strdup(file->Contents);

    for (guint i = 0; i < open->len; i++) {
        const gboolean taken =
            i + 1 == open->len ||
            tokens_kind(&unit->tokens, g_array_index(open, int, i + 1)) != TOKEN_PP_ELSE;
        overrule(unit, text, g_array_index(open, int, i), taken);
    }
    file->Contents = text;
    unit->forced = open->len > 0;
}
