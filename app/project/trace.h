/* Compares a file with what it became, function by function. Private to this folder. */
#pragma once

#include "project/internal.h"

/* Takes the two sources, of which `later` is NULL if the file is gone, and pairs their functions.
 * Heirs in other files may be settled before the trace is finished. */
RecordFile *trace_begin(Source *earlier, Source *later);
void trace_finish(RecordFile *file);

/* A frozen file, traced to the reworked text if there is one. */
RecordFile *trace_material(Project *project, const Material *material, GError **error);
