/* The forms of rework and follow-up. The caller presents or attempts each one that is returned. */
#pragma once

#include "forms/steps.h"

/* Withdraws, fixes, verifies, reopens, defers or waives. */
FaganForm *defect_form_new(gpointer parent, FaganSession *session, const Defect *defect,
                           ActKind kind);

/* The id of the round that follows the open inspection, or NULL. */
const char *second_round_of(FaganSession *session);

/* Plans a second round unless there is one, and opens it. */
Step ask_second_round;

Step ask_fix_mentioned, ask_escape;
