/* Who is at a meeting, and who holds the reader's and the scribe's roles while it runs. */
#pragma once

#include "inspection/inspection.h"

/* Gives back the roles that stand-ins hold at the running meeting, if there is one. For the acts
 * that bring a meeting to an end. */
void attendance_return_roles(Inspection *inspection);
