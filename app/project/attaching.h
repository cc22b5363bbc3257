/* Private to this folder. */
#pragma once

#include "inspection/results.h"
#include "project/project.h"

/* Attaches this desktop's results about the scope of the request's inspection: those that go
 * together with `like`, or with NULL all. */
gboolean attach_results(Project *project, const Request *request, const Result *like,
                        Outcome *outcome, GError **error);
