/* The commands that say who may sign. */
#include "cli/listing.h"

#include "inspection/wording.h"
#include "project/sharing.h"

static void tell_lists(const Trust *trust)
{
    for (guint i = 0; i < trust->starts->len && trust->starts->len > 1; i++) {
        const Entry *start = trust->starts->pdata[i];
        tell("List %.16s was begun by %s with %s%s.", start->id, start->says.actor, start->says.key,
             start == trust->start ? ", and this desktop keeps to it" : "");
    }
    if (trust->starts->len > 1)
        tell("Ask your team which is theirs, and choose it with “fagan signers trust LIST”.");
}

static gboolean print_signers(Project *project, const Request *request, GString *out,
                              GError **error)
{
    static const Column columns[] = {{"person", COLUMN_TEXT},     {"key", COLUMN_TEXT},
                                     {"keeper", COLUMN_FLAG},     {"added_by", COLUMN_TEXT},
                                     {"removed_by", COLUMN_TEXT}, {0}};
    g_autoptr(Trust) trust = project_signers(project, error);
    g_autoptr(Table) table = table_new(columns);

    if (!trust)
        return FALSE;
    if (trust->starts->len == 0)
        tell("Nothing is signed, so each name in the records is a claim. “fagan signers start” "
             "asks for proof from now on.");
    tell_lists(trust);
    for (guint i = 0; i < trust->signers->len; i++) {
        const Signer *signer = trust->signers->pdata[i];

        table_text(table, signer->person);
        table_text(table, signer->fingerprint);
        table_flag(table, signer->keeper);
        table_text(table, signer->added->says.actor);
        table_text(table, signer->removed ? signer->removed->says.actor : NULL);
    }
    return (trust->signers->len == 0 && is_format(request, "table")) ||
           write_table(table, request, out);
}

// clang-format off
static const Command commands[] = {
    {"signers", LISTING,
     "List who may sign, the most senior first",
     "--format csv", .printer = print_signers},
    {"signers start", "[KEY] [--afresh]",
     "From now on, and for good, count only signed entries; you are the first keeper",
     "~/.ssh/id_ed25519.pub", .use_case = project_start_signing},
    {"signers add", "PERSON KEY [--keeper]",
     "Let a person sign with a key (keeper)",
     "reader@example.org reader.pub", .use_case = project_add_signer},
    {"signers import", "FILE [--keeper]",
     "Add everyone in an allowed_signers file (keeper)",
     "allowed_signers", .use_case = project_import_signers},
    {"signers remove", "PERSON [--reason TEXT]",
     "Remove a person's keys, or one by its fingerprint (its owner, or a senior keeper)",
     "reader@example.org --reason \"Left the team\"", .use_case = project_remove_signer},
    {"signers accept", "ID",
     "Let an inspection's unsigned entries stand, as claims (keeper)",
     "3f2a", .use_case = project_accept_unsigned},
    {"signers trust", "LIST",
     "Choose which list this desktop keeps to, where there are several",
     "c27f", .use_case = project_choose_signers},
    {0},
};

static const Field fields[] = {
    {"KEY", AT(key), "a public SSH key: its .pub file, or the line in it", NULL},
    {"PERSON", AT(person), NULL, NULL},
    {"FILE", AT(file), "a line for each key: an email address, and then the key", NULL},
    {"LIST", AT(item), "its id, as “fagan signers” shows it", NULL},
    {"--keeper", AT(keeper), "may add signers, and remove those listed after them", NULL},
    {"--afresh", AT(afresh), "begin another list, when every keeper's key is lost", NULL},
    {0},
};
// clang-format on

const CommandGroup signing_commands = {"Signing", commands, fields};
