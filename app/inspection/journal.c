#include "inspection/journal.h"

#include "inspection/error.h"
#include "inspection/judge.h"

#include <string.h>

typedef struct Node Node;
struct Node {
    Entry *entry;
    GPtrArray *parents; /* Node */
    GPtrArray *children;
    guint unplaced_parents;
    guint depth;
    guint index;       /* in the order */
    GError *refusal;   /* the judgement, against its own ancestors */
    gboolean seals;    /* it is a valid phase change */
    gboolean ends;     /* to closed or cancelled */
    Inspection *after; /* the state up to and with this entry, until a child takes it on */
};

/* A set of nodes: a flag for each index in the order. */
typedef guint8 Set;

static void node_free(gpointer data)
{
    Node *node = data;

    g_ptr_array_unref(node->parents);
    g_ptr_array_unref(node->children);
    g_clear_error(&node->refusal);
    g_clear_pointer(&node->after, inspection_free);
    g_free(node);
}

static int compare_nodes(gconstpointer a, gconstpointer b)
{
    const Node *one = *(Node *const *)a;
    const Node *other = *(Node *const *)b;

    if (one->depth != other->depth)
        return one->depth < other->depth ? -1 : 1;
    return strcmp(one->entry->id, other->entry->id);
}

/* Returns every distinct entry as a Node. */
static GPtrArray *link_nodes(const GPtrArray *entries)
{
    GPtrArray *nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if (g_hash_table_contains(by_id, entry->id))
            continue;
        Node *node = g_new0(Node, 1);
        node->entry = entry;
        node->parents = g_ptr_array_new();
        node->children = g_ptr_array_new();
        node->unplaced_parents = json_array_size(entry->says.parents);
        node->depth = G_MAXUINT;
        g_ptr_array_add(nodes, node);
        g_hash_table_insert(by_id, entry->id, node);
    }
    for (guint i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        for (guint k = 0; k < node->unplaced_parents; k++) {
            const json_t *id = json_array_get(node->entry->says.parents, k);
            Node *parent = g_hash_table_lookup(by_id, json_string_value(id));
            if (parent) {
                g_ptr_array_add(node->parents, parent);
                g_ptr_array_add(parent->children, node);
            }
        }
    }
    return nodes;
}

/* Sorts by depth and then id; never by a clock. Entries with a missing ancestor go last.
 * Returns how many come before those. */
static guint order_nodes(GPtrArray *nodes)
{
    g_autoptr(GPtrArray) placed = g_ptr_array_new();

    for (guint i = 0; i < nodes->len; i++) {
        Node *node = nodes->pdata[i];
        if (node->unplaced_parents == 0) {
            node->depth = 0;
            g_ptr_array_add(placed, node);
        }
    }
    /* Breadth first, so the parent that is placed last is the deepest. */
    for (guint i = 0; i < placed->len; i++) {
        const Node *node = placed->pdata[i];
        for (guint k = 0; k < node->children->len; k++) {
            Node *child = node->children->pdata[k];
            if (--child->unplaced_parents == 0) {
                child->depth = node->depth + 1;
                g_ptr_array_add(placed, child);
            }
        }
    }
    g_ptr_array_sort(nodes, compare_nodes);
    for (guint i = 0; i < nodes->len; i++)
        ((Node *)nodes->pdata[i])->index = i;
    return placed->len;
}

static Set *ancestors_of(const GPtrArray *nodes, const Node *descendant)
{
    Set *ancestors = g_new0(Set, nodes->len);

    for (guint i = descendant->index + 1; i-- > 0;) {
        const Node *node = nodes->pdata[i];
        for (guint k = 0; (node == descendant || ancestors[i]) && k < node->parents->len; k++)
            ancestors[((const Node *)node->parents->pdata[k])->index] = TRUE;
    }
    return ancestors;
}

static void set_aside(Inspection *state, const Entry *entry, AsideKind kind, const char *reason)
{
    const Aside aside = {entry, kind, g_strdup(reason)};

    g_ptr_array_add(state->asides, g_memdup2(&aside, sizeof aside));
}

static void set_refused_aside(Inspection *state, const Node *node)
{
    set_aside(state, node->entry,
              node->refusal->code == FAGAN_ERROR_NEWER ? ASIDE_NEWER : ASIDE_REFUSED,
              node->refusal->message);
}

/* The phase change that stands: the first that ended the inspection, or else the last. */
static const Node *standing_seal(const GPtrArray *nodes, const Set *set)
{
    const Node *seal = NULL;

    for (guint i = 0; i < nodes->len && !(seal && seal->ends); i++) {
        const Node *node = nodes->pdata[i];
        if (set[i] && node->seals)
            seal = node;
    }
    return seal;
}

/* The state of a set of judged nodes that holds all their ancestors. A phase change seals exactly
 * its own ancestors, so that is: their state, the change, and then whatever had seen it. */
static Inspection *replay(const GPtrArray *nodes, const Set *set)
{
    const Node *seal = standing_seal(nodes, set);
    g_autofree Set *sealed = seal ? ancestors_of(nodes, seal) : g_new0(Set, nodes->len);
    g_autofree Set *saw_seal = g_new0(Set, nodes->len);
    Inspection *state = seal ? replay(nodes, sealed) : inspection_new();

    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        g_autoptr(GError) conflict = NULL;

        if (!set[i] || sealed[i])
            continue;
        saw_seal[i] = node == seal;
        for (guint k = 0; k < node->parents->len; k++)
            saw_seal[i] |= saw_seal[((const Node *)node->parents->pdata[k])->index];
        if (node->refusal)
            set_refused_aside(state, node);
        else if (!saw_seal[i])
            set_aside(state, node->entry, node->seals ? ASIDE_CONFLICT : ASIDE_LATE,
                      "The phase changed without it.");
        else if (!judge_entry(state, node->entry, &conflict))
            set_aside(state, node->entry, ASIDE_CONFLICT, conflict->message);
    }
    return state;
}

static void judge_node(const GPtrArray *nodes, Node *node)
{
    Node *parent = node->parents->len == 1 ? node->parents->pdata[0] : NULL;

    /* Along a chain the state is handed on, so only forks and merges cost a replay. */
    if (parent && parent->after) {
        node->after = g_steal_pointer(&parent->after);
    } else {
        g_autofree Set *ancestors = ancestors_of(nodes, node);
        node->after = replay(nodes, ancestors);
    }
    for (guint i = 0; i < node->parents->len; i++)
        g_clear_pointer(&((Node *)node->parents->pdata[i])->after, inspection_free);

    if (judge_entry(node->after, node->entry, &node->refusal)) {
        node->seals = act_seals(act_of_entry(node->entry));
        node->ends = node->seals && node->after->phase >= PHASE_CLOSED;
    } else {
        set_refused_aside(node->after, node);
    }
}

static gboolean is_head(const Node *node, guint placed)
{
    for (guint i = 0; i < node->children->len; i++) {
        if (((const Node *)node->children->pdata[i])->index < placed)
            return FALSE;
    }
    return TRUE;
}

Inspection *journal_fold(const GPtrArray *entries, GError **error)
{
    g_autoptr(GPtrArray) nodes = link_nodes(entries);
    const guint placed = order_nodes(nodes);
    g_autofree Set *all = g_new0(Set, nodes->len + 1);
    g_autoptr(json_t) heads = json_array();

    for (guint i = 0; i < placed; i++) {
        Node *node = nodes->pdata[i];
        judge_node(nodes, node);
        all[i] = TRUE;
        if (is_head(node, placed))
            json_array_append_new(heads, json_string(node->entry->id));
    }
    g_autoptr(Inspection) state = json_array_size(heads) == 1
                                      ? g_steal_pointer(&((Node *)nodes->pdata[placed - 1])->after)
                                      : replay(nodes, all);
    if (!state->plan) {
        const Aside *first = state->asides->len ? state->asides->pdata[0] : NULL;
        g_set_error(error, FAGAN_ERROR,
                    first && first->kind == ASIDE_NEWER ? FAGAN_ERROR_NEWER : FAGAN_ERROR_DAMAGED,
                    "The inspection's plan cannot be read. %s",
                    first ? first->reason : "It is missing.");
        return NULL;
    }
    for (guint i = 0; i < nodes->len; i++) {
        Entry *entry = ((Node *)nodes->pdata[i])->entry;
        g_ptr_array_add(state->entries, entry_ref(entry));
        if (i >= placed)
            set_aside(state, entry, ASIDE_REFUSED, "An entry that it follows is missing.");
    }
    json_array_extend(state->heads, heads);
    return g_steal_pointer(&state);
}

static Entry *make_and_judge(Inspection *inspection, Statement statement, GError **error)
{
    statement.inspection = inspection->plan ? inspection->plan->id : NULL;
    statement.parents = inspection->heads;
    g_autoptr(Entry) entry = entry_new(&statement, error);

    return entry && judge_entry(inspection, entry, error) ? g_steal_pointer(&entry) : NULL;
}

const Entry *journal_append(Inspection *inspection, Statement statement, GError **error)
{
    Statement plain = statement;
    g_autoptr(GError) refusal = NULL;

    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        if (aside->kind == ASIDE_NEWER) {
            g_set_error_literal(error, FAGAN_ERROR, FAGAN_ERROR_NEWER, aside->reason);
            return NULL;
        }
    }
    plain.override = NULL;
    Entry *entry = make_and_judge(inspection, plain, &refusal);
    if (!entry && statement.override && refusal->code == FAGAN_ERROR_GATE)
        entry = make_and_judge(inspection, statement, error);
    else if (!entry)
        g_propagate_error(error, g_steal_pointer(&refusal));
    if (!entry)
        return NULL;
    g_ptr_array_add(inspection->entries, entry);
    json_array_clear(inspection->heads);
    json_array_append_new(inspection->heads, json_string(entry->id));
    return entry;
}

gboolean journal_try_draft(Inspection *inspection, Statement statement, GError **error)
{
    const Phase phase = inspection->phase;
    Participant *writer = inspection_participant(inspection, statement.actor);
    const guint roles = writer ? writer->roles : 0;

    /* A draft outlives the phase and the role in which it could have been submitted. */
    if (writer)
        writer->roles |= BIT(ROLE_INSPECTOR);
    inspection->phase =
        inspection_has_phase(inspection, PHASE_PREPARATION) ? PHASE_PREPARATION : PHASE_MEETING;
    Entry *entry = make_and_judge(inspection, statement, error);
    inspection->phase = phase;
    if (writer)
        writer->roles = roles;
    if (!entry)
        return FALSE;
    g_ptr_array_add(inspection->drafts, entry);
    if (act_of_entry(entry) == ACT_NOTE)
        ((Note *)inspection->notes->pdata[inspection->notes->len - 1])->state = NOTE_DRAFT;
    return TRUE;
}
