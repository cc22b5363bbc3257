/* The team's own files: its checklists and its settings. */
#pragma once

#include "project/project.h"

/* The shipped checklists and the team's, as Checklist. One that cannot be read is left out, and
 * explained in `problems`. */
GPtrArray *project_checklists(Project *project, GPtrArray *problems);
