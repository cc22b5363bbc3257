/* What becomes of each defect. */
#pragma once

#include "project/project.h"

/* The Commits since the inspected one, newest first. */
GPtrArray *project_commits(Project *project, const Request *request, GError **error);

UseCase project_fix, project_verify, project_reopen, project_defer, project_waive;
UseCase project_withdraw_defect, project_addendum;
