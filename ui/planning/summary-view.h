/* An inspection's home: what its phase is for, and the report's summary with the steps that change
 * each part beside it. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

/* The session outlives the widget, which must stand under the one that has the step.* actions. */
GtkWidget *fagan_summary_view_new(FaganSession *session);
