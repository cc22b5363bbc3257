/* The method in plain words, for a team that has never used it. */
#pragma once

#include "inspection/inspection.h"

/* What each is, in a line. */
const char *guide_kind(Kind kind);
const char *guide_role(Kind kind, Role role);

/* The roles that the planner of that kind names, as BIT(Role). The author holds the rest. */
guint guide_roles_named(Kind kind);

/* "340 code lines: about 2 h 43 min of preparation each, and 2 meetings" */
char *guide_forecast(const Policy *policy, Kind kind, int lines);

/* What the present phase is for. */
const char *guide_phase(const Inspection *inspection);

/* What the participant does in it; NULL for an outsider, and once it is over. */
char *guide_part(const Inspection *inspection, const Participant *participant);
