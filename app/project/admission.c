/* Taking one journal's new entries into the records.
 *
 * An entry is stored only with all that it follows, with the frozen files that it cites, and with
 * proof of the key that it names. Whether it then counts is for the fold to say. */
#include "project/exchange.h"

#include "inspection/journal.h"
#include "inspection/redaction.h"
#include "inspection/settling.h"
#include "inspection/waivers.h"
#include "metrics/source.h"

#include <string.h>

typedef struct {
    Exchange *exchange;
    Delivery *delivery;
    GPtrArray *entries; /* the journal, as it grows */
    GHashTable *places; /* an id -> its index there, plus one */
    gboolean changed;
    gboolean bears_on_trust;
    GError *error;
} Admission;

GBytes *exchange_read_material(Exchange *exchange, const char *hash, GError **error)
{
    Repo *mirror = mirror_repo(exchange->mirror);
    g_autofree char *path = layout_path(ITEM_MATERIAL, NULL, hash);
    const ObjectId file = path ? repo_file_at(mirror, &exchange->top, path) : (ObjectId){0};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) bytes = object_id_is_zero(&file)
                                  ? NULL
                                  : repo_read_within(mirror, &file, MAX_MATERIAL_BYTES, &failure);
    g_autofree char *actual = bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : NULL;

    if (g_error_matches(failure, FAGAN_ERROR, FAGAN_ERROR_MIRROR))
        g_propagate_error(error, g_steal_pointer(&failure));
    return g_strcmp0(actual, hash) == 0 ? g_steal_pointer(&bytes) : NULL;
}

static gboolean has_its_lines(Admission *admission, const CitedFile *file, GBytes *fetched)
{
    GHashTable *counts = admission->exchange->lines;

    if (!g_hash_table_contains(counts, file->hash)) {
        g_autoptr(GBytes) bytes =
            fetched ? g_bytes_ref(fetched)
                    : store_material(admission->exchange->store, file->hash, &admission->error);
        g_autoptr(Source) source = bytes ? source_new("", bytes) : NULL;
        if (!source)
            return FALSE;
        g_hash_table_insert(counts, g_strdup(file->hash), GINT_TO_POINTER(source->n_lines));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(counts, file->hash)) ==
           json_integer_value(file->lines);
}

/* Gathers the files that the records lack, by hash. Returns why the entry cannot come in, or NULL.
 * A document may be absent, since it may have been redacted. */
static const char *gather_files(Admission *admission, const Entry *entry, GHashTable *fetched)
{
    for (guint i = 0; i < entry->files->len && !admission->error; i++) {
        const CitedFile *file = &g_array_index(entry->files, CitedFile, i);
        const gboolean here = store_has_material(admission->exchange->store, file->hash);
        GBytes *bytes =
            here ? NULL
                 : exchange_read_material(admission->exchange, file->hash, &admission->error);

        if (bytes)
            g_hash_table_insert(fetched, (char *)file->hash, bytes);
        if (!here && !bytes && !entry_attaches(entry))
            return "A file that it froze is missing from the remote, or altered.";
        if ((here || bytes) && file->lines && !has_its_lines(admission, file, bytes))
            return "It misstates the length of a file that it froze.";
    }
    return NULL;
}

static const char *objection_to(Admission *admission, const Entry *entry, GHashTable *fetched)
{
    const json_t *parents = entry->says.parents;

    if (entry->says.key && !g_hash_table_contains(admission->delivery->proven, entry))
        return "Its signature is missing, or is not that of the key that it names.";
    if (entry->says.inspection == entry->id &&
        json_is_true(json_object_get(entry->says.data, "practice")))
        return "It plans a practice, which is never shared.";
    for (size_t i = 0; i < json_array_size(parents); i++) {
        if (!g_hash_table_contains(admission->places,
                                   json_string_value(json_array_get(parents, i))))
            return "An entry that it follows is missing from the remote, or was set aside.";
    }
    return gather_files(admission, entry, fetched);
}

static void add_material(gpointer hash, gpointer bytes, gpointer store)
{
    store_add_material(store, hash, bytes);
}

static void take_place(Admission *admission, Entry *entry)
{
    g_ptr_array_add(admission->entries, entry_ref(entry));
    g_hash_table_insert(admission->places, entry->id, GUINT_TO_POINTER(admission->entries->len));
}

static void admit_new(Admission *admission, Entry *entry)
{
    Store *store = admission->exchange->store;
    g_autoptr(GHashTable) fetched =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    const char *objection = objection_to(admission, entry, fetched);

    if (objection || admission->error) {
        delivery_reject(admission->delivery, entry->id, objection ? objection : "");
        return;
    }
    g_hash_table_foreach(fetched, add_material, store);
    store_add_entry(store, entry);
    take_place(admission, entry);
    admission->exchange->synced->received++;
    admission->changed = TRUE;
    admission->bears_on_trust |= entry_bears_on_trust(entry);
}

/* Every desktop must choose alike, or two would overwrite each other's for ever. */
static const char *better_signature(Admission *admission, const Entry *ours, const Entry *theirs)
{
    const int order = g_strcmp0(ours->signature, theirs->signature);

    if (order == 0)
        return ours->signature;
    const gboolean ours_holds = entry_is_signed(ours, &admission->error);
    const gboolean theirs_holds = !admission->error && entry_is_signed(theirs, &admission->error);
    return (ours_holds == theirs_holds ? order < 0 : ours_holds) ? ours->signature
                                                                 : theirs->signature;
}

/* The two may differ in their texts: one may be redacted, or have lost some on the way. */
static void admit_known(Admission *admission, guint index, const Entry *theirs)
{
    Store *store = admission->exchange->store;
    const Entry *ours = admission->entries->pdata[index];

    if (g_bytes_equal(ours->bytes, theirs->bytes)) {
        store_unqueue(store, ITEM_ENTRY, ours->id);
        return;
    }
    g_autoptr(Entry) both =
        entry_revise(ours, better_signature(admission, ours, theirs), theirs, NULL, NULL);
    store_queue(store, ITEM_ENTRY, ours->id);
    if (!both || g_bytes_equal(both->bytes, ours->bytes))
        return;
    store_revise_entry(store, both);
    g_hash_table_replace(admission->places, both->id, GUINT_TO_POINTER(index + 1));
    entry_unref(admission->entries->pdata[index]);
    admission->entries->pdata[index] = g_steal_pointer(&both);
    admission->changed = TRUE;
}

static void admit_entries(Admission *admission)
{
    const Delivery *delivery = admission->delivery;
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GError) too_large = NULL;

    for (guint i = 0; i < delivery->entries->len; i++) {
        Entry *entry = delivery->entries->pdata[i];
        const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(admission->places, entry->id));
        if (place && !admission->error)
            admit_known(admission, place - 1, entry);
    }
    g_ptr_array_extend(all, admission->entries, NULL, NULL);
    g_ptr_array_extend(all, delivery->entries, NULL, NULL);
    g_autoptr(Graph) graph = graph_new(all);
    if (!g_str_equal(delivery->journal, PROJECT_JOURNAL) &&
        !journal_check_size(graph, &too_large)) {
        delivery_reject(admission->delivery, "*", too_large->message);
        return;
    }
    for (guint i = 0; i < graph->nodes->len && !admission->error; i++) {
        Entry *entry = graph_node(graph, i)->entry;
        if (!g_hash_table_contains(admission->places, entry->id))
            admit_new(admission, entry);
    }
}

/* What went from the remote, or is damaged there, is sent again by whoever has it. */
static void queue_again(Admission *admission, const char *name)
{
    Store *store = admission->exchange->store;
    g_autofree char *hash = g_strndup(name, HASH_LENGTH);

    if (g_hash_table_contains(admission->places, name))
        store_queue(store, ITEM_ENTRY, name);
    else if (is_hex(hash, HASH_LENGTH) && g_str_equal(name + HASH_LENGTH, LAYOUT_RECEIPT))
        store_queue(store, ITEM_RECEIPT, hash);
}

static void admit_receipts(Admission *admission)
{
    Store *store = admission->exchange->store;
    GHashTableIter each;
    gpointer name = NULL;
    gpointer text = NULL;

    g_hash_table_iter_init(&each, admission->delivery->receipts);
    while (g_hash_table_iter_next(&each, &name, &text)) {
        g_autofree char *file = g_strconcat(name, LAYOUT_RECEIPT, NULL);

        if (store_add_receipt(store, admission->delivery->journal, name, text))
            store_unqueue(store, ITEM_RECEIPT, name);
        else
            delivery_reject(admission->delivery, file, "It is no sound receipt.");
    }
}

static void keep_rejects(Admission *admission)
{
    g_autofree char *folder = layout_journal(admission->delivery->journal);
    GHashTableIter each;
    gpointer name = NULL;
    gpointer reason = NULL;

    if (admission->delivery->again)
        store_unreject(admission->exchange->store, folder);
    g_hash_table_iter_init(&each, admission->delivery->rejects);
    while (g_hash_table_iter_next(&each, &name, &reason)) {
        g_autofree char *path = g_strconcat(folder, "/", name, NULL);

        store_reject(admission->exchange->store, path, admission->delivery->journal, reason);
        queue_again(admission, name);
    }
}

/* Tells of what this delivery brought and was not simply applied. */
static void remark_on_asides(Admission *admission, const Inspection *inspection, guint had)
{
    const char *seal = inspection->entered[inspection->phase]->id;
    const gboolean new_phase = GPOINTER_TO_UINT(g_hash_table_lookup(admission->places, seal)) > had;
    int awaiting = 0;
    int barred = 0;

    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        const gboolean is_new =
            GPOINTER_TO_UINT(g_hash_table_lookup(admission->places, aside->entry->id)) > had;

        awaiting += aside_awaits(aside) && (is_new || new_phase);
        barred += is_new && aside->kind >= ASIDE_REFUSED;
    }
    if (awaiting > 0)
        synced_warn(admission->exchange->synced,
                    "In “%s” (%.8s), %d %s late or in conflict, for the moderator to settle.",
                    inspection->title, inspection->plan->id, awaiting,
                    awaiting == 1 ? "entry is" : "entries are");
    if (barred > 0)
        synced_warn(admission->exchange->synced,
                    "In “%s” (%.8s), %d %s set aside for breaking a rule or lacking a signature.",
                    inspection->title, inspection->plan->id, barred,
                    barred == 1 ? "entry was" : "entries were");
}

static void refold(Admission *admission, guint had)
{
    Project *project = admission->exchange->project;
    const char *journal = admission->delivery->journal;
    const Trust *trust = project_trust(project, &admission->error);

    if (!trust)
        return;
    trust_mark(trust, journal, admission->entries);
    g_autoptr(Inspection) inspection =
        project_refold(project, journal, admission->entries, &admission->error);
    if (inspection && admission->changed)
        remark_on_asides(admission, inspection, had);
}

/* The first list of signers that a desktop sees is the one that it keeps to. */
static void follow_signers(Admission *admission)
{
    Project *project = admission->exchange->project;
    g_autofree char *chosen = store_trusted(project->store);
    const int unsent = store_count_unshared(project->store);
    const Trust *trust = project_trust(project, &admission->error);

    if (!trust)
        return;
    if (!chosen && trust->start) {
        store_set_trusted(project->store, trust->start->id);
        synced_warn(admission->exchange->synced,
                    "This project's entries are signed, as %s decided with the key %s. This "
                    "desktop will keep to that.",
                    trust->start->says.actor, trust->start->says.key);
        if (unsent > 0)
            synced_warn(
                admission->exchange->synced,
                "What you recorded before this news is not signed, and is set aside until a "
                "keeper runs “fagan signers accept ID”.");
    }
    if (trust->starts->len > 1)
        synced_warn(admission->exchange->synced,
                    "There are %u lists of signers. %s “fagan signers” shows them.",
                    trust->starts->len,
                    trust->start ? "This desktop keeps to its own."
                                 : "Nothing counts until you choose one.");
    project_refold_all(project, &admission->error);
}

gboolean exchange_admit(Exchange *exchange, Delivery *delivery, GError **error)
{
    g_autoptr(GPtrArray) stored = store_entries(exchange->store, delivery->journal, error);
    g_autoptr(GPtrArray) entries = entry_array_new();
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    Admission admission = {
        .exchange = exchange, .delivery = delivery, .entries = entries, .places = places};

    if (!stored)
        return FALSE;
    for (guint i = 0; i < stored->len; i++)
        take_place(&admission, stored->pdata[i]);
    for (guint i = 0; i < delivery->lost->len; i++)
        queue_again(&admission, delivery->lost->pdata[i]);
    admission.error = g_steal_pointer(&delivery->error);
    if (!admission.error)
        admit_entries(&admission);
    admit_receipts(&admission);
    keep_rejects(&admission);
    if (g_str_equal(delivery->journal, PROJECT_JOURNAL)) {
        if (admission.bears_on_trust && !admission.error)
            follow_signers(&admission);
    } else if ((admission.changed || delivery->again) && entries->len > 0 && !admission.error) {
        refold(&admission, stored->len);
    }
    if (admission.error)
        g_propagate_error(error, admission.error);
    return !admission.error && store_check(exchange->store, error);
}
