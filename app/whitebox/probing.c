#include "whitebox/probing.h"

#include "whitebox/editable.h"
#include "whitebox/truth.h"

typedef enum { STOP_AT_SITES, PASS_SITES } Reach;

/* The nodes that follow `from` and itself, without going through `avoided`. */
static GPtrArray *reach_from(const Probing *probing, const Node *from, const Node *avoided,
                             Reach reach)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *nodes = g_ptr_array_new();

    g_hash_table_add(seen, (gpointer)avoided);
    if (g_hash_table_add(seen, (gpointer)from))
        g_ptr_array_add(nodes, (gpointer)from);
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];

        for (guint k = 0; k < node->out->len && (reach == PASS_SITES || !is_site(probing, node));
             k++) {
            const Edge *edge = node_edge(node, k);
            if (!edge->never && edge->kind != EDGE_STOP && g_hash_table_add(seen, edge->to))
                g_ptr_array_add(nodes, edge->to);
        }
    }
    return nodes;
}

static gboolean takes_a_probe(const Probing *probing, const Node *node)
{
    for (guint i = 0; node->kind == NODE_SWITCH && i < node->out->len; i++) {
        if (node_edge(node, i)->kind == EDGE_CASE && !node_edge(node, i)->low)
            return FALSE;
    }
    return node_branches(node) && !node->fork->macro &&
           editables_hold(probing->editables, node->stretch);
}

static void note_call(const Expr *expr, gpointer found)
{
    *(gboolean *)found |= expr->kind == EXPR_CALL;
}

/* A call may never return, and a macro may jump. So the next statement gets a probe of its own. */
static void add_statement_sites(const Probing *probing)
{
    const Routine *routine = probing->routine;
    g_autofree gboolean *doubted = g_new0(gboolean, routine->nodes->len);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);
        gboolean hazard = node_branches(node);

        expr_each(node->expr, note_call, &hazard);
        if (hazard && probing->live[i] && !is_site(probing, node))
            g_ptr_array_add(waiting, (gpointer)node);
    }
    while (waiting->len > 0) {
        const Node *node = g_ptr_array_steal_index(waiting, waiting->len - 1);

        for (guint i = 0; i < node->out->len; i++) {
            const Node *next = node_edge(node, i)->to;

            if (node_edge(node, i)->never || doubted[next->id] || is_site(probing, next))
                continue;
            doubted[next->id] = TRUE;
            if (next->statement && next->in_block)
                probing->first_step[next->id] = 0;
            else
                g_ptr_array_add(waiting, (gpointer)next);
        }
    }
}

static gboolean leads_on(const Probing *probing, const GPtrArray *nodes)
{
    for (guint i = 0; i < nodes->len; i++) {
        if (is_site(probing, nodes->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

/* Breadth first, the nodes that are on every way come in their order. */
static void follow(const Probing *probing, Step *step)
{
    g_autoptr(GPtrArray) nodes = reach_from(probing, step->edge->to, NULL, STOP_AT_SITES);
    gboolean forked = FALSE;

    step->folds = step->edge->to->id <= step->site->id;
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];

        if (is_site(probing, node)) {
            g_ptr_array_add(step->next, (gpointer)node);
            continue;
        }
        g_autoptr(GPtrArray) around =
            forked ? reach_from(probing, step->edge->to, node, STOP_AT_SITES) : NULL;
        if (around && (leads_on(probing, around) || !leads_on(probing, nodes)))
            probing->unsure[node->id] = TRUE;
        else
            g_ptr_array_add(step->sure, (gpointer)node);
        forked |= node_branches(node);
        for (guint k = 0; k < node->out->len; k++)
            step->folds |= !node_edge(node, k)->never && node_edge(node, k)->to->id <= node->id;
    }
}

static int verdict_of(const Edge *edge)
{
    const Fork *fork = edge->from->fork;
    const Node *node = edge->to;

    while (edge->from->kind == NODE_CONDITION && node != fork->yes && node != fork->no) {
        if ((node->kind != NODE_JOIN && node->fork != fork) || node_branches(node) ||
            node->out->len == 0)
            return UNSETTLED;
        node = node_edge(node, node_edge(node, 0)->never)->to;
    }
    return edge->from->kind == NODE_CONDITION ? node == fork->yes : UNSETTLED;
}

static void add_steps(Probing *probing, const Node *site)
{
    probing->first_step[site->id] = (int)probing->steps->len;
    for (guint i = 0; i < MAX(site->out->len, 1); i++) {
        Step step = {probing->steps->len,
                     site,
                     site->out->len ? node_edge(site, i) : NULL,
                     g_ptr_array_new(),
                     g_ptr_array_new(),
                     .verdict = UNSETTLED};

        g_ptr_array_add(step.sure, (gpointer)site);
        if (step.edge) {
            follow(probing, &step);
            step.verdict = verdict_of(step.edge);
        }
        step.ends = step.next->len == 0;
        probing->folds |= step.folds;
        g_ptr_array_add(probing->steps, g_memdup2(&step, sizeof step));
    }
}

static gboolean is_measurable(const Probing *probing, const Fork *fork)
{
    int sites = 0;

    for (guint i = 0; i < fork->conditions->len; i++) {
        const Node *node = fork->conditions->pdata[i];

        if (probing->live[node->id] && node_branches(node) && !is_site(probing, node))
            return FALSE;
        sites += is_site(probing, node);
    }
    return sites > 0;
}

const Fork *decision_at(const Probing *probing, const Node *node)
{
    return node->fork && is_site(probing, node) &&
                   (node->kind == NODE_SWITCH || is_measurable(probing, node->fork))
               ? node->fork
               : NULL;
}

static void add_relations(const Probing *probing, const Node *node)
{
    g_autoptr(GPtrArray) relations = node_relations(node);

    for (guint i = 0; i < relations->len; i++) {
        const Expr *expr = relations->pdata[i];

        if (editables_hold(probing->editables, expr->whole) &&
            operator_after(probing->unit, expr->split).end &&
            editables_hold(probing->editables, (Stretch){expr->whole.start, expr->split}))
            g_ptr_array_add(probing->relations,
                            g_memdup2(&(Relation){node, expr}, sizeof(Relation)));
    }
}

static void choose_subjects(const Probing *probing)
{
    const Routine *routine = probing->routine;

    for (guint i = 0; i < routine->nodes->len; i++) {
        const Node *node = routine_node(routine, i);
        const Fork *fork = decision_at(probing, node);

        if (fork && !g_ptr_array_find(probing->decisions, fork, NULL))
            g_ptr_array_add(probing->decisions, (gpointer)fork);
        if (probing->live[i])
            add_relations(probing, node);
    }
    for (guint i = 0; i < routine->loops->len; i++) {
        const Loop *loop = routine->loops->pdata[i];
        if (is_seen(probing, loop->enter) && is_seen(probing, loop->round))
            g_ptr_array_add(probing->loops, (gpointer)loop);
    }
}

Probing *probing_new(const Unit *unit, const Routine *routine, CXCursor cursor)
{
    const guint count = routine->nodes->len;
    g_autoptr(GArray) parts = cursor_children(cursor);
    Probing probing = {
        .unit = unit,
        .routine = routine,
        .editables = editables_new(unit, cursor),
        .body = unit_stretch(unit, child_at(parts, parts->len - 1)),
        .steps = g_ptr_array_new(),
        .first_step = g_new(int, count),
        .live = g_new0(gboolean, count),
        .unsure = g_new0(gboolean, count),
        .decisions = g_ptr_array_new(),
        .loops = g_ptr_array_new(),
        .relations = g_ptr_array_new(),
    };
    g_autoptr(GPtrArray) live = reach_from(&probing, routine->entry, NULL, PASS_SITES);

    for (guint i = 0; i < live->len; i++)
        probing.live[((const Node *)live->pdata[i])->id] = TRUE;
    for (guint i = 0; i < count; i++) {
        const Node *node = routine_node(routine, i);
        const gboolean is_end = node == routine->entry || node == routine->exit;

        probing.first_step[i] =
            is_end || (probing.live[i] && takes_a_probe(&probing, node)) ? 0 : -1;
    }
    add_statement_sites(&probing);
    for (guint i = 0; i < count; i++) {
        if (is_site(&probing, routine_node(routine, i)))
            add_steps(&probing, routine_node(routine, i));
    }
    choose_subjects(&probing);
    facts_define(&probing);
    return g_memdup2(&probing, sizeof probing);
}
