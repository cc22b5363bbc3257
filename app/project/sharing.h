/* Working as a team: sharing the records through a git repository, settling what does not fit
 * together, redacting, signing, and looking after the file. */
#pragma once

#include "inspection/trust.h"
#include "project/progress.h"
#include "project/project.h"
#include "store/sharing.h"

typedef struct {
    int received; /* entries */
    int sent;
    GPtrArray *warnings; /* sentences on what was not simply applied */
    GPtrArray *needs;    /* Duty: what the actor has to do now, and had not before */
} Synced;

/* Takes what the remote has, and sends what it lacks. The request's `url` is needed the first time,
 * and is kept. Fails as FAGAN_ERROR_OFFLINE if the remote cannot be reached. */
Synced *project_sync(Project *project, const Request *request, const Progress *progress,
                     GError **error);
void synced_free(Synced *synced);

/* "Received 3 entries, and sent 1." */
char *synced_describe(const Synced *synced);

/* What a first sync with the request's `url` would send, and where. It sends and fetches nothing.
 * "" if that is the remote already. */
char *project_sync_notice(Project *project, const Request *request, GError **error);

typedef struct {
    char *url;          /* without its password; NULL if the records are not shared */
    int unshared;       /* how many entries are yet to be sent */
    gboolean pending;   /* they, or anything else */
    GPtrArray *rejects; /* Reject */
} Sharing;

Sharing *project_sharing(Project *project, GError **error);
void sharing_free(Sharing *sharing);

UseCase project_forget_remote;

/* Both take the entries in `words`, or with `all` each that waits. */
UseCase project_apply_asides, project_dismiss_asides;

/* Removes the request's `item`, or each text that holds its `text`. */
UseCase project_redact;

/* A copy for the caller to free. */
Trust *project_signers(Project *project, GError **error);

/* A `key` is a public key's line, or the path of its file. */
UseCase project_start_signing, project_add_signer, project_import_signers, project_remove_signer;

/* Lets the entries of the request's inspection that lack a signature stand, as claims. */
UseCase project_accept_unsigned;

/* Has this desktop keep to the list of signers that began with the entry `item`. */
UseCase project_choose_signers;

/* Checks the file, every hash and signature, and the tables. With `repair`, first writes the tables
 * anew; with `hash`, also that an inspection closed with it. Each fault is a line of the error. */
UseCase project_check_records;

UseCase project_back_up, project_restore; /* to the `output`, and from the `file` */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Synced, synced_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sharing, sharing_free)
