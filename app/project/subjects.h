/* Private to this folder. */
#pragma once

#include "project/explaining.h"
#include "project/scope.h"

/* Of the request's revision, or of the text that its inspection froze; with its scope or else the
 * inspection's, which must not be empty. */
Selection *selection_of_request(Project *project, const Request *request, GError **error);

/* The same, but at the commit whose tests matter to the inspection now, or at the request's
 * revision. */
Selection *selection_to_test(Project *project, const Request *request, GError **error);

Subject *subject_new(Selection *selection, const Source *source, int line, GError **error);

/* explaining.c: what `fagan-whitebox` writes. The job is "" if there is none. */
char *subject_run_helper(const Subject *subject, int line, Asking asking, const char *job,
                         GCancellable *cancellable, GError **error);
