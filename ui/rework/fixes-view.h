/* Rework and follow-up: each defect with its code before and after. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_FIXES_VIEW (fagan_fixes_view_get_type())
G_DECLARE_FINAL_TYPE(FaganFixesView, fagan_fixes_view, FAGAN, FIXES_VIEW, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_fixes_view_new(FaganSession *session);
