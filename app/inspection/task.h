/* What an inspection is waiting for, and from whom. This guides; it never refuses. */
#pragma once

#include "inspection/inspection.h"

typedef enum {
    TASK_NONE,
    TASK_ADVANCE,
    TASK_ADMIT,
    TASK_PREPARE,
    TASK_START_MEETING,
    TASK_LOG,
    TASK_END_MEETING,
    TASK_VERDICT,
    TASK_FIX,
    TASK_VERIFY,
    TASK_ANSWER,
    N_TASKS,
} Task;

/* The task that comes next, whoever has it. */
Task task_next(const Inspection *inspection);

/* Whether that task is this participant's. NULL, an outsider, has none. */
gboolean task_is_for(const Inspection *inspection, const Participant *participant);

/* The first participant who has it, or NULL. */
const Participant *task_holder(const Inspection *inspection);

/* "Waiting for Ada to give the verdict." The `viewer`, if any, is "you". */
char *task_describe(const Inspection *inspection, const Participant *viewer);

/* What advancing would do now: "start preparation", "close the inspection". */
const char *task_advance_words(const Inspection *inspection);

/* The next task: "give the verdict". NULL if there is none. */
const char *task_words(const Inspection *inspection);
