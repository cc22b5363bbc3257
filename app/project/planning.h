/* Planning an inspection, and changing its plan. docs/planning.md says what each use case reads. */
#pragma once

#include "project/project.h"

/* Who might take part in inspecting the request's scope, as Contributor; likeliest author first. */
GPtrArray *project_people(Project *project, const Request *request, GError **error);

/* What a plan of the request's `scope`, `revision` and `since` would hold. */
typedef struct {
    int lines;
    int carried;      /* deferred defects that come back with this code */
    GPtrArray *parts; /* char *: a line about each inspection that `split` would make of it */
} Forecast;

Forecast *project_forecast(Project *project, const Request *request, GError **error);
void forecast_free(Forecast *forecast);

/* The bytes of the attached document `name`. */
GBytes *project_document(Project *project, const Request *request, GError **error);

/* Besides the team and the scope, a plan reads `since` (only functions that differ from that
 * revision's), `files` (to attach) and `split`. If it is split, `created` has an id a line. */
UseCase project_plan, project_practise;

/* Gives the verdict reinspect and closes the inspection, if that is still to do, and plans a linked
 * one of what the rework changed. Reads `revision`, `title`, `scope` and `all` (the whole scope
 * again), all optional. */
UseCase project_reinspect;

UseCase project_baseline;      /* revision and scope, both optional */
UseCase project_attach;        /* files */
UseCase project_detach;        /* name; `undo` attaches it again */
UseCase project_save_document; /* name, output */
UseCase project_tick;          /* criterion and answer; or `all`; or `words`, as "NUMBER=ANSWER" */
UseCase
    project_assign; /* moderator, author, reader, scribe, verifier, inspectors, optional, leaving */
UseCase project_excuse; /* person, reason; `undo` if they are back */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forecast, forecast_free)
