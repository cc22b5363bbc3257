/* Where an inspection goes next, and what stands in the way. */
#pragma once

#include "inspection/inspection.h"

/* Where `advance` leads. Follow-up leads back to rework while a reopened defect is open, and to
 * itself when a fix is newer than the reworked text. */
Phase phase_next(const Inspection *inspection);

/* The gates in the way of that step, as an array that owns its Obstacles. */
GPtrArray *phase_obstacles(const Inspection *inspection);

/* Whether that step freezes a revision as the reworked text. */
gboolean phase_freezes_rework(const Inspection *inspection);

/* Whether the defect's fix stands: it is fixed or verified. */
gboolean defect_has_fix(const Defect *defect);

gboolean defect_may_become(const Defect *defect, DefectState state);
