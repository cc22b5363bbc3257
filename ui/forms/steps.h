/* The forms for the steps of the open inspection as a whole. */
#pragma once

#include "forms/form.h"

typedef void Step(gpointer parent, FaganSession *session);

/* Advancing asks only if it closes the inspection, or is refused. */
Step ask_advance, ask_submit, ask_start_meeting, ask_end_meeting, ask_verdict;
Step ask_cancel, ask_addendum, ask_export;
