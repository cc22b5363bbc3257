/* What the code checks, assumes and promises. */
#include "whitebox/answers.h"
#include "whitebox/events.h"

static constexpr int MOST_REFUSING = 8; /* statements between a guard and its way out */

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
            g_autoptr(GPtrArray) later = events_after(contract->routine, contract->events, event);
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

/* A named constant is taken for an error code, and 0 for one too. A plain 1 or 4 is an answer. */
static gboolean is_refusal(const Node *out, const Node *rest)
{
    const Expr *value = out->kind == NODE_RETURN ? out->expr : NULL;

    if (!value || value->kind != EXPR_CONSTANT)
        return !value;
    if (value->value < 0 || value->type.kind == TYPE_POINTER)
        return TRUE;
    if (value->value > 0)
        return value->text && g_ascii_isupper(*value->text) &&
               g_ascii_strcasecmp(value->text, "true") != 0;
    return rest->kind != NODE_RETURN || !rest->expr || rest->expr->kind != EXPR_CONSTANT;
}

/* Whether it lies in a branch that a call can go round. */
static gboolean is_conditional(const Routine *routine, const Node *node)
{
    for (guint i = 0; i < routine->edges->len; i++) {
        const Edge *edge = routine->edges->pdata[i];
        if (edge->from->reached && edge->from->id < node->id && edge->to->id > node->id &&
            edge->to != routine->exit && (edge->label || !edge->from->text))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_assertion(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);

    return strstr(lower, "assert") && !strstr(lower, "static") && !strstr(lower, "not_reached");
}

static void add_guard(const Contract *contract, const Fork *fork)
{
    if (fork->kind != FORK_IF || (fork->macro && is_assertion(fork->macro)) ||
        !tests_only_parameters(contract, fork) ||
        is_conditional(contract->routine, fork->conditions->pdata[0]))
        return;
    const Node *out = way_out(fork->yes);
    const Node *other = way_out(fork->no);
    if (out && out->id < fork->no->id && is_refusal(out, node_shown(fork->no)) &&
        !(other && node_edge(other, 0)->kind == EDGE_STOP))
        add_clause(contract, "validated", fork->line, expr_spell(expr_claim(fork->whole, FALSE)),
                   g_strdup_printf("otherwise %s", out->text));
    else if (other && other != out && node_edge(other, 0)->kind == EDGE_STOP)
        add_clause(contract, "validated", fork->line, expr_spell(expr_claim(fork->whole, TRUE)),
                   g_strdup_printf("otherwise %s", other->text));
}

/* Whether the tokens name a local variable. */
static gboolean names_a_local(const Contract *contract, int first, int end)
{
    const Tokens *tokens = &contract->unit->tokens;

    for (int i = first; i < end; i++) {
        for (guint k = 0;
             tokens_kind(tokens, i - 1) != TOKEN_ARROW && tokens_kind(tokens, i - 1) != TOKEN_DOT &&
             k < contract->routine->variables->len;
             k++) {
            const Variable *variable = contract->routine->variables->pdata[k];
            if (variable->storage == STORAGE_LOCAL && tokens_spell(tokens, i, variable->name))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean does_nothing(const Node *node)
{
    return !node->text || node->kind == NODE_ENTRY || node->kind == NODE_DECLARATION ||
           is_assertion(node->macro ? node->macro : "") ||
           (node->kind == NODE_STATEMENT && node->expr && node->expr->kind == EXPR_CALL &&
            is_assertion(node->expr->text));
}

/* An assertion before any work is a precondition, and one just before leaving a postcondition. */
static const char *kind_of_assertion(const Contract *contract, int line, gboolean worked)
{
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

        if (token->line < function->line || tokens_spell(tokens, i, function->name) ||
            token->kind != TOKEN_NAME || tokens_kind(tokens, i + 1) != TOKEN_OPEN_PAREN)
            continue;
        g_autofree char *name = g_strndup(tokens->text + token->offset, token->length);
        for (int depth = 1; is_assertion(name) && end < tokens->count - 1; end++) {
            depth += (tokens->at[end].kind == TOKEN_OPEN_PAREN) -
                     (tokens->at[end].kind == TOKEN_CLOSE_PAREN);
            if (depth == 0)
                break;
        }
        if (end > i + 2 && !unit_skips(contract->unit, token->offset))
            add_clause(
                contract,
                kind_of_assertion(contract, token->line, names_a_local(contract, i + 2, end)),
                token->line,
                unit_text(contract->unit,
                          (Stretch){tokens->at[i + 2].offset, tokens->at[end].offset}),
                g_steal_pointer(&name));
    }
}

/* Whether it tests the pointer before it follows it. */
static gboolean decision_tests(const Contract *contract, const Fork *fork, const Variable *pointer)
{
    for (guint i = 0; i < fork->conditions->len; i++) {
        const GArray *events =
            contract->events->pdata[((const Node *)fork->conditions->pdata[i])->id];

        for (guint k = 0; k < events->len; k++) {
            const Event *event = &g_array_index(events, Event, k);
            if (event->variable == pointer && !event->hands_on)
                return !event->follows;
        }
    }
    return FALSE;
}

/* The first place where the pointer is followed with no test of it on the way; or NULL. */
static const Event *find_unchecked(const Contract *contract, const Variable *pointer,
                                   const Node *node, gboolean *seen)
{
    const GArray *events = contract->events->pdata[node->id];
    const Event *found = NULL;

    seen[node->id] = TRUE;
    if (node->fork && decision_tests(contract, node->fork, pointer))
        return NULL;
    for (guint i = 0; node->kind != NODE_ENTRY && i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);

        if (event->variable == pointer && event->follows)
            return event;
        if (event->variable == pointer && event->kind != EVENT_USE)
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
