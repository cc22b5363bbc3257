/* Private to this folder. */
#pragma once

#include "project/explaining.h"
#include "project/scope.h"

/* Of the request's revision, or of the text that its inspection froze, which it then sets. */
Selection *selection_for(Project *project, const Request *request, Inspection **inspection,
                         GError **error);

Subject *subject_new(Selection *selection, const Source *source, int line, GError **error);
