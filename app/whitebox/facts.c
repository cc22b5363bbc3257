/* What a call has done so far that still matters. */
#include "whitebox/probing.h"

enum { IN_LOOP = 1, ONE_ROUND = 2, MORE_ROUNDS = 4, LOOP_BITS = 3, LOOPS_IN_A_WORD = 10 };

static guint loop_words(const Probing *probing)
{
    return (probing->loops->len + LOOPS_IN_A_WORD - 1) / LOOPS_IN_A_WORD;
}

static guint shift_of(guint loop)
{
    return loop % LOOPS_IN_A_WORD * LOOP_BITS;
}

static gboolean replaces(const Event *event)
{
    return event->kind == EVENT_DEFINE || event->kind == EVENT_DECLARE;
}

/* Back from each use, as far as what replaces the value. */
static gboolean *find_wanted(const Probing *probing, const Variable *variable)
{
    const Routine *routine = probing->routine;
    gboolean *wanted = g_new0(gboolean, routine->nodes->len);
    g_autofree gboolean *barred = g_new0(gboolean, routine->nodes->len);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();

    for (guint i = 0; i < routine->nodes->len; i++) {
        const GArray *events = probing->events->pdata[i];

        for (guint k = 0; k < events->len && !barred[i]; k++) {
            const Event *event = &g_array_index(events, Event, k);

            wanted[i] |= event->variable == variable && event->kind == EVENT_USE;
            barred[i] = event->variable == variable && replaces(event);
        }
        if (wanted[i])
            g_ptr_array_add(waiting, routine->nodes->pdata[i]);
    }
    while (waiting->len > 0) {
        const Node *node = g_ptr_array_steal_index(waiting, waiting->len - 1);

        for (guint i = 0; i < node->in->len; i++) {
            Node *before = ((const Edge *)node->in->pdata[i])->from;

            if (!wanted[before->id] && !barred[before->id])
                g_ptr_array_add(waiting, before);
            wanted[before->id] |= !barred[before->id];
        }
    }
    return wanted;
}

/* A variable that a macro may or may not set cannot be followed. */
void facts_define(Probing *probing)
{
    g_autoptr(GPtrArray) all = events_flatten(probing->events = events_new(probing->routine));
    g_autoptr(GHashTable) lost = g_hash_table_new(NULL, NULL);

    probing->definitions = g_ptr_array_new();
    probing->wanted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < all->len; i++) {
        const Event *event = all->pdata[i];
        if ((event_defines(event) || replaces(event)) && probing->unsure[event->node->id])
            g_hash_table_add(lost, (gpointer)event->variable);
    }
    for (guint i = 0; i < all->len; i++) {
        const Event *event = all->pdata[i];

        if (!event_defines(event) || !probing->live[event->node->id] ||
            g_hash_table_contains(lost, event->variable))
            continue;
        g_ptr_array_add(probing->definitions, (gpointer)event);
        if (!g_hash_table_contains(probing->wanted, event->variable))
            g_hash_table_insert(probing->wanted, (gpointer)event->variable,
                                find_wanted(probing, event->variable));
    }
    probing->words = loop_words(probing) + (probing->definitions->len + 31) / 32;
}

gboolean is_wanted(const Probing *probing, const Variable *variable, const Node *node)
{
    return ((const gboolean *)g_hash_table_lookup(probing->wanted, variable))[node->id];
}

gboolean facts_hold_definition(const Probing *probing, const guint *facts, guint definition)
{
    return (gboolean)(facts[loop_words(probing) + definition / 32] >> definition % 32 & 1);
}

void facts_set_definition(const Probing *probing, guint *facts, guint definition, gboolean holds)
{
    guint *word = &facts[loop_words(probing) + definition / 32];

    *word = (*word & ~(1U << definition % 32)) | (guint)holds << definition % 32;
}

static void pass_loop(const Probing *probing, guint index, const Node *node, guint *facts,
                      const Onlooker *onlooker)
{
    const Loop *loop = probing->loops->pdata[index];
    guint *word = &facts[index / LOOPS_IN_A_WORD];
    const guint before = *word >> shift_of(index) & (IN_LOOP | ONE_ROUND | MORE_ROUNDS);
    guint after = before;

    if (node->id <= loop->enter->id || node->id >= loop->after->id) {
        if (before & IN_LOOP && onlooker && onlooker->left)
            onlooker->left(onlooker->data, index,
                           !!(before & ONE_ROUND) + !!(before & MORE_ROUNDS));
        after = node == loop->enter ? IN_LOOP : 0;
    } else if (node == loop->round) {
        after |= ONE_ROUND | (before & ONE_ROUND) << 1;
    }
    *word ^= (before ^ after) << shift_of(index);
}

void facts_pass(const Probing *probing, const Node *node, guint *facts, const Onlooker *onlooker)
{
    const GArray *events = probing->events->pdata[node->id];

    for (guint i = 0; i < probing->loops->len; i++)
        pass_loop(probing, i, node, facts, onlooker);
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);

        if (event->kind == EVENT_USE && onlooker && onlooker->used)
            onlooker->used(onlooker->data, event, facts);
        for (guint k = 0; event->kind != EVENT_USE && k < probing->definitions->len; k++) {
            const Event *definition = probing->definitions->pdata[k];
            if (definition == event || (definition->variable == event->variable && replaces(event)))
                facts_set_definition(probing, facts, k, definition == event);
        }
    }
}

/* What can no longer be used is forgotten, so that more states fold. */
static guint *facts_after(const Probing *probing, const Step *step, guint before)
{
    guint *facts = g_new0(guint, probing->words + 1);

    for (guint i = 0; i < probing->words; i++)
        facts[i] = before;
    for (guint i = 0; i < step->sure->len; i++)
        facts_pass(probing, step->sure->pdata[i], facts, NULL);
    for (guint i = 0; i < probing->definitions->len; i++) {
        gboolean wanted = FALSE;

        for (guint k = 0; k < step->next->len; k++)
            wanted |= is_wanted(probing, ((const Event *)probing->definitions->pdata[i])->variable,
                                step->next->pdata[k]);
        if (!wanted)
            facts_set_definition(probing, facts, i, FALSE);
    }
    return facts;
}

void facts_write_masks(const Probing *probing, const Step *step, guint *masks)
{
    guint one_round = 0;

    for (guint i = 0; i < LOOPS_IN_A_WORD; i++)
        one_round |= (guint)ONE_ROUND << shift_of(i);
    g_autofree guint *kept = facts_after(probing, step, G_MAXUINT);
    g_autofree guint *set = facts_after(probing, step, 0);
    g_autofree guint *carried = facts_after(probing, step, one_round);

    masks[0] = step->folds;
    for (guint i = 0; i < probing->words; i++) {
        masks[1 + 3 * i] = kept[i];
        masks[2 + 3 * i] = set[i];
        masks[3 + 3 * i] = i < loop_words(probing) ? (carried[i] & ~set[i]) >> 1 & one_round : 0;
    }
}
