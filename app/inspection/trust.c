#include "inspection/trust.h"

#include "inspection/keys.h"
#include "inspection/person.h"
#include "inspection/waivers.h"

typedef struct {
    Trust *trust;
    const Graph *graph;
    GHashTable *by_key;   /* a fingerprint -> the Nodes of this list's entries that it signed */
    GHashTable *removals; /* the id of the entry that added a signer -> that which removes them */
    GHashTable *used;     /* Entry */
} Folding;

static gboolean is_kind(const Entry *entry, const char *kind)
{
    return entry->format == ENTRY_FORMAT && g_str_equal(entry->says.kind, kind);
}

gboolean entry_bears_on_trust(const Entry *entry)
{
    return is_kind(entry, ENTRY_START_SIGNING) || is_kind(entry, ENTRY_ADD_SIGNER) ||
           is_kind(entry, ENTRY_REMOVE_SIGNER) || is_kind(entry, ENTRY_ACCEPT_UNSIGNED);
}

static void signer_free(gpointer signer)
{
    g_free(((Signer *)signer)->fingerprint);
    g_free(signer);
}

static void enrol(Trust *trust, const Entry *entry, const char *person, gboolean keeper)
{
    const Signer signer = {.person = person,
                           .key = entry_text(entry, "key"),
                           .fingerprint = key_fingerprint(entry_text(entry, "key")),
                           .keeper = keeper,
                           .added = entry};

    if (person && signer.fingerprint)
        g_ptr_array_add(trust->signers, g_memdup2(&signer, sizeof signer));
    else
        g_free(signer.fingerprint);
}

static void carry_out(Folding *folding, const Entry *entry)
{
    const char *target = entry_text(entry, "signer");

    if (is_kind(entry, ENTRY_ADD_SIGNER))
        enrol(folding->trust, entry, entry_text(entry, "person"),
              json_is_true(json_object_get(entry->says.data, "keeper")));
    else if (is_kind(entry, ENTRY_ACCEPT_UNSIGNED))
        g_ptr_array_add(folding->trust->acceptances, (gpointer)entry);
    else if (is_kind(entry, ENTRY_REMOVE_SIGNER) && target &&
             !g_hash_table_contains(folding->removals, target))
        g_hash_table_insert(folding->removals, (char *)target, (gpointer)entry);
}

/* Signers are taken in order of seniority, so that whether one was removed is known before anything
 * that they did is looked at. Then no key can save itself by an entry that claims to be older. */
static void follow_signer(Folding *folding, Signer *signer)
{
    const GPtrArray *own = g_hash_table_lookup(folding->by_key, signer->fingerprint);

    signer->removed = g_hash_table_lookup(folding->removals, signer->added->id);
    for (guint i = 0; own && i < own->len && !signer->removed; i++) {
        const Entry *entry = ((const Node *)own->pdata[i])->entry;
        if (is_kind(entry, ENTRY_REMOVE_SIGNER) &&
            g_strcmp0(entry_text(entry, "signer"), signer->added->id) == 0)
            signer->removed = entry;
    }
    if (!own || !signer->keeper)
        return;
    g_autofree NodeSet *in_time =
        signer->removed ? graph_up_to(folding->graph, signer->removed->says.parents) : NULL;
    for (guint i = 0; i < own->len; i++) {
        const Node *node = own->pdata[i];
        if ((!in_time || in_time[node->index]) &&
            person_same(node->entry->says.actor, signer->person) &&
            g_hash_table_add(folding->used, node->entry))
            carry_out(folding, node->entry);
    }
}

static void follow_start(Trust *trust, const Graph *graph)
{
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) removals = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < graph->placed; i++) {
        Node *node = graph_node(graph, i);
        const char *key = node->entry->says.key;

        if (!key || g_strcmp0(entry_text(node->entry, "start"), trust->start->id) != 0)
            continue;
        if (!g_hash_table_contains(by_key, key))
            g_hash_table_insert(by_key, (char *)key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_key, key), node);
    }
    enrol(trust, trust->start, trust->start->says.actor, TRUE);
    g_ptr_array_add(trust->acceptances, (gpointer)trust->start);
    for (guint i = 0; i < trust->signers->len; i++)
        follow_signer(&(Folding){trust, graph, by_key, removals, used}, trust->signers->pdata[i]);
}

static gboolean is_start(const Entry *entry)
{
    g_autofree char *fingerprint =
        is_kind(entry, ENTRY_START_SIGNING) ? key_fingerprint(entry_text(entry, "key")) : NULL;

    return fingerprint && g_strcmp0(fingerprint, entry->says.key) == 0;
}

Trust *trust_fold(const GPtrArray *journal, const char *chosen)
{
    g_autoptr(Graph) graph = graph_new(journal);
    Trust *trust = g_new(Trust, 1);

    *trust = (Trust){.entries = entry_array_new(),
                     .starts = g_ptr_array_new(),
                     .signers = g_ptr_array_new_with_free_func(signer_free),
                     .acceptances = g_ptr_array_new()};
    for (guint i = 0; i < graph->placed; i++) {
        Entry *entry = graph_node(graph, i)->entry;

        g_ptr_array_add(trust->entries, entry_ref(entry));
        if (!is_start(entry))
            continue;
        g_ptr_array_add(trust->starts, entry);
        if (g_strcmp0(entry->id, chosen) == 0)
            trust->start = entry;
    }
    if (!chosen && trust->starts->len == 1)
        trust->start = trust->starts->pdata[0];
    if (trust->start)
        follow_start(trust, graph);
    trust_mark(trust, PROJECT_JOURNAL, trust->entries);
    return trust;
}

void trust_free(Trust *trust)
{
    g_ptr_array_unref(trust->acceptances);
    g_ptr_array_unref(trust->signers);
    g_ptr_array_unref(trust->starts);
    g_ptr_array_unref(trust->entries);
    g_free(trust);
}

/* The ids in that journal up to which the entry vouches, or NULL. */
static json_t *covered_by(const Entry *entry, const char *journal)
{
    return json_object_get(json_object_get(entry->says.data, "covers"), journal);
}

/* A key that was removed still answers for what its remover had seen. */
static void mark_signed(const Signer *signer, const char *journal, const Graph *graph)
{
    g_autofree NodeSet *in_time =
        signer->removed ? graph_up_to(graph, covered_by(signer->removed, journal)) : NULL;

    for (guint i = 0; i < graph->nodes->len; i++) {
        Statement *says = &graph_node(graph, i)->entry->says;

        if (g_strcmp0(says->key, signer->fingerprint) != 0 || (in_time && !in_time[i]))
            continue;
        if (person_same(says->actor, signer->person))
            says->proof = PROOF_SIGNED;
        else if (says->proof == PROOF_WRONG_KEY && says->entered_by &&
                 person_same(says->entered_by, signer->person))
            says->proof = PROOF_RELAYED;
    }
}

static gboolean is_practice(const Graph *graph, const char *journal)
{
    const Node *plan = g_hash_table_lookup(graph->by_id, journal);

    return plan && json_is_true(json_object_get(plan->entry->says.data, "practice"));
}

void trust_mark(const Trust *trust, const char *journal, const GPtrArray *entries)
{
    g_autoptr(Graph) graph = trust->starts->len > 0 ? graph_new(entries) : NULL;

    if (!graph || is_practice(graph, journal))
        return;
    g_autoptr(json_t) accepted = json_array();
    for (guint i = 0; i < trust->acceptances->len; i++)
        json_array_extend(accepted, covered_by(trust->acceptances->pdata[i], journal));
    g_autofree NodeSet *claims = graph_up_to(graph, accepted);

    for (guint i = 0; i < graph->nodes->len; i++) {
        Statement *says = &graph_node(graph, i)->entry->says;
        says->proof = says->key ? PROOF_WRONG_KEY : PROOF_UNSIGNED;
    }
    for (guint i = 0; i < trust->signers->len; i++)
        mark_signed(trust->signers->pdata[i], journal, graph);
    for (guint i = 0; i < graph->nodes->len; i++) {
        Entry *entry = graph_node(graph, i)->entry;
        if (claims[i] && entry_lacks_proof(entry))
            entry->says.proof = PROOF_CLAIMED;
    }
}

GPtrArray *trust_keys_of(const Trust *trust, const char *person)
{
    GPtrArray *keys = g_ptr_array_new();

    for (guint i = 0; i < trust->signers->len; i++) {
        Signer *signer = trust->signers->pdata[i];
        if (!signer->removed && person_same(signer->person, person))
            g_ptr_array_add(keys, signer);
    }
    return keys;
}
