/* The small faults that can be put into a function. */
#pragma once

#include "whitebox/unit.h"

/* An object of "mutants" and of the "edits" that put all of them in, each behind a switch. Those
 * count from FAGAN_FIRST. A mutant has "start", "end", "operator" and "replacement". */
json_t *mutants_find(const Unit *unit, CXCursor function);
