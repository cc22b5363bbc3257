/* What making a plan shares with changing one. Private to this folder. */
#pragma once

#include "project/planning.h"
#include "project/scope.h"

/* planning.c */

gboolean plan_requested(Project *project, const Request *request, gboolean practice,
                        Outcome *outcome, GError **error);

/* A plan's data with the team's present policy, but as yet no roles, checklists or text. */
json_t *plan_data_new(const Change *change, const char *title, const char *kind, gboolean practice,
                      GError **error);

/* Completes the data of a plan or a baseline with the text and its deferred defects, and applies
 * it. */
gboolean change_set_text(Change *change, ActKind kind, json_t *data, Selection *selection,
                         const GArray *extents, Outcome *outcome, GError **error);

/* Both add to an entry's "roles". With an inspection, a role's name stands for its holder. */
gboolean roles_add(json_t *roles, const Inspection *inspection, Role role, const char *typed,
                   gboolean optional, GError **error);
gboolean roles_add_requested(json_t *roles, const Inspection *inspection, const Request *request,
                             GError **error);

/* documents.c: attaches the request's files. */
gboolean change_attach_files(Change *change, GError **error);
