/* What a desktop knows of the remote, and what it has yet to send. Nothing here reads a draft. */
#pragma once

#include "store/store.h"

/* These numbers are stored. */
typedef enum { ITEM_ENTRY, ITEM_MATERIAL, ITEM_RECEIPT, ITEM_LANDMARK } ItemKind;

typedef struct {
    ItemKind kind;
    char *name;
    int turn;
} Queued;

typedef struct {
    char *url;
    char *project;
    char *tip; /* or NULL */
} Remote;

/* NULL if the records are not shared. */
Remote *store_remote(Store *store);
void remote_free(Remote *remote);

/* With NULL, forgets it. */
void store_set_remote(Store *store, const Remote *remote);

/* Does nothing unless the records are shared. */
void store_queue(Store *store, ItemKind kind, const char *name);
void store_unqueue(Store *store, ItemKind kind, const char *name);
void store_queue_everything(Store *store);

/* The whole queue, in an array that owns its items; and how to strike off all up to a turn. */
GPtrArray *store_queued(Store *store);
void store_strike_off(Store *store, int turn);
gboolean store_has_queued(Store *store);

/* What the remote is to hold for an item, and its `journal` if it has one. NULL if it is to hold
 * nothing, or the item is not here. */
GBytes *store_item(Store *store, ItemKind kind, const char *name, char **journal);

/* Whether a shared journal cites the material; and whether one has redacted it, and none cites it.
 */
gboolean store_wants_material(Store *store, const char *hash);
gboolean store_bans_material(Store *store, const char *hash);

/* The set of the ids of the entries that are not sent yet, and how many there are in all. */
GHashTable *store_unshared(Store *store, const char *inspection);
int store_count_unshared(Store *store);

typedef struct {
    int inspections;
    int entries;
    int files;
    gint64 bytes;
} Holdings;

/* All that may be sent. */
Holdings store_holdings(Store *store);

/* A receipt's text is "SEAL EMAIL\n". FALSE if this is none, or not the one of that name. */
gboolean store_add_receipt(Store *store, const char *inspection, const char *name, GBytes *text);

/* Writes and queues one for each inspection that may soon close, and has none from that person. */
void store_issue_receipts(Store *store, const char *email);
gboolean store_has_receipt(Store *store, const char *seal, const char *email);

typedef struct {
    char *path;
    char *reason;
} Reject;

/* `journal` may be NULL. */
void store_reject(Store *store, const char *path, const char *journal, const char *reason);

/* Forgets the one at that path, and those under it. */
void store_unreject(Store *store, const char *path);

/* Forgets those that belong to no journal, before all the remote is looked at again. */
void store_forget_strays(Store *store);

/* Arrays that own their items: Reject, by path; and the journals (char *) that have any. */
GPtrArray *store_rejects(Store *store);
GPtrArray *store_journals_with_rejects(Store *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remote, remote_free)
