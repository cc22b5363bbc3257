/* What an archive holds, and under which names. docs/reports.md lists them. */
#include "project/archive.h"

#include "inspection/redaction.h"
#include "report/json.h"
#include "report/text.h"

#include <string.h>

#define GUIDE                                                                                      \
    "\nEach folder holds:\n\n"                                                                     \
    "  report.html   The report. Start here. report.json and defects.csv have the same as data\n"  \
    "  frozen/       The source as it was inspected, byte for byte, with its headers\n"            \
    "  reworked/     What it became after rework: the text in which the fixes were verified\n"     \
    "  documents/    What it was inspected against, with checklists/ and policy.txt\n"             \
    "  other/        Any other file that the journal cites, named by its SHA-256\n"                \
    "  journal/      Every act. Each file's name is the SHA-256 of its first line, which names "   \
    "the\n"                                                                                        \
    "                entries before it (\"parents\") and its files (\"hash\") by theirs. While "   \
    "notes are\n"                                                                                  \
    "                private, before the meeting, it stops short of them\n\n"                      \
    "To see that no file is damaged, run:\n\n"                                                     \
    "  sha256sum -c " ARCHIVE_SUMS "\n\n"                                                          \
    "Whoever alters a file can write that list anew. To see that nobody has, take the closing "    \
    "hash\n"                                                                                       \
    "from somewhere else, such as the signed report, and run:\n\n"                                 \
    "  fagan verify ARCHIVE.zip --expect HASH\n"

typedef struct {
    Project *shelf;
    GPtrArray *members;
    GHashTable *names;  /* in lower case, since some disks ignore case */
    GHashTable *placed; /* the hashes of the files of this round that have a name */
    char folder[32];
    GError *error;
} Packing;

/* Whether unzip and sha256sum take it as it is, and it stays in its folder. */
static gboolean is_plain_path(const char *path)
{
    return strlen(path) <= 1000 &&
           !g_regex_match_simple("[\\p{Cc}\\\\]|(^|/)\\.{0,2}(/|$)|[^/]{200}", path,
                                 G_REGEX_DOLLAR_ENDONLY, 0);
}

static void add_file(Packing *packing, const char *part, const char *path, const char *hash)
{
    g_autofree char *name = g_strjoin("/", packing->folder, part, path, NULL);

    if (!path || !hash || packing->error || !is_plain_path(path) ||
        !store_has_material(packing->shelf->store, hash) ||
        !g_hash_table_add(packing->names, g_utf8_casefold(name, -1)))
        return;
    GBytes *bytes = store_material(packing->shelf->store, hash, &packing->error);
    if (bytes)
        members_add(packing->members, g_steal_pointer(&name), bytes);
    g_hash_table_add(packing->placed, (char *)hash);
}

static void add_sources(Packing *packing, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->materials->len; i++) {
        const Material *material = inspection->materials->pdata[i];

        add_file(packing, "frozen", material->path, material->hash);
        add_file(packing, "reworked", material->reworked_path, material->reworked_hash);
        for (size_t k = 0; k < json_array_size(material->reworked_moves); k++) {
            const json_t *move = json_array_get(material->reworked_moves, k);
            add_file(packing, "reworked", json_string_value(json_object_get(move, "now")),
                     json_string_value(json_object_get(move, "hash")));
        }
    }
}

static void add_documents(Packing *packing, const Inspection *inspection)
{
    const json_t *checklists = json_object_get(inspection->plan->says.data, "checklists");

    for (guint i = 0; i < inspection->attachments->len; i++) {
        const Attachment *attachment = inspection->attachments->pdata[i];
        if (!inspection_redaction_of(inspection, attachment->hash))
            add_file(packing, "documents", attachment->name, attachment->hash);
    }
    for (size_t i = 0; i < json_array_size(checklists); i++) {
        const json_t *checklist = json_array_get(checklists, i);
        g_autofree char *name =
            g_strconcat(json_string_value(json_object_get(checklist, "name")), ".md", NULL);
        add_file(packing, "checklists", name,
                 json_string_value(json_object_get(checklist, "hash")));
    }
}

static void add_journal(Packing *packing, const Inspection *inspection)
{
    for (guint i = 0; i < inspection->entries->len; i++) {
        const Entry *entry = inspection->entries->pdata[i];

        members_add(packing->members, g_strjoin("/", packing->folder, "journal", entry->id, NULL),
                    g_bytes_ref(entry->bytes));
        for (guint k = 0; k < entry->files->len; k++) {
            const char *hash = g_array_index(entry->files, CitedFile, k).hash;
            if (!g_hash_table_contains(packing->placed, hash) &&
                !(entry_attaches(entry) && inspection_redaction_of(inspection, hash)))
                add_file(packing, "other", hash, hash);
        }
    }
}

static void add_reports(Packing *packing, const Record *record)
{
    static const struct {
        const char *name;
        Format format;
    } reports[] = {
        {"report.html", FORMAT_HTML}, {"report.json", FORMAT_JSON}, {"defects.csv", FORMAT_CSV}};
    GString *policy = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_autoptr(Document) document = report_for(record, reports[i].format);
        Output output = {.out = g_string_new(NULL)};

        format_write(reports[i].format, document, &output, NULL);
        members_add(packing->members, g_strjoin("/", packing->folder, reports[i].name, NULL),
                    g_string_free_to_bytes(output.out));
    }
    for (Setting setting = 0; setting < N_SETTINGS; setting++)
        g_string_append_printf(policy, "# %s\n%s = %d\n", setting_specs[setting].meaning,
                               setting_specs[setting].name,
                               record->inspection->policy.value[setting]);
    members_add(packing->members, g_strjoin("/", packing->folder, "policy.txt", NULL),
                g_string_free_to_bytes(policy));
}

static void add_round(Packing *packing, const char *id, guint number, GString *readme)
{
    g_autoptr(Record) record =
        project_record(packing->shelf, &(Request){.inspection = id}, NULL, &packing->error);

    if (!record)
        return;
    const Inspection *inspection = record->inspection;
    const Entry *close = inspection->entered[PHASE_CLOSED];
    g_autofree char *title = text_shorten(inspection->title, G_MAXINT16);

    g_snprintf(packing->folder, sizeof packing->folder, "round-%u", number);
    g_string_append_printf(readme, "\n%s/  %s\n  Inspection    %s\n  %s  %s\n", packing->folder,
                           title, id, close ? "Closing hash" : "Unfinished  ",
                           close ? close->id : term_label(&phase_terms, inspection->phase));
    add_reports(packing, record);
    add_sources(packing, inspection);
    add_documents(packing, inspection);
    add_journal(packing, inspection);
    g_hash_table_remove_all(packing->placed);
}

static void add_marker_and_signers(Packing *packing, const char *id)
{
    const Trust *trust = project_trust(packing->shelf, &packing->error);
    GString *text = g_string_new(NULL);
    g_autoptr(json_t) marker =
        json_pack("{si ss ss?}", "format", ARCHIVE_FORMAT, "inspection", id, "signers",
                  trust && trust->start ? trust->start->id : NULL);

    json_write_file(marker, text);
    members_add(packing->members, g_strdup(ARCHIVE_MARKER), g_string_free_to_bytes(text));
    for (guint i = 0; trust && i < trust->entries->len; i++) {
        const Entry *entry = trust->entries->pdata[i];
        members_add(packing->members, g_strconcat("signers/journal/", entry->id, NULL),
                    g_bytes_ref(entry->bytes));
    }
}

char *member_sum(const Member *member)
{
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, member->bytes);

    return g_strconcat(hash, "  ", member->name, NULL);
}

static GBytes *list_sums(const GPtrArray *members)
{
    GString *sums = g_string_new(NULL);

    for (guint i = 0; i < members->len; i++) {
        g_autofree char *line = member_sum(members->pdata[i]);
        g_string_append_printf(sums, "%s\n", line);
    }
    return g_string_free_to_bytes(sums);
}

GPtrArray *shelf_members(Project *shelf, const char *id, GError **error)
{
    g_autoptr(GPtrArray) rounds = project_rounds(shelf, id, error);
    g_autoptr(GPtrArray) members = members_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(g_str_hash, g_str_equal);
    Packing packing = {.shelf = shelf, .members = members, .names = names, .placed = placed};

    if (!rounds)
        return NULL;
    GString *readme = g_string_new("The record of a code inspection, as Fagan archived it.\n");
    add_marker_and_signers(&packing, id);
    for (guint i = 0; i < rounds->len && !packing.error; i++)
        add_round(&packing, rounds->pdata[i], i + 1, readme);
    members_add(members, g_strdup("README.txt"),
                g_string_free_to_bytes(g_string_append(readme, GUIDE)));
    members_add(members, g_strdup(ARCHIVE_SUMS), list_sums(members));
    if (!packing.error)
        return g_steal_pointer(&members);
    g_propagate_error(error, packing.error);
    return NULL;
}
