/* One transaction on one inspection, and the means to turn a request into an entry's data.
 * Private to this folder. A Change that is freed before it is committed leaves no trace. */
#pragma once

#include "git/signing.h"
#include "project/internal.h"

typedef struct {
    Project *project;
    const Request *request;
    Inspection *inspection;
    char *actor;
    const Participant *participant; /* the actor */
    guint stored;                   /* how many entries the journal had */
    guint revisions;
    guint departures;
    GHashTable *materials; /* hash -> GBytes, to be stored */

    OwnKey key; /* to sign with, once an entry needs it */
    char *fingerprint;
    Proof proof;
} Change;

/* Locks the records, and folds the request's inspection. */
Change *change_open(Project *project, const Request *request, GError **error);

/* The same, and checks that the actor may do `kind`. */
Change *change_begin(Project *project, const Request *request, ActKind kind, GError **error);

/* For a plan. The records are opened, or made, only when it is committed. */
Change *change_begin_new(Project *project, const Request *request, GError **error);

/* What an entry of this change would say. It borrows `data` and `time`. */
Statement change_statement(const Change *change, ActKind kind, json_t *data, const char *time);

/* Judges and applies one act. Takes `data`. */
gboolean change_append(Change *change, ActKind kind, json_t *data, GError **error);

/* Keeps a text with the record, and returns its hash, which the change owns. */
const char *change_freeze(Change *change, GBytes *bytes);

gboolean change_commit(Change *change, Outcome *outcome, GError **error);
void change_free(Change *change);

/* All of the above, for an act whose data needs nothing but the request. Takes `data`. */
gboolean change_simply(Project *project, const Request *request, ActKind kind, json_t *data,
                       Outcome *outcome, GError **error);

/* signing.c */

/* If the project asks for signatures, finds a key of whoever is at the keyboard. */
gboolean change_find_key(Change *change, GError **error);

/* Has the change signed with that key, "TYPE BASE64"; or with NULL, with the user's first. */
gboolean change_use_key(Change *change, const char *key, GError **error);

/* The entry with its signature, if the change has a key. That covers those before it too. */
Entry *change_sign(const Change *change, Entry *entry, GError **error);

/* Adds to the project's own journal, in a transaction that the caller has begun. Takes `data`. */
Entry *change_add_to_project(Change *change, const char *kind, json_t *data, GError **error);

/* booking.c: books the meeting of a new plan, if the request has a time. */
gboolean change_book_if_asked(Change *change, Outcome *outcome, GError **error);

/* A person or, by its name, the holder of a role, as a JSON string. */
json_t *change_person(const Change *change, const char *typed, GError **error);

char *time_now(void);

/* Each sets a key from what was typed, removes it for "" or "-", and leaves it for NULL. What makes
 * no sense is passed on as it is, for the rules to refuse. Each returns `data`. */
json_t *data_set_number(json_t *data, const char *key, const char *typed);
json_t *data_set_term(json_t *data, const char *key, const Terms *terms, const char *typed);

void data_set_place(json_t *data, Place place);

/* The finding as data, with whatever the request says put over it. */
json_t *change_finding(const Change *change, const Finding *finding, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)
