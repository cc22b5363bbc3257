#include "whitebox/events.h"

typedef struct {
    const Node *node;
    GArray *events;
} Gathering;

static void gather(const Gathering *gathering, const Expr *expr, Event how);

static void add_event(const Gathering *gathering, const Variable *variable, int line, Event event)
{
    if (variable->storage == STORAGE_TEMPORARY || variable->storage == STORAGE_GLOBAL ||
        !*variable->name)
        return;
    event.variable = variable;
    event.node = gathering->node;
    event.index = gathering->events->len;
    event.line = line ? line : gathering->node->line;
    g_array_append_val(gathering->events, event);
}

/* The variable that a place is, or is a part of; or NULL. What finds the place is used. */
static const Expr *gather_place(const Gathering *gathering, const Expr *place)
{
    if (place->kind == EXPR_VARIABLE)
        return place;
    if (place->kind == EXPR_MEMBER)
        return gather_place(gathering, place->left);
    const Expr *pointer = place->kind == EXPR_TARGET ? expr_bare(place->left) : NULL;
    if (pointer && pointer->kind == EXPR_BINARY && expr_bare(pointer->left)->kind == EXPR_ADDRESS) {
        gather(gathering, pointer->right, (Event){0});
        return gather_place(gathering, expr_bare(pointer->left)->left);
    }
    gather(gathering, pointer ? pointer : place, (Event){.follows = pointer != NULL});
    return NULL;
}

static void gather_assignment(const Gathering *gathering, const Expr *expr)
{
    gather(gathering, expr->right, (Event){0});
    const Expr *whole = gather_place(gathering, expr->left);
    const Expr *value = expr_bare(expr->right);

    if (!whole)
        return;
    if (expr->op)
        add_event(gathering, whole->variable, whole->line, (Event){0});
    add_event(
        gathering, whole->variable, whole->line,
        (Event){.kind = whole == expr->left ? EVENT_DEFINE : EVENT_ALTER,
                .excused = expr != gathering->node->expr ||
                           gathering->node->kind != NODE_STATEMENT || gathering->node->macro ||
                           (value->kind == EXPR_CONSTANT && value->type.kind == TYPE_POINTER)});
}

static void gather_call(const Gathering *gathering, const Expr *call)
{
    gather(gathering, call->left, (Event){.follows = TRUE});
    for (guint i = 0; i < call->operands->len; i++)
        gather(gathering, call->operands->pdata[i], (Event){.hands_on = !call->frees});
    const Expr *freed = call->frees ? expr_bare(call->operands->pdata[0]) : NULL;
    if (freed && freed->kind == EXPR_VARIABLE)
        add_event(gathering, freed->variable, freed->line, (Event){.kind = EVENT_FREE});
}

static void gather_access(const Gathering *gathering, const Expr *expr, Event how)
{
    const gboolean address = expr->kind == EXPR_ADDRESS;
    const Expr *whole = gather_place(gathering, address ? expr->left : expr);

    if (whole)
        add_event(gathering, whole->variable, whole->line, whole == expr ? how : (Event){0});
    if (whole && address)
        add_event(gathering, whole->variable, whole->line, (Event){.kind = EVENT_ALTER});
}

static void gather(const Gathering *gathering, const Expr *expr, Event how)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_ASSIGN) {
        gather_assignment(gathering, expr);
    } else if (expr->kind == EXPR_CALL) {
        gather_call(gathering, expr);
    } else if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_MEMBER ||
               expr->kind == EXPR_TARGET || expr->kind == EXPR_ADDRESS) {
        gather_access(gathering, expr, how);
    } else {
        gather(gathering, expr->left, expr->type.kind == TYPE_POINTER ? how : (Event){0});
        gather(gathering, expr->right, (Event){0});
        for (guint i = 0; expr->operands && i < expr->operands->len; i++)
            gather(gathering, expr->operands->pdata[i], (Event){0});
    }
}

static void gather_node(const Routine *routine, const Gathering *gathering)
{
    const Node *node = gathering->node;

    for (guint i = 0; node->kind == NODE_ENTRY && i < routine->variables->len; i++) {
        const Variable *variable = routine->variables->pdata[i];
        /* A jump may pass a local's own declaration. */
        add_event(gathering, variable, variable->line,
                  (Event){.kind = variable->storage == STORAGE_LOCAL ? EVENT_DECLARE : EVENT_DEFINE,
                          .excused = TRUE});
    }
    gather(gathering, node->expr, (Event){0});
    if (node->kind == NODE_DECLARATION)
        add_event(gathering, node->variable, node->macro ? 0 : node->variable->line,
                  (Event){.kind = node->expr ? EVENT_DEFINE : EVENT_DECLARE,
                          .excused = node->macro || !node->expr ||
                                     expr_bare(node->expr)->kind == EXPR_CONSTANT ||
                                     expr_bare(node->expr)->kind == EXPR_ADDRESS ||
                                     expr_bare(node->expr)->kind == EXPR_VARIABLE});
}

GPtrArray *events_new(const Routine *routine)
{
    GPtrArray *events = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    for (guint i = 0; i < routine->nodes->len; i++) {
        const Gathering gathering = {routine_node(routine, i),
                                     g_array_new(FALSE, FALSE, sizeof(Event))};

        if (gathering.node->reached)
            gather_node(routine, &gathering);
        g_ptr_array_add(events, gathering.events);
    }
    return events;
}

GPtrArray *events_flatten(const GPtrArray *events)
{
    GPtrArray *all = g_ptr_array_new();

    for (guint i = 0; i < events->len; i++) {
        const GArray *own = events->pdata[i];
        for (guint k = 0; k < own->len; k++)
            g_ptr_array_add(all, &g_array_index(own, Event, k));
    }
    return all;
}

/* FALSE if the variable gets another value. */
static gboolean pass_through(const GArray *events, guint first, const Variable *variable,
                             GPtrArray *met)
{
    for (guint i = first; i < events->len; i++) {
        Event *event = &g_array_index(events, Event, i);

        if (event->variable != variable)
            continue;
        g_ptr_array_add(met, event);
        if (event->kind == EVENT_DEFINE || event->kind == EVENT_DECLARE)
            return FALSE;
    }
    return TRUE;
}

static int compare_events(gconstpointer a, gconstpointer b)
{
    return (*(const Event *const *)a)->node->id - (*(const Event *const *)b)->node->id;
}

GPtrArray *events_after(const Routine *routine, const GPtrArray *events, const Event *start)
{
    GPtrArray *met = g_ptr_array_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_autofree gboolean *seen = g_new0(gboolean, routine->nodes->len);

    if (pass_through(events->pdata[start->node->id], start->index + 1, start->variable, met))
        g_ptr_array_add(waiting, (gpointer)start->node);
    while (waiting->len > 0) {
        const Node *node = g_ptr_array_steal_index(waiting, waiting->len - 1);

        for (guint i = 0; i < node->out->len; i++) {
            Node *next = node_edge(node, i)->to;

            if (node_edge(node, i)->never || seen[next->id])
                continue;
            seen[next->id] = TRUE;
            if (pass_through(events->pdata[next->id], 0, start->variable, met))
                g_ptr_array_add(waiting, next);
        }
    }
    g_ptr_array_sort(met, compare_events);
    return met;
}
