/* What one window knows of its project: the list of inspections, and the one that is open as its
 * actor sees it. It follows changes from this window and from other programs.
 *
 * Signals:
 *   opened   the repository was opened, or could not be
 *   listed   the list changed
 *   leaving  the open inspection or its actor is about to change: save what is half-typed
 *   shown    the open inspection changed, or there is none now
 *   sought   (name) show the note with that id, or the defect or escape with that label
 *   moved    HEAD, the settings, test results or what counts as inspected changed: a survey is out
 *            of date
 *   told     (text, can_undo) the user should read something */
#pragma once

#include "inspection/judge.h"
#include "project/sharing.h"
#include "session/worker.h"

#include <gtk/gtk.h>

#define FAGAN_TYPE_SESSION (fagan_session_get_type())
G_DECLARE_FINAL_TYPE(FaganSession, fagan_session, FAGAN, SESSION, GObject)

typedef struct {
    char *problem; /* why the repository or its records cannot be read, or NULL */
    char *name;    /* NULL if the repository cannot */
    char *folder;
    gboolean absent; /* there is no repository at all */
    char *user;
    char *basis; /* differs when HEAD or the settings do */
    Policy policy;
    GPtrArray *list;  /* Summary; NULL if there is a problem */
    Sharing *sharing; /* likewise */
    int standing;     /* how many inspections and waivers bear on the functions' status */
    gint64 results;   /* differs when this desktop's test results do */
    int version;
} Overview;

FaganSession *fagan_session_new(const char *directory);

/* Waits until every change is stored. Nothing more happens afterwards. */
void fagan_session_close(FaganSession *self);

/* Both are borrowed until the main loop next runs. There is no record while none is open. */
const Overview *fagan_session_overview(FaganSession *self);
const Record *fagan_session_record(FaganSession *self);

/* Opens an inspection, or with NULL none. With no actor, git's user acts. */
void fagan_session_show(FaganSession *self, const char *inspection, const char *actor);

/* The same, and then asks for one of its notes, defects or escapes to be shown. */
void fagan_session_show_finding(FaganSession *self, const char *inspection, const char *name);

/* Calls `refresh` with the widget and the record whenever it needs showing, and not while the
 * widget is out of sight. */
void fagan_session_watch(FaganSession *self, gpointer widget,
                         void (*refresh)(gpointer widget, const Record *record));

/* A request about the open inspection, from its actor. It borrows from the record. */
Request fagan_session_request(FaganSession *self);

/* Whether the actor may do that now. If not, and there is a `label`, it shows why. */
gboolean fagan_session_permits(FaganSession *self, ActKind kind, GtkLabel *label);

/* The reply's result is an Outcome. The record is read again after it. */
void fagan_session_perform(FaganSession *self, UseCase *use_case, const Request *request,
                           gpointer owner, void (*reply)(gpointer owner, const Job *job));

/* Runs a job in turn with the changes, and reads nothing again: for saving what is on show. */
void fagan_session_write(FaganSession *self, const Job *job);

/* Looks now for what another thread or program has changed. */
void fagan_session_look_again(FaganSession *self);

/* Whether the record on show may lack a change that was asked for. */
gboolean fagan_session_is_busy(FaganSession *self);

/* Runs a job that only reads, apart from the changes, so that it holds none of them up. */
void fagan_session_read(FaganSession *self, const Job *job);

/* The same, for one that may take seconds, apart from those too. */
void fagan_session_read_at_length(FaganSession *self, const Job *job);

/* Has half-typed work saved, ahead of whatever is asked for next. */
void fagan_session_settle(FaganSession *self);

void fagan_session_tell(FaganSession *self, const char *text);

/* Tells the user `text`, and offers to undo what it speaks of by this use case. */
void fagan_session_offer_undo(FaganSession *self, const char *text, UseCase *use_case,
                              const Request *request);
void fagan_session_undo(FaganSession *self);
