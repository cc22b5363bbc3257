/* Reading and keeping journals: who may sign, what is redacted, and the tables that follow. */
#include "project/internal.h"

#include "inspection/journal.h"
#include "inspection/person.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/waivers.h"
#include "project/layout.h"

const Trust *project_trust(Project *project, GError **error)
{
    if (!project_open_store(project, FALSE, error))
        return NULL;
    g_autofree char *stamp = project->store ? store_trust_stamp(project->store) : NULL;

    if (project->trust && stamp && g_strcmp0(stamp, project->trust_stamp) == 0)
        return project->trust;
    g_autofree char *chosen = project->store ? store_trusted(project->store) : NULL;
    g_autoptr(GPtrArray) journal =
        project->store ? store_entries(project->store, PROJECT_JOURNAL, error) : entry_array_new();
    if (!journal)
        return NULL;
    g_clear_pointer(&project->trust, trust_free);
    g_free(project->trust_stamp);
    project->trust_stamp = g_steal_pointer(&stamp);
    return project->trust = trust_fold(journal, chosen);
}

GPtrArray *project_entries(Project *project, const char *journal, GError **error)
{
    /* In this order, so that the signers are no older than the entries. */
    g_autoptr(GPtrArray) entries = store_entries(project->store, journal, error);
    const Trust *trust = entries ? project_trust(project, error) : NULL;

    if (!trust)
        return NULL;
    trust_mark(trust, journal, entries);
    return g_steal_pointer(&entries);
}

void project_add_entry(Project *project, const Entry *entry, gboolean shared)
{
    store_add_entry(project->store, entry);
    if (!shared)
        return;
    store_queue(project->store, ITEM_ENTRY, entry->id);
    for (guint i = 0; i < entry->files->len; i++)
        store_queue(project->store, ITEM_MATERIAL, g_array_index(entry->files, CitedFile, i).hash);
}

static gboolean holds_any(const Entry *entry, GHashTable *hashes)
{
    for (guint i = 0; i < entry->texts->len; i++) {
        const CitedText *cited = &g_array_index(entry->texts, CitedText, i);
        if (cited->text && g_hash_table_contains(hashes, cited->hash))
            return TRUE;
    }
    return FALSE;
}

/* Frozen source cannot be redacted, even if the same bytes were attached too. */
static void delete_documents(Store *store, const Inspection *inspection, GHashTable *redacted)
{
    g_autoptr(GHashTable) documents = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    GHashTableIter each;
    gpointer hash = NULL;

    for (guint i = 0; i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        for (guint k = 0; k < entry->files->len; k++) {
            hash = (char *)g_array_index(entry->files, CitedFile, k).hash;
            if (!entry_attaches(entry))
                g_ptr_array_add(sources, hash);
            else if (g_hash_table_contains(redacted, hash))
                g_hash_table_add(documents, hash);
        }
    }
    for (guint i = 0; i < sources->len; i++)
        g_hash_table_remove(documents, sources->pdata[i]);
    for (g_hash_table_iter_init(&each, documents); g_hash_table_iter_next(&each, &hash, NULL);) {
        store_redact_material(store, inspection->plan->id, hash);
        store_queue(store, ITEM_MATERIAL, hash);
    }
}

/* The entries without what is redacted; NULL if none had any of it left. */
static GPtrArray *delete_redacted(Store *store, const Inspection *inspection)
{
    g_autoptr(GHashTable) redacted = inspection_redacted(inspection);
    g_autoptr(GPtrArray) entries = entry_array_new();
    gboolean changed = FALSE;

    delete_documents(store, inspection, redacted);
    for (guint i = 0; i < inspection->entries->len; i++) {
        Entry *entry = inspection->entries->pdata[i];
        Entry *revised = holds_any(entry, redacted)
                             ? entry_revise(entry, entry->signature, NULL, redacted, NULL)
                             : NULL;

        g_ptr_array_add(entries, revised ? revised : entry_ref(entry));
        if (!revised)
            continue;
        store_revise_entry(store, revised);
        store_queue(store, ITEM_ENTRY, revised->id);
        changed = TRUE;
    }
    return changed ? g_steal_pointer(&entries) : NULL;
}

/* A copied or restored file may have drafts of notes that were submitted since. */
static void retire_drafts(Store *store, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];
        const char *text = entry_text(entry, "text");

        if (act_of_entry(entry) == ACT_NOTE && entry_text(entry, "id") && !entry_lacks_proof(entry))
            store_retire_draft(store, inspection->plan->id, entry_text(entry, "id"),
                               g_strcmp0(text, REMOVED_TEXT) == 0 ? NULL : text);
    }
}

Inspection *project_refold(Project *project, const char *journal, const GPtrArray *entries,
                           GError **error)
{
    Store *store = project->store;
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Inspection) inspection = journal_fold(entries, &refusal);
    g_autoptr(GPtrArray) stripped =
        inspection && inspection->redactions->len > 0 ? delete_redacted(store, inspection) : NULL;
    g_autofree char *plan = layout_path(ITEM_ENTRY, journal, journal);

    if (stripped) {
        inspection_free(inspection);
        inspection = journal_fold(stripped, &refusal);
    }
    if (inspection) {
        store_unreject(store, plan);
        store_write_tables(store, inspection);
    } else {
        store_reject(store, plan, journal, refusal->message);
        store_drop_tables(store, journal);
    }
    if (stripped)
        store_purge_findings(store);
    if (inspection && store_has_drafts(store, journal))
        retire_drafts(store, inspection);
    return store_check(store, error) ? g_steal_pointer(&inspection) : NULL;
}

gboolean project_refold_all(Project *project, GError **error)
{
    g_autoptr(GPtrArray) journals = store_journals(project->store, "", NULL, error);
    GError *failure = NULL;

    for (guint i = 0; journals && i < journals->len && !failure; i++) {
        g_autoptr(GPtrArray) entries = project_entries(project, journals->pdata[i], &failure);
        Inspection *inspection =
            entries ? project_refold(project, journals->pdata[i], entries, &failure) : NULL;
        g_clear_pointer(&inspection, inspection_free);
    }
    if (failure)
        g_propagate_error(error, failure);
    return journals && !failure;
}

/* A late entry that the moderator applied was written before its writer saw the seal. */
static gboolean wrote_since(const Inspection *inspection, const Entry *seal, const char *person)
{
    for (guint i = inspection->applied->len; i > 0 && inspection->applied->pdata[i - 1] != seal;
         i--) {
        const Entry *entry = inspection->applied->pdata[i - 1];
        if (person_same(entry->says.entered_by ? entry->says.entered_by : entry->says.actor,
                        person) &&
            !inspection_find_aside(inspection, entry->id, NULL))
            return TRUE;
    }
    return FALSE;
}

GPtrArray *project_unheard(Project *project, const Inspection *inspection)
{
    g_autoptr(Remote) remote = inspection->practice ? NULL : store_remote(project->store);
    const Entry *seal = inspection->entered[inspection->phase];
    GPtrArray *unheard = remote ? g_ptr_array_new() : NULL;

    for (guint i = 0; remote && i < inspection->participants->len; i++) {
        Participant *participant = inspection->participants->pdata[i];
        if (participant->roles && !(participant->roles & BIT(ROLE_MODERATOR)) &&
            !store_has_receipt(project->store, seal->id, participant->email) &&
            !wrote_since(inspection, seal, participant->person))
            g_ptr_array_add(unheard, participant);
    }
    return unheard;
}
