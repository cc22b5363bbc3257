/* What the code checks, assumes and promises. */
#include "whitebox/answers.h"
#include "whitebox/events.h"

constexpr int MOST_REFUSING = 8; /* statements between a guard and its way out */

typedef struct {
    const Routine *routine;
    const Unit *unit;
    GPtrArray *events;
    GHashTable *altered; /* the Events that are uses of something other than a parameter as given */
    json_t *rows;
} Contract;

static void add_clause(const Contract *contract, const char *kind, int line, const char *clause,
                       char *shown_by)
{
    json_array_append_new(contract->rows, json_pack("{ss si ss ss}", "kind", kind, "line", line,
                                                    "clause", clause, "shown_by", shown_by));
    g_free(shown_by);
}

static void find_altered(const Contract *contract, const GPtrArray *all)
{
    for (guint i = 0; i < all->len; i++) {
        const Event *event = all->pdata[i];

        if (event->variable->storage != STORAGE_PARAMETER) {
            g_hash_table_add(contract->altered, (gpointer)event);
        } else if (event->kind == EVENT_DEFINE && event->node->kind != NODE_ENTRY) {
            g_autoptr(GPtrArray) later =
                events_after(contract->routine, contract->events, event, NULL);
            for (guint k = 0; k < later->len; k++)
                g_hash_table_add(contract->altered, later->pdata[k]);
        }
    }
}

static void note_call(const Expr *expr, gpointer acts)
{
    *(gboolean *)acts |= expr->kind == EXPR_ASSIGN || expr->kind == EXPR_CALL;
}

static gboolean tests_only_parameters(const Contract *contract, const Fork *fork)
{
    guint uses = 0;
    gboolean acts = FALSE;

    for (guint i = 0; i < fork->conditions->len; i++) {
        const Node *node = fork->conditions->pdata[i];
        const GArray *events = contract->events->pdata[node->id];

        expr_each(node->expr, note_call, &acts);
        for (guint k = 0; k < events->len; k++, uses++)
            acts |= g_hash_table_contains(contract->altered, &g_array_index(events, Event, k));
    }
    return uses > 0 && !acts;
}

/* The jump that ends a short run of statements, if it leaves the function or goes far. */
static const Node *way_out(const Node *node)
{
    for (int count = 0; count < MOST_REFUSING && node->out->len == 1;
         count += node->text != NULL, node = node_edge(node, 0)->to) {
        if (node->kind == NODE_RETURN || node_edge(node, 0)->kind == EDGE_STOP ||
            (node->text && g_str_has_prefix(node->text, "goto ")))
            return node;
    }
    return NULL;
}

static gboolean is_refusal(const Node *out)
{
    return out->kind != NODE_RETURN || !out->expr ||
           (out->expr->kind == EXPR_CONSTANT &&
            (out->expr->value < 0 || out->expr->type.kind == TYPE_POINTER));
}

static gboolean is_assertion(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);

    return strstr(lower, "assert") && !strstr(lower, "static") && !strstr(lower, "not_reached");
}

/* `if (x < 0) return 1; return 0;` only chooses between two answers. */
static void add_guard(const Contract *contract, const Fork *fork)
{
    if (fork->kind != FORK_IF || (fork->macro && is_assertion(fork->macro)) ||
        !tests_only_parameters(contract, fork))
        return;
    const Node *out = way_out(fork->yes);
    const Node *rest = node_shown(fork->no);
    if (out && out->id < fork->no->id &&
        (!out->expr || out->kind != NODE_RETURN || out->expr->kind == EXPR_CONSTANT) &&
        (is_refusal(out) || rest->kind != NODE_RETURN || !rest->expr ||
         rest->expr->kind != EXPR_CONSTANT))
        add_clause(contract, "validated", fork->line, expr_spell(expr_claim(fork->whole, FALSE)),
                   g_strdup_printf("otherwise %s", out->text));
}

static gboolean does_nothing(const Node *node)
{
    return !node->text || node->kind == NODE_ENTRY || node->kind == NODE_DECLARATION ||
           is_assertion(node->macro ? node->macro : "") ||
           (node->kind == NODE_STATEMENT && node->expr && node->expr->kind == EXPR_CALL &&
            is_assertion(node->expr->text));
}

/* An assertion before any work is a precondition, and one just before leaving a postcondition. */
static const char *kind_of_assertion(const Contract *contract, int line)
{
    gboolean worked = FALSE;

    for (guint i = 0; i < contract->routine->nodes->len; i++) {
        const Node *node = routine_node(contract->routine, i);

        if (does_nothing(node))
            continue;
        if (node->line >= line && node->kind != NODE_EXIT && !worked)
            return "assumed";
        if (node->line >= line)
            return node->kind == NODE_RETURN || node->kind == NODE_EXIT ? "postcondition"
                                                                        : "invariant";
        worked |= node->kind != NODE_RETURN && node->kind != NODE_CONDITION;
    }
    return "invariant";
}

/* From the text, since in many builds an assertion is a macro for nothing. */
static void add_assertions(const Contract *contract)
{
    const Tokens *tokens = &contract->unit->tokens;
    const Function *function = contract->routine->function;

    for (int i = 0; i < tokens->count && tokens->at[i].line <= function->last_line; i++) {
        const Token *token = &tokens->at[i];
        int end = i + 2;

        if (token->line <= function->line || token->kind != TOKEN_NAME ||
            tokens_kind(tokens, i + 1) != TOKEN_OPEN_PAREN)
            continue;
        g_autofree char *name = g_strndup(tokens->text + token->offset, token->length);
        for (int depth = 1; is_assertion(name) && end < tokens->count - 1; end++) {
            depth += (tokens->at[end].kind == TOKEN_OPEN_PAREN) -
                     (tokens->at[end].kind == TOKEN_CLOSE_PAREN);
            if (depth == 0)
                break;
        }
        if (end > i + 2 && !unit_skips(contract->unit, token->offset))
            add_clause(contract, kind_of_assertion(contract, token->line), token->line,
                       unit_text(contract->unit,
                                 (Stretch){tokens->at[i + 2].offset, tokens->at[end].offset}),
                       g_steal_pointer(&name));
    }
}

/* The first place where the pointer is followed with no test of it on the way; or NULL. */
static const Event *find_unchecked(const Contract *contract, const Variable *pointer,
                                   const Node *node, gboolean *seen)
{
    const GArray *events = contract->events->pdata[node->id];
    const Event *found = NULL;

    seen[node->id] = TRUE;
    for (guint i = 0; node->kind != NODE_ENTRY && i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);

        if (event->variable == pointer && event->follows)
            return event;
        if (event->variable == pointer &&
            (event->kind != EVENT_USE || (node->fork && !event->hands_on)))
            return NULL;
    }
    for (guint i = 0; !found && i < node->out->len; i++) {
        if (!seen[node_edge(node, i)->to->id] && !node_edge(node, i)->never)
            found = find_unchecked(contract, pointer, node_edge(node, i)->to, seen);
    }
    return found;
}

void answer_contract(const Routine *routine, const Unit *unit, json_t *answer)
{
    g_autoptr(GPtrArray) events = events_new(routine);
    g_autoptr(GPtrArray) all = events_flatten(events);
    g_autoptr(GHashTable) altered = g_hash_table_new(NULL, NULL);
    const Contract contract = {routine, unit, events, altered, answer_list(answer, "contract")};

    find_altered(&contract, all);
    for (guint i = 0; i < routine->forks->len; i++)
        add_guard(&contract, routine->forks->pdata[i]);
    for (guint i = 0; !routine->gap && i < routine->variables->len; i++) {
        const Variable *variable = routine->variables->pdata[i];
        g_autofree gboolean *seen = g_new0(gboolean, routine->nodes->len);
        const Event *use = variable->storage == STORAGE_PARAMETER
                               ? find_unchecked(&contract, variable, routine->entry, seen)
                               : NULL;

        if (use)
            add_clause(&contract, "assumed", use->line,
                       g_strdup_printf("%s != NULL", variable->name),
                       g_strdup("followed with no check"));
    }
    add_assertions(&contract);
}
