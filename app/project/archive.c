#include "project/archive.h"

#include "inspection/redaction.h"
#include "store/checking.h"

Project *shelf_new(void)
{
    const Project shelf = {.store = store_open_scratch()};

    return g_memdup2(&shelf, sizeof shelf);
}

GPtrArray *project_rounds(Project *project, const char *id, GError **error)
{
    g_autoptr(GPtrArray) rounds = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Inspection) round = project_load(project, id, error);

    if (!round)
        return NULL;
    while (round) {
        g_autoptr(Inspection) later = round;
        g_ptr_array_insert(rounds, 0, g_strdup(later->plan->id));
        round = is_hex(later->follows, HASH_LENGTH) ? project_load(project, later->follows, NULL)
                                                    : NULL;
    }
    for (char *next; (next = store_next_round(project->store, rounds->pdata[rounds->len - 1]));)
        g_ptr_array_add(rounds, next);
    return g_steal_pointer(&rounds);
}

/* An archive may be handed to anyone, so while notes are private it stops short of them. */
static GPtrArray *public_entries(const Inspection *inspection)
{
    const gboolean private = inspection_awaits_its_meeting(inspection);
    g_autoptr(Graph) graph = graph_new(inspection->entries);
    g_autofree NodeSet *hidden = graph_no_nodes(graph);
    GPtrArray *entries = g_ptr_array_new();

    for (guint i = 0; i < graph->placed; i++) {
        const Node *node = graph_node(graph, i);
        const int kind = act_of_entry(node->entry);

        hidden[i] = private && (kind == ACT_NOTE || kind == ACT_ANSWER);
        for (guint k = 0; k < node->parents->len; k++)
            hidden[i] |= hidden[((const Node *)node->parents->pdata[k])->index];
        if (!hidden[i])
            g_ptr_array_add(entries, node->entry);
    }
    return entries;
}

static gboolean shelve_round(Project *shelf, Project *project, const char *id, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, id, error);
    g_autoptr(GPtrArray) entries = inspection ? public_entries(inspection) : NULL;

    for (guint i = 0; entries && i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        store_add_entry(shelf->store, entry);
        for (guint k = 0; k < entry->files->len; k++) {
            const char *hash = g_array_index(entry->files, CitedFile, k).hash;
            if (entry_attaches(entry) && inspection_redaction_of(inspection, hash))
                continue;
            g_autoptr(GBytes) bytes = store_material(project->store, hash, error);
            if (!bytes)
                return FALSE;
            store_add_material(shelf->store, hash, bytes);
        }
    }
    return entries != NULL;
}

/* Waivers are in the same journal, and come without their reasons. */
static gboolean shelve_signers(Project *shelf, Project *project, GError **error)
{
    const Trust *trust = project_trust(project, error);

    for (guint i = 0; trust && trust->start && i < trust->entries->len; i++) {
        const Entry *entry = trust->entries->pdata[i];
        g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);

        for (guint k = 0; !entry_bears_on_trust(entry) && k < entry->texts->len; k++)
            g_hash_table_add(texts, g_array_index(entry->texts, CitedText, k).hash);
        g_autoptr(Entry) bare = entry_revise(entry, entry->signature, NULL, texts, error);
        if (!bare)
            return FALSE;
        store_add_entry(shelf->store, bare);
    }
    if (trust && trust->start)
        store_set_trusted(shelf->store, trust->start->id);
    return trust != NULL;
}

gboolean archive_write(Project *project, const char *prefix, GString *out, GError **error)
{
    g_autoptr(Inspection) inspection = project_load(project, prefix, error);
    g_autoptr(GPtrArray) rounds =
        inspection ? project_rounds(project, inspection->plan->id, error) : NULL;
    g_autoptr(Project) shelf = shelf_new();
    const Module *module = rounds ? module_load(error) : NULL;

    if (!module || !store_begin(shelf->store, error) || !shelve_signers(shelf, project, error))
        return FALSE;
    for (guint i = 0; i < rounds->len; i++) {
        if (!shelve_round(shelf, project, rounds->pdata[i], error))
            return FALSE;
    }
    g_autoptr(GPtrArray) members =
        project_refold_all(shelf, error) && store_commit(shelf->store, error)
            ? shelf_members(shelf, inspection->plan->id, error)
            : NULL;
    return members && module->write_zip(members, out, error);
}
