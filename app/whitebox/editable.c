#include "whitebox/editable.h"

static gpointer key_of(Stretch stretch)
{
    return g_memdup2(&(gint64){(gint64)stretch.start << 32 | stretch.end}, sizeof(gint64));
}

gboolean editables_hold(GHashTable *editables, Stretch stretch)
{
    g_autofree gpointer key = key_of(stretch);

    return g_hash_table_contains(editables, key);
}

/* A macro can hold the end of one part and the start of the next, or a statement's own brackets. */
static gboolean stands_alone(const Unit *unit, CXCursor parent, const GArray *parts, guint index)
{
    const Stretch stretch = unit_stretch(unit, child_at(parts, index));
    const TokenKind before = tokens_kind(&unit->tokens, unit_token(unit, stretch.start) - 1);

    if (!stretch.end || before == TOKEN_IF || before == TOKEN_WHILE || before == TOKEN_SWITCH ||
        (!clang_isExpression(parent.kind) && stretch.start == unit_stretch(unit, parent).start))
        return FALSE;
    return (index == 0 || unit_stretch(unit, child_at(parts, index - 1)).end <= stretch.start) &&
           (index + 1 == parts->len ||
            stretch.end <= unit_stretch(unit, child_at(parts, index + 1)).start);
}

static void add_editables(const Unit *unit, CXCursor parent, GHashTable *editables)
{
    g_autoptr(GArray) parts = cursor_children(parent);

    for (guint i = 0; i < parts->len; i++) {
        const CXCursor part = child_at(parts, i);
        const Stretch stretch = unit_stretch(unit, part);
        const gboolean expression = clang_isExpression(part.kind) != 0;

        if (expression && !stands_alone(unit, parent, parts, i))
            continue;
        if (expression)
            g_hash_table_add(editables, key_of(stretch));
        if (!unit_macro(unit, stretch))
            add_editables(unit, part, editables);
    }
}

GHashTable *editables_new(const Unit *unit, CXCursor function)
{
    GHashTable *editables = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    add_editables(unit, function, editables);
    return editables;
}

Stretch operator_after(const Unit *unit, guint offset)
{
    const Tokens *tokens = &unit->tokens;
    const int index = unit_token(unit, offset);
    const Token *token = index < tokens->count ? &tokens->at[index] : NULL;

    if (!token || token_is_directive(token) || !g_ascii_ispunct(tokens->text[token->offset]) ||
        tokens->text[token->offset] == '_')
        return (Stretch){};
    return (Stretch){token->offset, token->offset + token->length};
}

const char *edits_obstacle(const Unit *unit, Stretch function)
{
    g_autofree char *text =
        g_strndup(unit->tokens.text + function.start, function.end - function.start);

    if (g_regex_match_simple(
            "^\\s*#\\s*pragma\\s+(omp|acc|unroll|nounroll|GCC (unroll|ivdep)|clang loop)\\b", text,
            G_REGEX_MULTILINE, 0))
        return "A pragma in it needs its loop left as it is.";
    if (g_regex_match_simple("\\b(musttail|naked|__label__)\\b", text, 0, 0))
        return "It uses an extension that leaves no room for more code.";
    return NULL;
}

static void add_edit(json_t *edits, Stretch stretch, gint64 order, char *text)
{
    json_array_append_new(edits, json_pack("{si si sI ss}", "at", stretch.start, "until",
                                           stretch.end, "order", (json_int_t)order, "text", text));
    g_free(text);
}

/* At one offset, wraps end from the inside out, and then begin from the outside in. */
void edits_wrap(json_t *edits, Stretch stretch, int layer, char *before, char *after)
{
    enum { LAYERS = 16 };
    const gint64 depth = (gint64)(G_MAXINT - (stretch.end - stretch.start)) * LAYERS + layer;

    add_edit(edits, (Stretch){stretch.start, stretch.start}, depth, before);
    add_edit(edits, (Stretch){stretch.end, stretch.end}, -depth, after);
}

void edits_insert(json_t *edits, guint offset, char *text)
{
    add_edit(edits, (Stretch){offset, offset}, (gint64)json_array_size(edits), text);
}

void edits_replace(json_t *edits, Stretch stretch, char *text)
{
    add_edit(edits, stretch, G_MAXINT64 / 2, text);
}
