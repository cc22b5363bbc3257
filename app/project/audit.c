#include "project/audit.h"

#include "inspection/journal.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/waivers.h"
#include "project/exchange.h"
#include "project/parallel.h"
#include "store/checking.h"

#include <string.h>

enum { MOST_FAULTS = 20 };

Audit audit_new(Project *project, const char *expected, Outcome *outcome)
{
    return (Audit){.project = project,
                   .expected = expected,
                   .outcome = outcome,
                   .faults = g_ptr_array_new_with_free_func(g_free),
                   .scratch = store_open_scratch()};
}

void audit_clear(Audit *audit)
{
    g_ptr_array_unref(audit->faults);
    store_close(audit->scratch);
}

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
    /* An archive that stops short of private notes may stop short of a redaction too. */
    const gboolean whole =
        inspection && (audit->project->repo || !inspection_awaits_its_meeting(inspection));
    g_autoptr(GHashTable) redacted = whole ? inspection_redacted(inspection) : NULL;
    gboolean keyed = FALSE;

    for (guint i = 0; entries && i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];

        if (inspection || audit->project->repo) /* an archive lacks the files of waivers */
            check_citations(audit, entry, redacted);
        keyed |= entry->says.key || entry->signature;
        audit->entries++;
    }
    if (keyed)
        check_signatures(audit, entries);
    if (inspection)
        check_closing_hash(audit, inspection);
}

gboolean audit_journals(Audit *audit, GError **error)
{
    g_autoptr(GPtrArray) journals = store_journals(audit->project->store, "", NULL, error);

    if (!journals)
        return FALSE;
    check_journal(audit, PROJECT_JOURNAL);
    for (guint i = 0; i < journals->len; i++)
        check_journal(audit, journals->pdata[i]);
    audit->inspections = (int)journals->len;
    return TRUE;
}

gboolean audit_passes(const Audit *audit, const char *subject, const char *advice, GError **error)
{
    const GPtrArray *faults = audit->faults;
    g_autoptr(GString) lines = g_string_new(NULL);

    for (guint i = 0; i < MIN(faults->len, MOST_FAULTS); i++)
        g_string_append_printf(lines, "\n  %s", (const char *)faults->pdata[i]);
    if (faults->len > 0)
        return refuse(error, FAGAN_ERROR_DAMAGED, "%s have %u fault%s:%s\n%s", subject, faults->len,
                      plural(faults->len), lines->str, advice);
    if (audit->expected && *audit->outranked)
        return refuse(
            error, FAGAN_ERROR_NOT_FOUND,
            "%s are sound. Inspection %s was closed with that hash on one desktop, but another "
            "close stands. Its report shows both.",
            subject, audit->outranked);
    return !audit->expected || refuse(error, FAGAN_ERROR_NOT_FOUND,
                                      "%s are sound, but no inspection closed with the hash %s. "
                                      "Give all 64 digits; if you "
                                      "have, the record is not the one that you were shown.",
                                      subject, audit->expected);
}
