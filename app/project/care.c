/* Checking the records, backing them up, and restoring them. */
#include "project/exchange.h"

#include "inspection/journal.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/waivers.h"
#include "inspection/wording.h"
#include "project/parallel.h"
#include "store/backup.h"
#include "store/checking.h"

#include <string.h>

enum { MOST_FAULTS = 20 };

typedef struct {
    Project *project;
    Store *scratch;
    const char *expected;         /* a closing hash, until an inspection proves to have it */
    char outranked[SHORT_ID + 1]; /* the inspection that has it as a close which lost to another */
    Outcome *outcome;
    GPtrArray *faults;
    gboolean mendable; /* some are in the tables, which can be written anew */
    int entries;
    int signatures;
} Audit;

#define add_fault(audit, ...) g_ptr_array_add((audit)->faults, g_strdup_printf(__VA_ARGS__))

typedef struct {
    const Graph *graph;
    NodeSet *good;
    GError **failures; /* by index */
} Signatures;

static void check_signature(gpointer data, guint index, Repo *unused)
{
    const Signatures *signatures = data;

    signatures->good[index] =
        entry_is_signed(graph_node(signatures->graph, index)->entry, &signatures->failures[index]);
}

/* An entry without a signature of its own comes just before one that has the same key. */
static void check_signatures(Audit *audit, const GPtrArray *entries)
{
    g_autoptr(Graph) graph = graph_new(entries);
    g_autofree NodeSet *good = graph_no_nodes(graph);
    g_autofree GError **failures = (GError **)g_new0(gpointer, graph->placed + 1);
    Signatures signatures = {graph, good, failures};

    parallel_run(
        &(Parallel){.work = check_signature, .data = &signatures, .count = graph->placed, .run = 1},
        NULL);
    for (guint i = graph->placed; i-- > 0;) {
        const Node *node = graph_node(graph, i);
        const Entry *entry = node->entry;
        g_autoptr(GError) failure = failures[i];

        for (guint k = 0; !entry->signature && k < node->children->len; k++) {
            const Node *child = node->children->pdata[k];
            good[i] |=
                good[child->index] && g_strcmp0(child->entry->says.key, entry->says.key) == 0;
        }
        audit->signatures += entry->signature != NULL;
        if (failure)
            add_fault(audit, "%s", failure->message);
        else if ((entry->says.key || entry->signature) && !good[i])
            add_fault(audit, "Entry %s lacks a good signature by the key that it names.",
                      entry->id);
    }
}

static void check_citations(Audit *audit, const Entry *entry, GHashTable *redacted)
{
    Store *store = audit->project->store;

    for (guint i = 0; i < entry->texts->len; i++) {
        const CitedText *cited = &g_array_index(entry->texts, CitedText, i);
        if (redacted && (cited->text == NULL) != g_hash_table_contains(redacted, cited->hash))
            add_fault(audit,
                      cited->text ? "Entry %s still holds a text that was redacted."
                                  : "Entry %s lacks a text that nobody redacted.",
                      entry->id);
    }
    for (guint i = 0; i < entry->files->len; i++) {
        const char *hash = g_array_index(entry->files, CitedFile, i).hash;
        if (!store_has_material(store, hash) &&
            !(entry_attaches(entry) && (!redacted || g_hash_table_contains(redacted, hash))))
            add_fault(audit, "Entry %s cites the file %.64s, which is missing.", entry->id, hash);
    }
}

static void check_closing_hash(Audit *audit, const Inspection *inspection)
{
    const Entry *close = inspection->entered[PHASE_CLOSED];

    if (!close || !audit->expected || strlen(audit->expected) != HASH_LENGTH)
        return;
    const Aside *rival = inspection_find_aside(inspection, audit->expected, NULL);
    if (rival && aside_is_seal(rival))
        memcpy(audit->outranked, inspection->plan->id, SHORT_ID);
    if (g_ascii_strcasecmp(close->id, audit->expected) != 0)
        return;
    outcome_remark(audit->outcome, "“%s” (%.*s) closed with that hash.", inspection->title,
                   SHORT_ID, inspection->plan->id);
    audit->expected = NULL;
}

/* NULL if it cannot be read, or makes no inspection. `entries` is set unless it cannot be read. */
static Inspection *read_and_compare(Audit *audit, const char *journal, GPtrArray **entries)
{
    Store *store = audit->project->store;
    g_autoptr(GError) damage = NULL;

    store_begin_reading(store);
    *entries = project_entries(audit->project, journal, &damage);
    Inspection *inspection =
        *entries && !g_str_equal(journal, PROJECT_JOURNAL) ? journal_fold(*entries, NULL) : NULL;
    const char *table =
        *entries ? store_differing_table(store, audit->scratch, journal, inspection) : NULL;
    store_rollback(store);

    if (damage)
        add_fault(audit, "Journal %.*s: %s", SHORT_ID, journal, damage->message);
    if (table)
        add_fault(audit, "The table %s is not what the journal of %.*s gives.", table, SHORT_ID,
                  journal);
    audit->mendable |= table != NULL;
    return inspection;
}

static void check_journal(Audit *audit, const char *journal)
{
    g_autoptr(GPtrArray) entries = NULL;
    g_autoptr(Inspection) inspection = read_and_compare(audit, journal, &entries);
    g_autoptr(GHashTable) redacted = inspection ? inspection_redacted(inspection) : NULL;
    gboolean keyed = FALSE;

    for (guint i = 0; entries && i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        check_citations(audit, entry, redacted);
        keyed |= entry->says.key || entry->signature;
        audit->entries++;
    }
    if (keyed)
        check_signatures(audit, entries);
    if (inspection)
        check_closing_hash(audit, inspection);
}

static gboolean repair(Project *project, Outcome *outcome, GError **error)
{
    if (!store_begin(project->store, error))
        return FALSE;
    store_clear_tables(project->store);
    if (!project_refold_all(project, error)) {
        store_rollback(project->store);
        return FALSE;
    }
    outcome_remark(outcome, "Wrote the tables anew from the journals.");
    return store_commit(project->store, error);
}

static gboolean report_faults(const Audit *audit, GError **error)
{
    const GPtrArray *faults = audit->faults;
    g_autoptr(GString) lines = g_string_new(NULL);

    for (guint i = 0; i < MIN(faults->len, MOST_FAULTS); i++)
        g_string_append_printf(lines, "\n  %s", (const char *)faults->pdata[i]);
    return refuse(error, FAGAN_ERROR_DAMAGED, "The records have %u fault%s:%s\n%s", faults->len,
                  plural(faults->len), lines->str,
                  audit->mendable
                      ? "“fagan verify --repair” writes the tables anew from the journals."
                      : "A sync may bring what is missing. Else restore a backup; or move the "
                        "records' file away, and sync.");
}

static gboolean require_records(Project *project, GError **error)
{
    return project_open_store(project, FALSE, error) &&
           (project->store || refuse(error, FAGAN_ERROR_NOT_FOUND,
                                     "This repository has no records on this desktop yet."));
}

gboolean project_check_records(Project *project, const Request *request, Outcome *outcome,
                               GError **error)
{
    if (!require_records(project, error) || (request->repair && !repair(project, outcome, error)))
        return FALSE;
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Store) scratch = store_open_scratch();
    Audit audit = {.project = project,
                   .scratch = scratch,
                   .expected = request->hash,
                   .outcome = outcome,
                   .faults = faults};

    store_check_file(project->store, faults);
    audit.mendable = faults->len > 0 && !g_str_has_prefix(faults->pdata[0], "SQLite");
    const int files = store_check_materials(project->store, faults);
    g_autoptr(GPtrArray) journals = store_journals(project->store, "", NULL, error);
    if (!journals)
        return FALSE;
    check_journal(&audit, PROJECT_JOURNAL);
    for (guint i = 0; i < journals->len; i++)
        check_journal(&audit, journals->pdata[i]);
    if (faults->len > 0)
        return report_faults(&audit, error);
    if (audit.expected && *audit.outranked)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "The records are sound. Inspection %s was closed with that hash on one "
                      "desktop, but another close stands. “fagan asides” shows both.",
                      audit.outranked);
    if (audit.expected)
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "The records are sound, but no inspection closed with the hash %s. Give all "
                      "64 digits; if you have, the record is not the one that you were shown.",
                      audit.expected);
    outcome_remark(outcome,
                   "The records are sound: %u inspection%s, %d entr%s, %d file%s and %d "
                   "signature%s were checked, and the tables agree with the journals.",
                   journals->len, plural(journals->len), audit.entries,
                   audit.entries == 1 ? "y" : "ies", files, plural(files), audit.signatures,
                   plural(audit.signatures));
    return TRUE;
}

gboolean project_back_up(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    const char *path = request->output;
    g_autofree char *shown = g_filename_display_name(path);

    outcome_remark(
        outcome, "Wrote the backup to “%s”. It holds your drafts too, so keep it private.", shown);
    return require_records(project, error) && store_back_up(project->store, path, error);
}

gboolean project_restore(Project *project, const Request *request, Outcome *outcome, GError **error)
{
    const Clone clone = project_clone(project);
    g_autoptr(GError) unopened = NULL;
    g_autofree char *kept = NULL;

    if (!project_open_store(project, FALSE, &unopened) && unopened->code != FAGAN_ERROR_DAMAGED) {
        g_propagate_error(error, g_steal_pointer(&unopened));
        return FALSE;
    }
    if (!store_restore(project->store, &clone, request->file, &kept, error))
        return FALSE;
    g_autoptr(Sharing) sharing = project_sharing(project, error);
    if (!sharing)
        return FALSE;
    g_autofree char *shown = kept ? g_filename_display_name(kept) : NULL;
    outcome_remark(outcome, "Restored the records.");
    if (sharing->url)
        outcome_remark(outcome, "A sync with “%s” brings what was shared since the backup.",
                       sharing->url);
    if (shown)
        outcome_remark(outcome, "What they were until now is kept in “%s”.", shown);
    return TRUE;
}
