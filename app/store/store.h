/* One project's records: a SQLite file that only its owner can read. A Store serves one thread at
 * a time; any number of them, in any process, may share the file.
 *
 * Writes go between store_begin() and store_commit(), which reports the failure of any of them. */
#pragma once

#include "inspection/inspection.h"

typedef struct Store Store;

/* What tells which project a clone belongs to. */
typedef struct {
    const char *git_directory;
    gboolean (*has_commit)(gpointer repo, const char *commit);
    gpointer repo;
} Clone;

/* A row of the list of inspections. */
typedef struct {
    char *id;
    char *title;
    Kind kind;
    Phase phase;
    gboolean practice;
    Status confers;
    char *planned;
    int code_lines;
    int defects;
    int unsettled;
    char *waiting;
    char *follows; /* the round before it, or NULL */
    char *seal;    /* the entry that began its phase */
} Summary;

typedef struct {
    char *inspection;
    char *label;
} Deferral;

typedef struct {
    char *kind;
    json_t *data;
} Draft;

/* Finds the clone's records. If it has none, makes them or, without `create`, gives NULL and no
 * error. */
Store *store_open(const Clone *clone, gboolean create, GError **error);
void store_close(Store *store);

gboolean store_begin(Store *store, GError **error);
gboolean store_commit(Store *store, GError **error);

/* Commits, lets other writers have their turn, and begins again. */
gboolean store_pause(Store *store, GError **error);

/* Does nothing outside a transaction. */
void store_rollback(Store *store);

/* Makes one transaction of all that are begun until it is released, and is then committed or not.
 */
gboolean store_hold(Store *store, GError **error);
gboolean store_release(Store *store, gboolean commit, GError **error);

/* Reports a failure of what was asked since the last report. */
gboolean store_check(Store *store, GError **error);

/* The name of the records' file, without its folder and ending. */
char *store_id(Store *store);

/* A number that changes when another connection commits. */
int store_version(Store *store);

/* Remembers the clone and, if there are any, commits (char *) by which others will be known. */
void store_remember(Store *store, const char *git_directory, const GPtrArray *landmarks);

void store_add_entry(Store *store, const Entry *entry);

/* Keeps these texts and this signature, in the place of those that the entry had. */
void store_revise_entry(Store *store, const Entry *entry);
void store_add_material(Store *store, const char *hash, GBytes *bytes);

gboolean store_has_material(Store *store, const char *hash);

/* The inspection no longer has that document, which is deleted unless another has it. */
void store_redact_material(Store *store, const char *inspection, const char *hash);

/* Rewrites the inspection's rows in the tables that follow from its journal. */
void store_write_tables(Store *store, const Inspection *inspection);

/* For a journal whose plan is not applied. */
void store_drop_tables(Store *store, const char *inspection);

/* The ids (char *) of the journals that start with `prefix`, whether or not they make an
 * inspection; the project's own is not among them. With `holding`, only those with an entry that
 * has this hash or fingerprint in it. */
GPtrArray *store_journals(Store *store, const char *prefix, const char *holding, GError **error);

/* The start of the list of signers that this desktop keeps to, or NULL. */
char *store_trusted(Store *store);
void store_set_trusted(Store *store, const char *start);

/* A text that changes whenever that, or the project's journal, does. */
char *store_trust_stamp(Store *store);

/* The full id of the one inspection whose id starts with `prefix`. */
char *store_find_inspection(Store *store, const char *prefix, GError **error);

/* These two check the hash of what they read. */
GPtrArray *store_entries(Store *store, const char *inspection, GError **error);
GBytes *store_material(Store *store, const char *hash, GError **error);

/* An array that owns its Summaries, newest first. */
GPtrArray *store_list(Store *store, GError **error);

/* The id of the round that follows that inspection and is not cancelled, or NULL. */
char *store_next_round(Store *store, const char *inspection);

/* The defects that closed inspections left deferred, and that no inspection but `own` has taken on,
 * by inspection. Of practice, only those of `former`. An array that owns its Deferrals. */
GPtrArray *store_deferrals(Store *store, const char *former, const char *own, GError **error);

/* Adds a draft, or replaces the one with that id. */
void store_put_draft(Store *store, const char *inspection, const char *email, const char *id,
                     const char *kind, const json_t *data);

/* With no `id`, drops all of that person's. */
void store_drop_drafts(Store *store, const char *inspection, const char *email, const char *id);

gboolean store_has_drafts(Store *store, const char *inspection);

/* For a note that was submitted from another copy of these records. A draft with its id goes if it
 * has this text, or there is none to compare; else it becomes a note of its own. */
void store_retire_draft(Store *store, const char *inspection, const char *id, const char *text);

/* An array that owns its Drafts, oldest first. */
GPtrArray *store_drafts(Store *store, const char *inspection, const char *email, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)
