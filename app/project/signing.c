/* Signing what a change adds. */
#include "project/change.h"

#include "inspection/keys.h"
#include "inspection/waivers.h"

/* The first of the user's keys that is `wanted`, a set of keys; with none, their very first. */
static gboolean take_key(Change *change, GHashTable *wanted)
{
    for (int in_agent = FALSE; in_agent <= TRUE; in_agent++) {
        g_autoptr(GPtrArray) keys =
            in_agent ? signing_keys_in_agent() : signing_keys_on_disk(change->project->repo);

        for (guint i = 0; i < keys->len; i++) {
            OwnKey *own = keys->pdata[i];
            if (wanted && !g_hash_table_contains(wanted, own->key))
                continue;
            change->key = (OwnKey){g_steal_pointer(&own->key), g_steal_pointer(&own->path)};
            change->fingerprint = key_fingerprint(change->key.key);
            return TRUE;
        }
    }
    return FALSE;
}

#define WHERE_KEYS_ARE "in ~/.ssh, in ssh-agent, or at git's user.signingkey"

gboolean change_use_key(Change *change, const char *key, GError **error)
{
    g_autoptr(GHashTable) wanted = key ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;

    if (wanted)
        g_hash_table_add(wanted, (char *)key);
    change->proof = PROOF_SIGNED;
    return take_key(change, wanted) ||
           refuse(error, FAGAN_ERROR_NOT_FOUND, "%s " WHERE_KEYS_ARE ". %s",
                  key ? "That key's private half is not" : "There is no SSH key",
                  key ? "Put it in one of those places." : "“ssh-keygen -t ed25519” makes one.");
}

gboolean change_find_key(Change *change, GError **error)
{
    const Trust *trust = change->fingerprint ? NULL : project_trust(change->project, error);

    if (!trust || trust->starts->len == 0)
        return trust || change->fingerprint;
    if (!trust->start)
        return refuse(error, FAGAN_ERROR_ROLE,
                      "This project has %u lists of signers, and nothing counts until you choose "
                      "one. “fagan signers” shows them.",
                      trust->starts->len);
    const char *typist = change_statement(change, ACT_PLAN, NULL, NULL).entered_by;
    const char *person = typist ? typist : change->actor;
    g_autoptr(GPtrArray) listed = trust_keys_of(trust, person);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < listed->len; i++)
        g_hash_table_add(wanted, (char *)((const Signer *)listed->pdata[i])->key);
    if (listed->len == 0)
        return refuse(error, FAGAN_ERROR_ROLE,
                      "This project's entries are signed, and it lists no key for %s. Send your "
                      "public SSH key to a keeper, whom “fagan signers” names, and then sync.",
                      person);
    change->proof = typist ? PROOF_RELAYED : PROOF_SIGNED;
    return take_key(change, wanted) ||
           refuse(error, FAGAN_ERROR_ROLE,
                  "This project's entries are signed, and the key that it lists for %s, %s, is "
                  "not " WHERE_KEYS_ARE ". Put it there, or have a keeper add this desktop's.",
                  person, ((const Signer *)listed->pdata[0])->fingerprint);
}

Entry *change_sign(const Change *change, Entry *entry, GError **error)
{
    if (!entry->says.key)
        return entry_ref(entry);
    g_autoptr(GBytes) line = entry_first_line(entry);
    g_autofree char *signature =
        signing_sign(&change->key, line, change->project->prompting, error);

    return signature ? entry_revise(entry, signature, NULL, NULL, error) : NULL;
}

Entry *change_add_to_project(Change *change, const char *kind, json_t *data, GError **error)
{
    g_autoptr(json_t) taken = data;
    g_autofree char *now = time_now();
    const Trust *trust =
        change_find_key(change, error) ? project_trust(change->project, error) : NULL;

    if (!trust)
        return NULL;
    g_autoptr(Graph) graph = graph_new(trust->entries);
    g_autoptr(json_t) parents = graph_next_parents(graph);
    Statement statement = change_statement(change, ACT_PLAN, taken, now);

    if (statement.key && statement.entered_by) {
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_ROLE,
                    "This is signed by whoever does it, so it cannot be done for someone else.");
        return NULL;
    }
    statement.kind = kind;
    statement.inspection = PROJECT_JOURNAL;
    statement.parents = parents;
    statement.override = NULL;
    g_autoptr(Entry) plain = entry_new(&statement, error);
    Entry *entry = plain ? change_sign(change, plain, error) : NULL;
    if (entry)
        project_add_entry(change->project, entry, TRUE);
    return entry;
}
