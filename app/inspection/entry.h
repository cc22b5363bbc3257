/* One act in a journal. Its first line never changes, and its id is the SHA-256 of that line. The
 * line cites what people typed by hash, and those texts follow it, so that one can be redacted
 * while every id and signature still holds. docs/records.md has the format. */
#pragma once

#include <glib.h>
#include <jansson.h>

#define ENTRY_FORMAT 1
#define ENTRY_MAX_BYTES 8000000

/* What a text reads as where it is absent. */
#define REMOVED_TEXT "[removed]"

enum { HASH_LENGTH = 64 };

/* What stands behind the name in an entry. */
typedef enum {
    PROOF_CLAIMED,  /* nothing, and nothing was asked for */
    PROOF_SIGNED,   /* the actor's key */
    PROOF_RELAYED,  /* the key of whoever entered it for them */
    PROOF_UNSIGNED, /* nothing, though the project asks for a signature */
    PROOF_WRONG_KEY,
} Proof;

/* What an entry says. All is borrowed: from the entry, or from whoever is making one. */
typedef struct {
    const char *kind;
    const char *inspection; /* the id of the plan entry; NULL when making a plan */
    const char *actor;
    const char *entered_by; /* who typed it, if that was someone else */
    const char *time;       /* as claimed; it orders nothing */
    const char *override;   /* the reason for passing a gate, if one was in the way */
    const char *key;        /* the fingerprint of the key that signs for it, or NULL */
    json_t *parents;        /* an array of ids */
    json_t *data;
    Proof proof; /* not stored: it follows from the key and the project's signers */
} Statement;

typedef struct {
    char hash[HASH_LENGTH + 1];
    const char *text; /* NULL if it is absent */
} CitedText;

/* A frozen file or a document. */
typedef struct {
    const char *hash;
    json_t *lines; /* how many the entry says that it has, or NULL */
} CitedFile;

typedef struct {
    char *id;
    GBytes *bytes; /* the first line, the texts and the signature */
    int format;
    Statement says;
    GArray *texts;   /* CitedText */
    GArray *files;   /* CitedFile */
    char *signature; /* or NULL: a later entry's may sign for this one */
    json_t *root;
} Entry;

Entry *entry_new(const Statement *statement, GError **error);
Entry *entry_parse(GBytes *bytes, GError **error);
Entry *entry_ref(Entry *entry);
void entry_unref(Entry *entry);

/* What the id and the signature cover. */
GBytes *entry_first_line(const Entry *entry);

/* The same entry with that signature, or none. It has each text that it or `other` has, but for
 * those whose hashes are in the set `redacted`. The last two may be NULL. */
Entry *entry_revise(const Entry *entry, const char *signature, const Entry *other,
                    GHashTable *redacted, GError **error);

/* An array that owns a reference to each entry. */
GPtrArray *entry_array_new(void);

/* A text from the entry's data, or NULL. */
const char *entry_text(const Entry *entry, const char *key);

/* Whether it has that text or file. */
gboolean entry_cites(const Entry *entry, const char *hash);

/* Whether the project's signers bar it. */
gboolean entry_lacks_proof(const Entry *entry);

/* Whether `text` is an ISO 8601 time with an offset. */
gboolean is_time(const char *text);

/* Whether it is so many hexadecimal digits, in lower case. */
gboolean is_hex(const char *text, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, entry_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
