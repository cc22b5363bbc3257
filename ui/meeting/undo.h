/* What the scribe did last, and the requests that take it back. The journal keeps both. */
#pragma once

#include "session/session.h"

typedef struct {
    char *words;     /* "accepting a note" */
    Record *before;  /* the record that it was done to */
    GStrv notes;     /* the ids of those that it touched */
    char *label;     /* of the defect that it made or touched, or NULL */
    char *label_now; /* which differs once that was withdrawn and logged again */
} Deed;

/* Copies what it is given. `notes` may be NULL. */
Deed *deed_new(const char *words, const Record *before, const char *const *notes,
               const char *label);
void deed_free(Deed *deed);

/* Calls `send` with each request that it takes, in order. They name no inspection and no actor. */
typedef void Send(gpointer data, UseCase *use_case, Request request);
void deed_take_back(const Deed *deed, const Inspection *now, Send *send, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Deed, deed_free)
