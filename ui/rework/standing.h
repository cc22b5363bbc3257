/* Below the list of defects: how far the rework is, its share of the lines, and the steps that
 * concern all of it. */
#pragma once

#include "session/session.h"

/* Fills the box afresh. `commits` are the Candidates at HEAD, or NULL. */
void standing_show(GtkBox *box, FaganSession *session, const GPtrArray *commits);
