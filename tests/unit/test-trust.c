/* Who may sign. The signatures themselves are checked as entries arrive, and so not here. */
#include "fixture.h"

#include "inspection/keys.h"
#include "inspection/trust.h"
#include "inspection/waivers.h"

#include <string.h>

/* The letter is part of the key's bytes. */
#define KEY(letter)                                                                                \
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI" letter "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"

/* An entry of the project's journal, after the one at `parent`, or none. Takes `data`. */
static Entry *add(GPtrArray *journal, int parent, const char *actor, const char *key,
                  const char *kind, json_t *data)
{
    g_autoptr(json_t) taken = data;
    g_autoptr(json_t) parents =
        parent < 0 ? json_array() : json_pack("[s]", ((Entry *)journal->pdata[parent])->id);
    g_autofree char *fingerprint = key_fingerprint(key);

    if (!g_str_equal(kind, ENTRY_START_SIGNING))
        json_object_set_new(data, "start", json_string(((Entry *)journal->pdata[0])->id));
    Entry *entry = entry_new(&(Statement){.kind = kind,
                                          .inspection = PROJECT_JOURNAL,
                                          .actor = actor,
                                          .time = TIME,
                                          .key = fingerprint,
                                          .parents = parents,
                                          .data = data},
                             NULL);
    g_ptr_array_add(journal, entry);
    return entry;
}

static json_t *signer(const char *person, const char *key, gboolean keeper)
{
    return json_pack("{ss ss sb}", "person", person, "key", key, "keeper", keeper);
}

/* The moderator starts, and makes the reader a keeper and the scribe a plain signer. */
static GPtrArray *team(void)
{
    GPtrArray *journal = entry_array_new();

    add(journal, -1, MODERATOR, KEY("A"), ENTRY_START_SIGNING, json_pack("{ss}", "key", KEY("A")));
    add(journal, 0, MODERATOR, KEY("A"), ENTRY_ADD_SIGNER, signer(READER, KEY("B"), TRUE));
    add(journal, 1, MODERATOR, KEY("A"), ENTRY_ADD_SIGNER, signer(SCRIBE, KEY("C"), FALSE));
    return journal;
}

static guint keys_of(const GPtrArray *journal, const char *chosen, const char *person)
{
    g_autoptr(Trust) trust = trust_fold(journal, chosen);
    g_autoptr(GPtrArray) keys = trust_keys_of(trust, person);

    return keys->len;
}

static json_t *removal_of(const GPtrArray *journal, int added)
{
    return json_pack("{ss}", "signer", ((Entry *)journal->pdata[added])->id);
}

static void test_only_a_keeper_adds(void)
{
    g_autoptr(GPtrArray) journal = team();

    add(journal, 2, SCRIBE, KEY("C"), ENTRY_ADD_SIGNER, signer(OUTSIDER, KEY("D"), FALSE));
    add(journal, 2, READER, KEY("D"), ENTRY_ADD_SIGNER, signer(OUTSIDER, KEY("D"), FALSE));
    add(journal, 2, READER, NULL, ENTRY_ADD_SIGNER, signer(OUTSIDER, KEY("D"), FALSE));
    g_assert_cmpuint(keys_of(journal, NULL, OUTSIDER), ==, 0);
    add(journal, 2, READER, KEY("B"), ENTRY_ADD_SIGNER, signer(OUTSIDER, KEY("D"), FALSE));
    g_assert_cmpuint(keys_of(journal, NULL, OUTSIDER), ==, 1);
}

static void test_a_removed_keeper_cannot_backdate(void)
{
    g_autoptr(GPtrArray) journal = team();

    add(journal, 2, READER, KEY("B"), ENTRY_ADD_SIGNER, signer(AUTHOR, KEY("D"), FALSE));
    add(journal, 3, MODERATOR, KEY("A"), ENTRY_REMOVE_SIGNER, removal_of(journal, 1));
    add(journal, 1, READER, KEY("B"), ENTRY_ADD_SIGNER, signer(READER, KEY("E"), TRUE));
    add(journal, 1, READER, KEY("B"), ENTRY_REMOVE_SIGNER, removal_of(journal, 0));
    g_assert_cmpuint(keys_of(journal, NULL, READER), ==, 0);
    g_assert_cmpuint(keys_of(journal, NULL, MODERATOR), ==, 1);
    g_assert_cmpuint(keys_of(journal, NULL, AUTHOR), ==, 1);
}

static void test_another_start_changes_nothing(void)
{
    g_autoptr(GPtrArray) journal = team();
    const char *ours = ((Entry *)journal->pdata[0])->id;

    add(journal, -1, OUTSIDER, KEY("D"), ENTRY_START_SIGNING, json_pack("{ss}", "key", KEY("D")));
    g_assert_cmpuint(keys_of(journal, ours, OUTSIDER), ==, 0);
    g_assert_cmpuint(keys_of(journal, ours, READER), ==, 1);
    g_assert_cmpuint(keys_of(journal, NULL, OUTSIDER) + keys_of(journal, NULL, READER), ==, 0);
}

static Proof proof_of(const GPtrArray *journal, const char *actor, const char *typist,
                      const char *key)
{
    g_autoptr(Trust) trust = trust_fold(journal, NULL);
    g_autoptr(GPtrArray) entries = entry_array_new();
    g_autoptr(json_t) parents = json_array();
    g_autoptr(json_t) data = json_object();
    g_autofree char *fingerprint = key_fingerprint(key);

    g_ptr_array_add(entries, entry_new(&(Statement){.kind = "submit",
                                                    .actor = actor,
                                                    .entered_by = typist,
                                                    .time = TIME,
                                                    .key = fingerprint,
                                                    .parents = parents,
                                                    .data = data},
                                       NULL));
    trust_mark(trust, "any", entries);
    return ((Entry *)entries->pdata[0])->says.proof;
}

static void test_proofs(void)
{
    g_autoptr(GPtrArray) none = entry_array_new();
    g_autoptr(GPtrArray) journal = team();

    g_assert_cmpint(proof_of(none, READER, NULL, KEY("B")), ==, PROOF_CLAIMED);
    g_assert_cmpint(proof_of(journal, "READER@example.org", NULL, KEY("B")), ==, PROOF_SIGNED);
    g_assert_cmpint(proof_of(journal, READER, SCRIBE, KEY("C")), ==, PROOF_RELAYED);
    g_assert_cmpint(proof_of(journal, READER, NULL, KEY("C")), ==, PROOF_WRONG_KEY);
    g_assert_cmpint(proof_of(journal, READER, NULL, NULL), ==, PROOF_UNSIGNED);
    add(journal, 2, READER, KEY("B"), ENTRY_REMOVE_SIGNER, removal_of(journal, 1));
    g_assert_cmpint(proof_of(journal, READER, NULL, KEY("B")), ==, PROOF_WRONG_KEY);
}

/* So that accepting it later cannot change what a close has sealed. */
static void test_nothing_follows_an_unsigned_entry(void)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_PREPARATION);
    Entry *forged = foreign_entry(start, MODERATOR, "cancel", json_of("{'reason':'x'}"));

    forged->says.proof = PROOF_UNSIGNED;
    g_autoptr(Inspection) inspection = fold_with(start, forged);
    g_assert_cmpint(inspection->phase, ==, PHASE_PREPARATION);
    g_assert_cmpint(((Aside *)inspection->asides->pdata[0])->kind, ==, ASIDE_UNSIGNED);
    g_assert_true(json_equal(inspection->heads, start->heads));
}

static void test_allowed_signers(void)
{
    static const char *const refused[] = {KEY("A"), "a@example.org", "*@example.org " KEY("A"),
                                          "a@example.org cert-authority " KEY("A"),
                                          "a@example.org ssh-rsa AAAAC3NzaC1lZDI1NTE5AAAA"};
    const char *text = "\xEF\xBB\xBF# The team\r\n\r\na@example.org,b@example.org\t" KEY(
        "A") " a@desk\r\n"
             "  c@example.org namespaces=\"git\" " KEY("B");
    g_autoptr(GPtrArray) signers = allowed_signers_read(text, strlen(text), NULL);

    g_assert_cmpuint(signers->len, ==, 3);
    g_assert_cmpstr(((AllowedSigner *)signers->pdata[1])->email, ==, "b@example.org");
    g_assert_cmpstr(((AllowedSigner *)signers->pdata[2])->key, ==, KEY("B"));
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(allowed_signers_read(refused[i], strlen(refused[i]), &error));
        g_assert_true(g_str_has_prefix(error->message, "Line 1: "));
    }
}

/* Whether an entry with that proof counts, in a meeting. */
static gboolean counts(Proof proof, const char *typist, const char *actor, ActKind kind)
{
    g_autoptr(Inspection) start = inspection_at(KIND_FORMAL, PHASE_MEETING);
    Entry *entry = foreign_entry(start, actor, act_name(kind),
                                 json_of("{'id':'n','kind':'defect','label':'D1','text':'x',"
                                         "'severity':'minor','question':1,'answer':'yes',"
                                         "'verdict':'accept'}"));

    entry->says.proof = proof;
    entry->says.entered_by = typist;
    g_autoptr(Inspection) inspection = fold_with(start, entry);
    return inspection->asides->len == 0;
}

static void test_who_signs_for_whom(void)
{
    static const ActKind from_paper[] = {ACT_NOTE, ACT_ANSWER, ACT_SUBMIT};

    for (guint i = 0; i < G_N_ELEMENTS(from_paper); i++) {
        g_assert_true(counts(PROOF_RELAYED, SCRIBE, READER, from_paper[i]));
        g_assert_true(counts(PROOF_RELAYED, MODERATOR, READER, from_paper[i]));
        g_assert_false(counts(PROOF_RELAYED, AUTHOR, READER, from_paper[i]));
        g_assert_false(counts(PROOF_RELAYED, OUTSIDER, READER, from_paper[i]));
    }
    g_assert_true(counts(PROOF_RELAYED, MODERATOR, SCRIBE, ACT_LOG_DEFECT));
    g_assert_false(counts(PROOF_RELAYED, READER, SCRIBE, ACT_LOG_DEFECT));
    g_assert_true(counts(PROOF_SIGNED, NULL, MODERATOR, ACT_VERDICT));
    g_assert_false(counts(PROOF_RELAYED, SCRIBE, MODERATOR, ACT_VERDICT));
    g_assert_false(counts(PROOF_WRONG_KEY, NULL, MODERATOR, ACT_VERDICT));
    g_assert_false(counts(PROOF_UNSIGNED, NULL, MODERATOR, ACT_VERDICT));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trust/only-a-keeper-adds", test_only_a_keeper_adds);
    g_test_add_func("/trust/a-removed-keeper-cannot-backdate",
                    test_a_removed_keeper_cannot_backdate);
    g_test_add_func("/trust/another-start-changes-nothing", test_another_start_changes_nothing);
    g_test_add_func("/trust/proofs", test_proofs);
    g_test_add_func("/trust/nothing-follows-an-unsigned-entry",
                    test_nothing_follows_an_unsigned_entry);
    g_test_add_func("/trust/allowed-signers", test_allowed_signers);
    g_test_add_func("/trust/who-signs-for-whom", test_who_signs_for_whom);
    return g_test_run();
}
