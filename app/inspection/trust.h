/* Who may sign, as the project's own journal has it, and what that makes of each entry's name.
 *
 * An entry that names a key is stored only once that key's signature is checked. So all that is
 * left to ask is whose key it is, and the answer follows from the entries alone. */
#pragma once

#include "inspection/graph.h"

#define ENTRY_START_SIGNING "start-signing"
#define ENTRY_ADD_SIGNER "add-signer"
#define ENTRY_REMOVE_SIGNER "remove-signer"
#define ENTRY_ACCEPT_UNSIGNED "accept-unsigned"

/* One key of one person. It borrows from the trust's entries. */
typedef struct {
    const char *person;
    const char *key;
    char *fingerprint;
    gboolean keeper; /* may add signers, and remove those who come after them */
    const Entry *added;
    const Entry *removed; /* or NULL */
} Signer;

typedef struct {
    GPtrArray *entries; /* the project's journal, in order, and marked */
    GPtrArray *starts;  /* Entry: each that began a list of signers. With none, nothing is signed */
    const Entry *start; /* the one that counts; NULL if there are several, and none is chosen */
    GPtrArray *signers; /* Signer, the most senior first */
    GPtrArray *acceptances; /* Entry: each that lets earlier entries stand as claims */
} Trust;

/* `chosen` is the id of the start that this desktop keeps to, or NULL. */
Trust *trust_fold(const GPtrArray *journal, const char *chosen);
void trust_free(Trust *trust);

/* Whether the entry is about signers. */
gboolean entry_bears_on_trust(const Entry *entry);

/* Sets the proof of each entry of one journal. Practice is never signed. */
void trust_mark(const Trust *trust, const char *journal, const GPtrArray *entries);

/* The person's keys that are not removed, in an array that borrows them. */
GPtrArray *trust_keys_of(const Trust *trust, const char *person);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trust, trust_free)
