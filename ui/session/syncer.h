/* Syncs by itself, on a thread of its own, so that a remote which hangs holds nothing else up: soon
 * after each change, every few seconds in a meeting, and else every minute.
 *
 * Signals:
 *   changed  its state is another
 *   needed   (Duty *) a sync has brought the user something to do */
#pragma once

#include "session/session.h"

#define FAGAN_TYPE_SYNCER (fagan_syncer_get_type())
G_DECLARE_FINAL_TYPE(FaganSyncer, fagan_syncer, FAGAN, SYNCER, GObject)

typedef struct {
    gboolean asked; /* a sync that the user asked for is under way */
    GError *error;  /* of the last one, or NULL */
    GDateTime *at;  /* when one last succeeded, or NULL */
} SyncState;

/* The session's own, which it frees. */
FaganSyncer *fagan_syncer_attach(FaganSession *session, const char *directory);
FaganSyncer *fagan_syncer_of(FaganSession *session);

const SyncState *fagan_syncer_state(FaganSyncer *self);

/* "Shared", "2 to share", "Offline"...; NULL if the records are not shared. */
char *fagan_syncer_headline(FaganSyncer *self);

/* A sentence or two more. */
char *fagan_syncer_details(FaganSyncer *self);

/* Now, in the place of any sync that is under way; with a `url`, with that remote from now on. Only
 * this may ask for a password. */
void fagan_syncer_sync(FaganSyncer *self, const char *url);

/* Gives up any sync that is under way. */
void fagan_syncer_interrupt(FaganSyncer *self);

/* For when the window has gone: keeps the program running for a few seconds, to send what is left.
 */
void fagan_syncer_finish(FaganSyncer *self, GApplication *application);
