/* Coverage of def-use pairs. As in `fagan flow`, a pair is known by its variable and its lines. */
#include "whitebox/tally.h"

typedef struct {
    const Event *definition;
    const Event *use;
    const Fork *decision; /* of a predicate use */
    const Edge *branch;   /* of one in a switch */
    int verdict;
    GPtrArray *twins; /* the other Pairs of the same lines */
    gboolean covered;
    Witness witness;
} Pair;

typedef struct {
    const Tally *tally;
    GHashTable *by_name;
    GPtrArray *pairs;
    const Step *settling; /* the step that settles the decision whose uses are being passed */
} Flow;

static char *name_pair(const Pair *pair)
{
    return g_strdup_printf("%d %d %d %d %s", pair->use->variable->id, pair->definition->line,
                           pair->decision ? pair->decision->line : pair->use->line, pair->verdict,
                           pair->branch ? pair->branch->label : "");
}

static void add_pair(const Flow *flow, Pair model)
{
    char *name = name_pair(&model);
    Pair *first = g_hash_table_lookup(flow->by_name, name);
    Pair *pair = g_memdup2(&model, sizeof model);

    if (!first) {
        pair->twins = g_ptr_array_new();
        g_hash_table_insert(flow->by_name, name, first = pair);
        g_ptr_array_add(flow->pairs, pair);
    }
    g_ptr_array_add(first->twins, pair);
}

static void add_pairs_of(const Flow *flow, const Event *definition)
{
    const Probing *probing = flow->tally->probing;
    g_autoptr(GPtrArray) later = events_after(probing->routine, probing->events, definition);

    for (guint i = 0; i < later->len; i++) {
        const Event *use = later->pdata[i];
        const Fork *decision = decision_at(probing, use->node);
        const gboolean switches = decision && decision->kind == FORK_SWITCH;

        for (guint k = 0; use->kind == EVENT_USE && is_seen(probing, use->node) &&
                          k < (decision ? use->node->out->len : 1);
             k++)
            add_pair(flow,
                     (Pair){definition, use, decision, switches ? node_edge(use->node, k) : NULL,
                            decision && !switches ? k == 0 : UNSETTLED, .covered = FALSE});
    }
}

static void note_use(gpointer data, const Event *use, const guint *facts)
{
    const Flow *flow = data;
    const Probing *probing = flow->tally->probing;
    const Fork *decision = decision_at(probing, use->node);

    for (guint i = 0; !decision == !flow->settling && i < probing->definitions->len; i++) {
        const Event *definition = probing->definitions->pdata[i];

        if (definition->variable != use->variable || !facts_hold_definition(probing, facts, i))
            continue;
        g_autofree char *name = name_pair(
            &(Pair){definition, use, decision,
                    decision && decision->kind == FORK_SWITCH ? flow->settling->edge : NULL,
                    decision ? flow->settling->verdict : UNSETTLED, .covered = FALSE});
        Pair *pair = g_hash_table_lookup(flow->by_name, name);
        if (pair)
            pair->covered = TRUE;
    }
}

static void note_condition(const FaganState *from, const Step *step, gpointer flow)
{
    move_replay(((const Flow *)flow)->tally, (Move){from, step},
                &(Onlooker){.used = note_use, .data = flow});
}

static Witness seek_pair(const Tally *tally, const Pair *pair)
{
    const Probing *probing = tally->probing;
    const gboolean together =
        pair->definition->node == pair->use->node && pair->definition->index < pair->use->index;
    const gboolean decides = pair->verdict != UNSETTLED;
    const Waypoint route[] = {
        {pair->definition->node, NULL},
        {pair->use->node, pair->branch},
        {decides ? (pair->verdict ? pair->decision->yes : pair->decision->no) : NULL, NULL}};
    g_autoptr(GHashTable) barred = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < probing->definitions->len; i++) {
        const Event *other = probing->definitions->pdata[i];
        if (other->variable == pair->use->variable && other->kind == EVENT_DEFINE)
            g_hash_table_add(barred, (gpointer)other->node);
    }
    return tally_seek(
        tally,
        (Goal){.route = route + together, .length = 2 + decides - together, .barred = barred});
}

static void count_pair(const Tally *tally, Pair *pair)
{
    const Criterion kind = pair->decision ? COVER_P_USES : COVER_C_USES;
    g_autofree char *use =
        !pair->decision ? g_strdup_printf("used on line %d", pair->use->line)
        : pair->branch  ? g_strdup_printf("tested on line %d to take %s", pair->decision->line,
                                          pair->branch->label)
                        : g_strdup_printf("tested on line %d with the outcome %s",
                                          pair->decision->line, pair->verdict ? "true" : "false");

    if (pair->covered) {
        tally_hit(tally, kind);
        tally_hit(tally, COVER_USES);
        return;
    }
    pair->witness.feasibility = INFEASIBLE;
    for (guint i = 0; i < pair->twins->len && pair->witness.feasibility != FEASIBLE; i++) {
        const Witness witness = seek_pair(tally, pair->twins->pdata[i]);
        pair->witness =
            witness.feasibility == INFEASIBLE && pair->witness.row ? pair->witness : witness;
    }
    tally_miss(tally, kind, pair->witness);
    tally_gap(tally, COVER_USES, pair->witness, pair->use->line,
              "%s as it was set on line %d was never %s", pair->use->variable->name,
              pair->definition->line, use);
}

/* Of the pairs of one definition that can be covered. */
typedef struct {
    int total[2]; /* computation uses, and predicate uses */
    int covered[2];
    Witness witness;
} Uses;

/* All the uses of one kind; or if there are none, any of the other. */
static void count_all_or_some(const Tally *tally, Criterion criterion, const Uses *uses, int kind)
{
    const int total = uses->total[kind] ? uses->total[kind] : MIN(uses->total[!kind], 1);
    const int covered = uses->total[kind] ? uses->covered[kind] : MIN(uses->covered[!kind], 1);

    for (int i = 0; i < total; i++) {
        if (i < covered)
            tally_hit(tally, criterion);
        else
            tally_miss(tally, criterion, uses->witness);
    }
}

static void count_definition(const Flow *flow, const Event *definition)
{
    Uses uses = {};

    for (guint i = 0; i < flow->pairs->len; i++) {
        const Pair *pair = flow->pairs->pdata[i];

        if (pair->use->variable != definition->variable ||
            pair->definition->line != definition->line ||
            (!pair->covered && pair->witness.feasibility == INFEASIBLE))
            continue;
        uses.total[pair->decision != NULL]++;
        uses.covered[pair->decision != NULL] += pair->covered;
        if (!pair->covered && (!uses.witness.row || uses.witness.feasibility != FEASIBLE))
            uses.witness = pair->witness;
    }
    count_all_or_some(flow->tally, COVER_C_SOME_P, &uses, 0);
    count_all_or_some(flow->tally, COVER_P_SOME_C, &uses, 1);
    if (uses.covered[0] + uses.covered[1] > 0)
        tally_hit(flow->tally, COVER_DEFS);
    else if (uses.witness.row)
        tally_gap(flow->tally, COVER_DEFS, uses.witness, definition->line,
                  "%s as it is set on line %d was never used", definition->variable->name,
                  definition->line);
}

static void omit_the_unfollowed(const Tally *tally)
{
    g_autoptr(GPtrArray) all = events_flatten(tally->probing->events);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < all->len; i++) {
        const Event *event = all->pdata[i];
        g_autofree char *what = g_strconcat("the data flow of ", event->variable->name, NULL);

        if (event_defines(event) && tally->probing->unsure[event->node->id] &&
            g_hash_table_add(told, (gpointer)event->variable))
            tally_omit(tally, event->line, what, "a macro may set it");
    }
}

void cover_pairs(const Tally *tally)
{
    const GPtrArray *definitions = tally->probing->definitions;
    Flow flow = {tally, g_hash_table_new(g_str_hash, g_str_equal), g_ptr_array_new(), NULL};
    g_autoptr(GHashTable) counted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    omit_the_unfollowed(tally);
    for (guint i = 0; i < definitions->len; i++)
        add_pairs_of(&flow, definitions->pdata[i]);
    for (guint i = 0; i < tally->moves->len; i++) {
        const Move move = g_array_index(tally->moves, Move, i);

        flow.settling = NULL;
        note_condition(move.from, move.step, &flow);
        flow.settling = move.step;
        if (decision_at(tally->probing, move.step->site) &&
            (move.step->verdict != UNSETTLED || move.step->site->kind == NODE_SWITCH))
            each_condition_of(tally, move, note_condition, &flow);
    }
    for (guint i = 0; i < flow.pairs->len; i++)
        count_pair(tally, flow.pairs->pdata[i]);
    for (guint i = 0; i < definitions->len; i++) {
        const Event *definition = definitions->pdata[i];
        if (g_hash_table_add(counted,
                             g_strdup_printf("%d %d", definition->variable->id, definition->line)))
            count_definition(&flow, definition);
    }
}
