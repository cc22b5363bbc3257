/* The questions that are about a run of the user's tests. */
#pragma once

#include "whitebox/question.h"
#include "whitebox/unit.h"

/* A list with an answer for each of the job's functions. */
json_t *answer_testing(Unit *unit, Asking asking, const json_t *job);
