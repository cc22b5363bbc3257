/* Checking an archive. Nothing in it is trusted, and nothing is written to disk. */
#include "project/reports.h"

#include "inspection/journal.h"
#include "project/archive.h"
#include "project/audit.h"

#include <string.h>

#define SUBJECT "The archive's contents"
#define ADVICE "It is not as it was exported. Get another copy."

/* A name -> its GBytes. Of two with one name, programs differ on which they take. */
static GHashTable *index_members(Audit *audit, const GPtrArray *members)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        if (!g_hash_table_insert(index, member->name, member->bytes))
            add_fault(audit, "“%s” is there twice.", member->name);
    }
    return index;
}

static void check_sums(Audit *audit, const GPtrArray *members, GHashTable *index)
{
    GBytes *sums = g_hash_table_lookup(index, ARCHIVE_SUMS);
    g_autofree char *text =
        sums && g_bytes_get_size(sums) > 0
            ? g_utf8_make_valid(g_bytes_get_data(sums, NULL), (gssize)g_bytes_get_size(sums))
            : NULL;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = NULL;

    if (!text) {
        add_fault(audit, "“%s” is missing.", ARCHIVE_SUMS);
        return;
    }
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *name = strstr(line, "  ");

        if (g_hash_table_size(listed) > 2 * members->len + 100)
            break;
        if (g_hash_table_add(listed, line) && name && !g_hash_table_contains(index, name + 2))
            add_fault(audit, "“%s” is missing.", name + 2);
    }
    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autofree char *line = member_sum(member);

        if (member->bytes != sums && !g_hash_table_contains(listed, line))
            add_fault(audit, "“%s” does not match " ARCHIVE_SUMS ".", member->name);
    }
}

static gboolean is_in_a_journal(const char *name)
{
    const char *slash = strchr(name, '/');

    return slash && g_str_has_prefix(slash, "/journal/");
}

static void shelve_entries(Audit *audit, const GPtrArray *members, GHashTable *cited)
{
    g_autoptr(GHashTable) journals =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autoptr(GError) refusal = NULL;
        Entry *entry = is_in_a_journal(member->name) ? entry_parse(member->bytes, &refusal) : NULL;

        if (refusal)
            add_fault(audit, "“%s”: %s", member->name, refusal->message);
        if (!entry)
            continue;
        if (!g_hash_table_contains(journals, entry->says.inspection))
            g_hash_table_insert(journals, g_strdup(entry->says.inspection), entry_array_new());
        g_ptr_array_add(g_hash_table_lookup(journals, entry->says.inspection), entry);
        if (!g_str_has_suffix(member->name, entry->id) || !g_hash_table_add(seen, entry->id))
            add_fault(audit, "“%s” does not match the hash that it is named by.", member->name);
        else
            store_add_entry(audit->project->store, entry);
        for (guint k = 0; k < entry->files->len; k++)
            g_hash_table_add(cited, g_strdup(g_array_index(entry->files, CitedFile, k).hash));
    }
    g_autoptr(GList) all = g_hash_table_get_values(journals);
    for (const GList *each = all; each; each = each->next) {
        g_autoptr(Graph) graph = graph_new(each->data);
        g_autoptr(GError) too_large = NULL;

        if (graph->placed < graph->nodes->len)
            add_fault(audit, "An entry before %s is missing.",
                      graph_node(graph, graph->placed)->entry->id);
        else if (!journal_check_size(graph, &too_large))
            add_fault(audit, "%s", too_large->message);
    }
}

static gboolean shelve(Audit *audit, const GPtrArray *members, const json_t *marker, GError **error)
{
    Store *store = audit->project->store;
    g_autoptr(GHashTable) cited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!store_begin(store, error))
        return FALSE;
    shelve_entries(audit, members, cited);
    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, member->bytes);

        if (g_hash_table_contains(cited, hash))
            store_add_material(store, hash, member->bytes);
        else if (g_regex_match_simple("^[^/]*/(frozen|reworked|documents|checklists|other)/",
                                      member->name, 0, 0))
            add_fault(audit, "“%s” is no part of the record: the journal cites no such text.",
                      member->name);
    }
    store_set_trusted(store, json_string_value(json_object_get(marker, "signers")));
    return (audit->faults->len > 0 || project_refold_all(audit->project, error)) &&
           store_commit(store, error);
}

/* The list of sums may have been written in another order, and is checked already. */
static void compare_members(Audit *audit, const char *id, const GPtrArray *members,
                            GHashTable *index)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GPtrArray) due = shelf_members(audit->project, id, &failure);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

    if (!due) {
        add_fault(audit, "Its journal does not give the inspection that it names.");
        return;
    }
    for (guint i = 0; i < due->len; i++) {
        const Member *member = due->pdata[i];
        GBytes *found = g_hash_table_lookup(index, member->name);

        g_hash_table_add(names, member->name);
        if (!g_str_equal(member->name, ARCHIVE_SUMS) &&
            !(found && g_bytes_equal(found, member->bytes)))
            add_fault(audit, found ? "“%s” is not what the journal gives." : "“%s” is missing.",
                      member->name);
    }
    for (guint i = 0; i < members->len; i++) {
        const char *name = ((const Member *)members->pdata[i])->name;
        if (!g_hash_table_contains(names, name))
            add_fault(audit, "“%s” is no part of the record.", name);
    }
}

/* A close covers its ancestors and, through its plan, the close of the round before. */
static int count_covered(Project *shelf, const char *id, const char *hash)
{
    g_autoptr(GPtrArray) rounds = project_rounds(shelf, id, NULL);
    g_autofree char *close = g_ascii_strdown(hash, -1);
    int count = 0;

    for (guint i = rounds ? rounds->len : 0; close && i-- > 0;) {
        g_autoptr(Inspection) round = project_load(shelf, rounds->pdata[i], NULL);
        g_autoptr(Graph) graph = round ? graph_new(round->entries) : NULL;
        const Node *node = graph ? g_hash_table_lookup(graph->by_id, close) : NULL;
        g_autofree NodeSet *earlier = node ? graph_ancestors(graph, node) : NULL;

        if (!node)
            continue;
        for (guint k = 0; k <= node->index; k++)
            count += k == node->index || earlier[k];
        g_free(close);
        close = g_strdup(entry_text(round->plan, "after"));
    }
    return count;
}

static void remark_on_proof(const Audit *audit, const char *id, const char *hash)
{
    const Trust *trust = project_trust(audit->project, NULL);
    const int all = audit->entries - (int)trust->entries->len;
    const int others = hash ? all - count_covered(audit->project, id, hash) : 0;

    if (trust->start)
        outcome_remark(audit->outcome,
                       "Its signers are those of the list that %s began with the key %s.",
                       trust->start->says.actor, trust->start->says.key);
    if (others > 0)
        outcome_remark(
            audit->outcome,
            "That hash covers all but %d of its entries, which came later: addenda, escapes, "
            "redactions or another round.",
            others);
    g_autoptr(Inspection) inspection = hash ? NULL : project_load(audit->project, id, NULL);
    if (inspection && inspection->phase == PHASE_CLOSED)
        outcome_remark(audit->outcome,
                       "To know that it is the record that was closed, also give the closing "
                       "hash from somewhere else, such as the signed report.");
}

static json_t *read_marker(GHashTable *index, GError **error)
{
    GBytes *bytes = g_hash_table_lookup(index, ARCHIVE_MARKER);
    g_autoptr(json_t) marker =
        bytes && g_bytes_get_size(bytes) > 0 && g_bytes_get_size(bytes) < G_MAXINT16
            ? json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0, NULL)
            : NULL;

    if (json_integer_value(json_object_get(marker, "format")) > ARCHIVE_FORMAT)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_NEWER,
                    "A later release of Fagan made this archive. Upgrade to check it.");
    else if (!is_hex(json_string_value(json_object_get(marker, "inspection")), HASH_LENGTH))
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED,
                    "“" ARCHIVE_MARKER
                    "” is missing or damaged, so this is no archive of Fagan's. Give "
                    "the zip as it was exported.");
    else
        return g_steal_pointer(&marker);
    return NULL;
}

gboolean project_check_archive(Project *unused, const Request *request, Outcome *outcome,
                               GError **error)
{
    g_autofree char *shown = g_filename_display_name(request->file);

    if (!g_file_test(request->file, G_FILE_TEST_IS_REGULAR))
        return refuse(error, FAGAN_ERROR_NOT_FOUND,
                      "“%s” is no file. Give an archive's zip, as it was exported.", shown);
    const Module *module = module_load(error);
    g_autoptr(GPtrArray) members = module ? module->read_zip(request->file, error) : NULL;
    if (!members)
        return FALSE;
    g_autoptr(Project) shelf = shelf_new();
    g_auto(Audit) audit = audit_new(shelf, request->hash, outcome);
    g_autoptr(GHashTable) index = index_members(&audit, members);
    g_autoptr(json_t) marker = read_marker(index, error);
    const char *id = json_string_value(json_object_get(marker, "inspection"));

    if (!marker)
        return FALSE;
    /* Each step would only repeat the faults of the one before. */
    check_sums(&audit, members, index);
    if ((audit.faults->len == 0 && !shelve(&audit, members, marker, error)) ||
        (audit.faults->len == 0 && !audit_journals(&audit, error)))
        return FALSE;
    if (audit.faults->len == 0)
        compare_members(&audit, id, members, index);
    if (!audit_passes(&audit, SUBJECT, ADVICE, error))
        return FALSE;
    outcome_remark(
        outcome,
        "The archive is sound: %d round%s, %d entries and %d signature%s were checked, and each of "
        "its %u files is what the journal gives.",
        audit.inspections, plural(audit.inspections), audit.entries, audit.signatures,
        plural(audit.signatures), members->len);
    remark_on_proof(&audit, id, request->hash);
    return TRUE;
}
