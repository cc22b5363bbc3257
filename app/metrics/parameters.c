#include "metrics/parameters.h"

enum { MAX_ANGLES = 32 };

typedef struct {
    int depth; /* of (), [] and {} within the list */
    int commas;
    /* A `<` may be a comparison, so its commas count until a `>` takes them back. */
    int commas_before[MAX_ANGLES];
    int angles;
} List;

/* Passes over the branch that starts at `index`: to its #endif, or with `to_else` to the next
 * branch if there is one. */
static int skip_branch(const Tokens *tokens, int index, int end, gboolean to_else)
{
    int depth = 0;

    while (++index < end) {
        const TokenKind kind = tokens->at[index].kind;

        if (depth == 0 && (kind == TOKEN_PP_ENDIF || (to_else && kind == TOKEN_PP_ELSE)))
            break;
        depth += (kind == TOKEN_PP_IF || kind == TOKEN_PP_IF_ZERO) - (kind == TOKEN_PP_ENDIF);
    }
    return index;
}

static void read_separator(List *list, TokenKind kind)
{
    if (kind == TOKEN_COMMA)
        list->commas++;
    else if (kind == TOKEN_LESS && list->angles < MAX_ANGLES)
        list->commas_before[list->angles++] = list->commas;
    else if (kind == TOKEN_GREATER && list->angles > 0)
        list->commas = list->commas_before[--list->angles];
    else if (kind == TOKEN_ASSIGN)
        list->angles = 0;
}

static int deepens(TokenKind kind)
{
    return (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE) -
           (kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE);
}

int parameters_count(const Tokens *tokens, const Extent *extent)
{
    List list = {0};
    int length = 0;
    int last = 0;

    if (extent->parameters < 0)
        return 0;
    for (int i = extent->parameters + 1; i < extent->body; i++) {
        const TokenKind kind = tokens->at[i].kind;

        if (kind == TOKEN_PP_IF_ZERO || kind == TOKEN_PP_ELSE)
            i = skip_branch(tokens, i, extent->body, kind == TOKEN_PP_IF_ZERO);
        if (kind >= TOKEN_PP_TEXT)
            continue;
        list.depth += deepens(kind);
        if (list.depth < 0)
            break;
        if (list.depth == 0)
            read_separator(&list, kind);
        length++;
        last = i;
    }
    if (length == 1 && (tokens_spell(tokens, last, "void") || tokens_spell(tokens, last, "VOID")))
        return 0;
    return list.commas + (length > 0);
}
