/* The forms of rework and follow-up. The caller presents or attempts each one that is returned. */
#pragma once

#include "forms/steps.h"

/* Withdraws, fixes, verifies, reopens, defers or waives. */
FaganForm *defect_form_new(gpointer parent, FaganSession *session, const Defect *defect,
                           ActKind kind);

Step ask_second_round, ask_escape;
