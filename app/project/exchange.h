/* What the parts of a sync share. Private to this folder.
 *
 * Nothing in the remote is trusted. What is not in order is left there, and listed as a reject. */
#pragma once

#include "git/folders.h"
#include "git/log.h"
#include "git/mirror.h"
#include "project/internal.h"
#include "project/layout.h"
#include "project/sharing.h"

typedef struct {
    Project *project;
    Store *store;
    Mirror *mirror;
    const Progress *progress;
    Synced *synced;
    ObjectId top;      /* of the remote, as it was fetched */
    GHashTable *lines; /* a material's hash -> how many lines it has */
} Exchange;

/* What the remote has for one journal that this desktop may lack. */
typedef struct {
    char *journal;
    ObjectId before; /* its folder, as it was last taken in */
    ObjectId folder;
    gboolean again; /* some of it was rejected, so all is looked at */

    /* Filled in by delivery_unpack(). */
    GPtrArray *entries;   /* Entry: sound, and in their right place */
    GHashTable *proven;   /* those of them that their key has signed for */
    GHashTable *receipts; /* a name -> GBytes */
    GHashTable *rejects;  /* a file's name -> why */
    GPtrArray *lost;      /* the names of files that went, or changed */
    GError *error;
} Delivery;

/* remote.c: the request's URL, or else the one that is kept. */
char *project_choose_url(Project *project, const Request *request, GError **error);

/* sync.c */
void synced_warn(Synced *synced, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* arrivals.c: compares the remote with the folder that it was, which may be zeros. Deals with all
 * but the journals, and returns a Delivery for each of those, the project's own first. */
GPtrArray *exchange_survey(Exchange *exchange, const ObjectId *before, GError **error);

/* unpacking.c. It uses no Store, so that threads can share the work. */
Delivery *delivery_new(const char *journal, ObjectId before, ObjectId folder);
void delivery_free(Delivery *delivery);
void delivery_unpack(Delivery *delivery, Repo *mirror);
void delivery_reject(Delivery *delivery, const char *name, const char *reason);

/* Whether the entry's own signature is good. */
gboolean entry_is_signed(const Entry *entry, GError **error);

/* intake.c: unpacks and admits each Delivery. A long intake is committed in parts. Until the last,
 * the records name no commit, so that a sync which is cut short compares everything next time. */
gboolean exchange_admit_all(Exchange *exchange, GPtrArray *deliveries, GError **error);

/* admission.c: takes in what is in order, within a transaction. */
gboolean exchange_admit(Exchange *exchange, Delivery *delivery, GError **error);

/* The file, if the remote has it and it matches the hash; NULL and no error if not. */
GBytes *exchange_read_material(Exchange *exchange, const char *hash, GError **error);

/* sending.c: puts each Queued item that the remote lacks, or has in another form. Returns how many,
 * and counts the entries among them. `mended` gets the paths at which something else was. */
int exchange_put_queue(Exchange *exchange, const GPtrArray *queue, GPtrArray *mended, int *entries);

/* marker.c */

/* The id of the project that the remote is for, having checked that it is this one. `known` is what
 * the desktop has of an earlier sync, or NULL. */
char *exchange_identify(Exchange *exchange, const Remote *known, const char *url, GError **error);

/* Puts the files that say so, if the remote lacks them. Returns how many. */
int exchange_put_marker(Exchange *exchange, const char *project);
