/* What someone asks of a use case, as they typed or chose it. The command and the window both fill
 * one of these, so reading and checking it happens once, behind them. */
#pragma once

#include "project/progress.h"
#include "report/screen.h"

/* NULL is "not given". Lists end in NULL. */
typedef struct {
    /* Texts. `inspection` stays first and `verdict` last: request.c goes through them in order. */
    const char *inspection; /* an id, or the start of one */
    const char *actor;      /* a person, or a role of the inspection; by default git's user */
    const char *override;
    const char *directory; /* what paths are tried relative to, before the repository's top */
    const char *revision;
    const char *format;
    const char *output;
    const char *title;
    const char *kind; /* of inspection, or of note */
    const char *author;
    const char *moderator;
    const char *reader;
    const char *scribe;
    const char *verifier;
    const char *at;
    const char *minutes;
    const char *venue;
    const char *booking;
    const char *note;
    const char *place; /* "-" is no place */
    const char *severity;
    const char *text;
    const char *question;
    const char *answer;
    const char *label;
    const char *defect_class;
    const char *defect_type;
    const char *defect_origin;
    const char *reason;
    const char *ticket;
    const char *order;
    const char *budget;
    const char *since;
    const char *waiver;
    const char *person;
    const char *criterion;
    const char *name; /* of a document, a checklist or a setting */
    const char *value;
    const char *day;
    const char *until;
    const char *paper;
    const char *url;
    const char *key;
    const char *file; /* on disk */
    const char *hash;
    const char *item;  /* a note, a defect, a document or an entry */
    const char *build; /* shell commands */
    const char *test;
    const char *jobs;
    const char *seconds;
    const char *megabytes;
    const char *verdict;

    /* Lists, likewise from `scope` to `notes`. */
    const char *const *scope;
    const char *const *inspectors;
    const char *const *optional;
    const char *const *checklists;
    const char *const *absent;
    const char *const *leaving;
    const char *const *files; /* on disk */
    const char *const *words;
    const char *const *notes;

    gboolean overview;
    gboolean all;
    gboolean split;
    gboolean findings;
    gboolean keeper;
    gboolean afresh;
    gboolean repair;
    gboolean dry_run;
    gboolean undo; /* takes back what the same request did without it */

    Screen screen;            /* that text will be shown on */
    const Progress *progress; /* of a run of the tests; borrowed */
} Request;

/* A copy that owns all its texts and lists. */
Request *request_copy(const Request *request);
void request_free(Request *request);

/* Whether every text that may be recorded is UTF-8. */
gboolean request_check(const Request *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Request, request_free)
