/* The meeting: the notes, the frozen text, and the defect log that the scribe makes of them. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_LOG_VIEW (fagan_log_view_get_type())
G_DECLARE_FINAL_TYPE(FaganLogView, fagan_log_view, FAGAN, LOG_VIEW, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_log_view_new(FaganSession *session);
