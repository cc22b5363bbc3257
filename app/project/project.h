/* A repository with its records, and the use cases: everything that a front end can ask for.
 * All calls block. A Project serves one thread at a time. */
#pragma once

#include "git/history.h"
#include "git/program.h"
#include "git/refs.h"
#include "inspection/checklist.h"
#include "inspection/record.h"
#include "inspection/settings.h"
#include "project/request.h"
#include "report/report.h"
#include "store/search.h"

typedef struct Project Project;

/* Writes nothing. The records are made by the first plan. */
Project *project_open(const char *directory, GError **error);
void project_free(Project *project);

/* How git and ssh-keygen may ask for a password from now on. At first, ASK_ON_THE_DESKTOP. */
void project_set_prompting(Project *project, Prompting prompting);

const char *project_name(const Project *project);

/* The top of the work tree, or a bare repository itself. */
const char *project_folder(const Project *project);

/* git's user, or NULL if there is none. */
const char *project_user(const Project *project);

/* The team's settings as they are now, which a new plan copies its policy from. */
Settings *project_settings(Project *project, GError **error);

/* The id of the commit that is checked out, or NULL if there is none. */
char *project_head(Project *project);

GPtrArray *project_refs(Project *project); /* Ref */

/* A number that changes when another program writes to the records. */
int project_version(Project *project);

/* Reading. Each array owns its items. */

GPtrArray *project_list(Project *project, GError **error); /* Summary */

GPtrArray *project_waivers(Project *project, GError **error); /* Entry */

/* The inspection as the actor may see it, with their drafts. */
Record *project_show(Project *project, const Request *request, GError **error);

/* At most `most` Hits for the request's `words`, among what the actor may see. Quotes keep several
 * words together. */
GPtrArray *project_search(Project *project, const Request *request, guint most, GError **error);

/* The frozen text at the request's place, or of the whole scope. */
Document *project_listing(Project *project, const Request *request, GError **error);

/* Changing. Each use case is one transaction: it does everything or nothing. */

typedef struct {
    char *created;      /* the id or label of what was made, or NULL */
    char *next;         /* what the inspection waits for now, or NULL */
    GPtrArray *remarks; /* sentences that the user should read */
    GString *written;   /* what it made, if the request names no file for it; or NULL */
    gboolean binary;    /* and that is no text */
    gboolean to_share;  /* it added entries that the next sync will send */
} Outcome;

typedef gboolean UseCase(Project *project, const Request *request, Outcome *outcome,
                         GError **error);

/* The way to call a use case. FAGAN_ERROR_GATE means that the same request would succeed with an
 * override. */
Outcome *project_perform(Project *project, UseCase *use_case, const Request *request,
                         GError **error);
void outcome_free(Outcome *outcome);

/* The other use cases are declared by stage, in the headers beside this one. */
UseCase project_advance, project_cancel;
UseCase project_waive_functions, project_revoke_waiver;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
