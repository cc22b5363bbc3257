/* The phases as a row of steps, what the inspection waits for, and one button for what to do now.
 */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_TASK_BAR (fagan_task_bar_get_type())
G_DECLARE_FINAL_TYPE(FaganTaskBar, fagan_task_bar, FAGAN, TASK_BAR, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_task_bar_new(FaganSession *session);
