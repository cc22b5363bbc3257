/* Going through all the records for a period. Private to this folder. */
#pragma once

#include "project/internal.h"
#include "report/period.h"

/* A day as it was typed, or that of a revision. In that case `*commit`, if given, gets it. */
char *read_day(Project *project, const char *typed, Commit **commit, GError **error);

/* With `follow_up`, it also has the outstanding defects, and how the code stands. */
Period *project_period(Project *project, const Request *request, gboolean follow_up,
                       const Progress *progress, GError **error);
