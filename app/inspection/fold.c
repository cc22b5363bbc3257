/* From a set of entries to the state that they add up to. */
#include "inspection/journal.h"

#include "inspection/error.h"
#include "inspection/graph.h"
#include "inspection/judge.h"
#include "inspection/settling.h"

/* What is known of a node, once it is judged against its own ancestors. */
typedef struct {
    GError *refusal;
    gboolean seals;      /* it is a valid phase change */
    Phase phase;         /* to this one */
    const Node *prefers; /* the phase change that it puts in the place of its rivals, or NULL */
    Inspection *after;   /* the state up to and with it, until a child takes that on */
    guint chain;         /* the first of the run of nodes that handed their state down to it */
    NodeSet *ancestors;  /* if it is such a first */
} Judged;

typedef struct {
    Graph *graph;
    Judged *judged; /* by index */
} Fold;

/* One pass over a set of nodes. */
typedef struct {
    const Fold *fold;
    Inspection *state;
    GHashTable *writers; /* an act's subject -> the Node that was applied to it last */
} Replay;

static gboolean had_seen(const Fold *fold, const Node *node, const Node *other)
{
    const guint chain = fold->judged[node->index].chain;

    return fold->judged[other->index].chain == chain ? other->index < node->index
                                                     : fold->judged[chain].ancestors[other->index];
}

/* For each phase change in the set that the moderator put another in the place of, the entry by
 * which they did. */
static const Entry **find_overruled(const Fold *fold, const NodeSet *set)
{
    const Entry **overruled = (const Entry **)g_new0(gpointer, fold->graph->placed + 1);

    for (guint i = 0; i < fold->graph->placed; i++) {
        const Node *choice = graph_node(fold->graph, i);
        const Node *preferred = set[i] ? fold->judged[i].prefers : NULL;

        for (guint k = 0; preferred && k < i; k++) {
            const Node *seal = graph_node(fold->graph, k);
            if (seal == preferred)
                overruled[k] = NULL;
            else if (fold->judged[k].seals && had_seen(fold, choice, seal) &&
                     !had_seen(fold, preferred, seal))
                overruled[k] = choice->entry;
        }
    }
    return overruled;
}

/* The phase change that stands: the first close, or else the first cancellation, or else the last.
 */
static const Node *standing_seal(const Fold *fold, const NodeSet *set, const Entry **overruled)
{
    const Node *seal = NULL;
    Phase phase = PHASE_PLANNING;

    for (guint i = 0; i < fold->graph->placed && phase != PHASE_CLOSED; i++) {
        const Judged *judged = &fold->judged[i];
        if (set[i] && judged->seals && !overruled[i] &&
            (phase != PHASE_CANCELLED || judged->phase == PHASE_CLOSED)) {
            seal = graph_node(fold->graph, i);
            phase = judged->phase;
        }
    }
    return seal;
}

static void set_refused_aside(Inspection *state, const Entry *entry, const GError *refusal)
{
    AsideKind kind = ASIDE_REFUSED;

    if (refusal->code == FAGAN_ERROR_NEWER)
        kind = ASIDE_NEWER;
    else if (entry_lacks_proof(entry))
        kind = ASIDE_UNSIGNED;
    inspection_set_aside(state, entry, kind, refusal->message);
}

static gboolean says_the_same(const Entry *one, const Entry *other)
{
    return g_str_equal(one->says.kind, other->says.kind) &&
           json_equal(one->says.data, other->says.data);
}

/* Accepting a note undoes its rejection. Where neither saw the other, the rejection is shown as a
 * conflict, as it would be had it come second. */
static void contest_rejections(Replay *replay, const Node *node)
{
    const int kind = act_of_entry(node->entry);
    const json_t *notes = kind == ACT_LOG_DEFECT || kind == ACT_AMEND_DEFECT
                              ? json_object_get(node->entry->says.data, "notes")
                              : NULL;

    for (size_t i = 0; i < json_array_size(notes); i++) {
        g_autofree char *subject = subject_of_disposal(json_string_value(json_array_get(notes, i)));
        const Node *writer = g_hash_table_lookup(replay->writers, subject);

        if (!writer || act_of_entry(writer->entry) != ACT_REJECT_NOTE ||
            had_seen(replay->fold, node, writer))
            continue;
        g_hash_table_remove(replay->writers, subject);
        g_ptr_array_remove(replay->state->applied, writer->entry);
        inspection_set_aside(replay->state, writer->entry, ASIDE_CONFLICT,
                             "Another desktop accepted the note.")
            ->rival = node->entry;
    }
}

static void note_as_applied(Replay *replay, const Node *node, char *subject)
{
    contest_rejections(replay, node);
    if (subject)
        g_hash_table_replace(replay->writers, subject, (gpointer)node);
}

/* Applies a valid node that is no phase change, unless something that it had not seen forbids. */
static void merge(Replay *replay, const Node *node, gboolean saw_seal)
{
    const Entry *entry = node->entry;
    g_autofree char *subject = act_subject(entry);
    const Node *writer = subject ? g_hash_table_lookup(replay->writers, subject) : NULL;
    const Node *rival = writer && !had_seen(replay->fold, node, writer) ? writer : NULL;
    g_autoptr(GError) conflict = NULL;

    if (rival && says_the_same(entry, rival->entry))
        inspection_set_aside(replay->state, entry, ASIDE_REPEAT, "Another desktop did the same.")
            ->rival = rival->entry;
    else if (!saw_seal && act_of_entry(entry) != ACT_REDACT)
        inspection_set_aside(replay->state, entry, ASIDE_LATE, "The phase changed without it.");
    else if (rival)
        inspection_set_aside(
            replay->state, entry, ASIDE_CONFLICT,
            "The same thing was changed on another desktop, and that change stands.")
            ->rival = rival->entry;
    else if (!judge_merged(replay->state, entry, &conflict))
        inspection_set_aside(replay->state, entry, ASIDE_CONFLICT, conflict->message);
    else
        note_as_applied(replay, node, g_steal_pointer(&subject));
}

/* Adds a set of judged nodes that holds all their ancestors. A phase change seals exactly its own
 * ancestors, so the order is: those, the change, and then whatever had seen it. */
static void replay_set(Replay *replay, const NodeSet *set)
{
    const Fold *fold = replay->fold;
    g_autofree const Entry **overruled = find_overruled(fold, set);
    const Node *seal = standing_seal(fold, set, overruled);
    g_autofree NodeSet *sealed =
        seal ? graph_ancestors(fold->graph, seal) : graph_no_nodes(fold->graph);
    g_autofree NodeSet *saw_seal = graph_no_nodes(fold->graph);

    if (seal) {
        replay_set(replay, sealed);
        judge_entry(replay->state, seal->entry, NULL);
        sealed[seal->index] = saw_seal[seal->index] = TRUE;
    }
    for (guint i = 0; i < fold->graph->placed; i++) {
        const Node *node = graph_node(fold->graph, i);
        const Judged *judged = &fold->judged[i];

        if (!set[i] || sealed[i])
            continue;
        for (guint k = 0; k < node->parents->len; k++)
            saw_seal[i] |= saw_seal[((const Node *)node->parents->pdata[k])->index];
        if (judged->refusal) {
            set_refused_aside(replay->state, node->entry, judged->refusal);
        } else if (judged->seals) {
            Aside *aside = inspection_set_aside(replay->state, node->entry, ASIDE_CONFLICT,
                                                "The phase was changed on another desktop too.");
            aside->rival = seal ? seal->entry : NULL;
            aside->settled = overruled[i];
        } else {
            merge(replay, node, saw_seal[i]);
        }
    }
}

static Inspection *state_of(const Fold *fold, const NodeSet *set)
{
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Replay replay = {fold, inspection_new(), writers};

    replay_set(&replay, set);
    return replay.state;
}

static void judge_node(const Fold *fold, const Node *node)
{
    Judged *judged = &fold->judged[node->index];
    Judged *parent = node->parents->len == 1
                         ? &fold->judged[((const Node *)node->parents->pdata[0])->index]
                         : NULL;

    /* Along a chain the state is handed on, so only forks and merges cost a replay. */
    if (parent && parent->after) {
        judged->after = g_steal_pointer(&parent->after);
        judged->chain = parent->chain;
    } else {
        judged->ancestors = graph_ancestors(fold->graph, node);
        judged->chain = node->index;
        judged->after = state_of(fold, judged->ancestors);
    }
    for (guint i = 0; i < node->parents->len; i++)
        g_clear_pointer(&fold->judged[((const Node *)node->parents->pdata[i])->index].after,
                        inspection_free);

    if (!judge_entry(judged->after, node->entry, &judged->refusal)) {
        set_refused_aside(judged->after, node->entry, judged->refusal);
        return;
    }
    const Entry *preferred = settling_prefers(judged->after, node->entry);
    judged->seals = act_seals(act_of_entry(node->entry));
    judged->phase = judged->after->phase;
    judged->prefers = preferred ? g_hash_table_lookup(fold->graph->by_id, preferred->id) : NULL;
    if (preferred || (node->children->len == 0 && node->index + 1 < fold->graph->placed))
        g_clear_pointer(&judged->after, inspection_free);
}

static Inspection *fold_graph(Graph *graph)
{
    g_autofree Judged *judged = g_new0(Judged, graph->placed + 1);
    g_autofree NodeSet *all = graph_no_nodes(graph);
    const Fold fold = {graph, judged};
    guint tips = 0;

    g_assert(judged); /* for the analyser */
    for (guint i = 0; i < graph->placed; i++) {
        judge_node(&fold, graph_node(graph, i));
        tips += graph_node(graph, i)->children->len == 0;
        all[i] = TRUE;
    }
    Inspection *state = tips == 1 && graph->placed == graph->nodes->len
                            ? g_steal_pointer(&judged[graph->placed - 1].after)
                            : NULL;
    if (!state)
        state = state_of(&fold, all);
    for (guint i = 0; i < graph->placed; i++) {
        g_clear_error(&judged[i].refusal);
        g_clear_pointer(&judged[i].after, inspection_free);
        g_free(judged[i].ancestors);
    }
    return state;
}

Inspection *journal_fold(const GPtrArray *entries, GError **error)
{
    g_autoptr(Graph) graph = graph_new(entries);
    g_autoptr(Inspection) state = fold_graph(graph);
    g_autoptr(json_t) heads = graph_next_parents(graph);

    if (!state->plan) {
        const Aside *first = state->asides->len ? state->asides->pdata[0] : NULL;
        g_set_error(error, FAGAN_ERROR,
                    first && first->kind == ASIDE_NEWER ? FAGAN_ERROR_NEWER : FAGAN_ERROR_DAMAGED,
                    "The inspection's plan is not applied. %s",
                    first ? first->reason : "It is missing.");
        return NULL;
    }
    for (guint i = 0; i < graph->nodes->len; i++) {
        Entry *entry = graph_node(graph, i)->entry;
        g_ptr_array_add(state->entries, entry_ref(entry));
        if (i >= graph->placed)
            inspection_set_aside(state, entry, ASIDE_REFUSED,
                                 "An entry that it follows is missing.");
    }
    json_array_extend(state->heads, heads);
    return g_steal_pointer(&state);
}

gboolean journal_check_size(const Graph *graph, GError **error)
{
    const guint64 entries = graph->nodes->len;
    guint64 replays = 0;
    guint seals = 0;

    for (guint i = 0; i < entries; i++) {
        const Node *node = graph_node(graph, i);
        const int kind = act_of_entry(node->entry);
        replays += (node->parents->len != 1) + MAX(node->children->len, 1) - 1;
        seals += kind != UNSET && act_seals(kind);
    }
    if (entries > JOURNAL_MAX_ENTRIES || seals > JOURNAL_MAX_SEALS)
        return refuse(error, FAGAN_ERROR_INVALID,
                      "An inspection holds at most %d entries, and %d changes of phase.",
                      JOURNAL_MAX_ENTRIES, JOURNAL_MAX_SEALS);
    return replays * entries <= JOURNAL_MAX_TANGLE ||
           refuse(error, FAGAN_ERROR_INVALID,
                  "The entries branch and merge more often than those of any team do.");
}
