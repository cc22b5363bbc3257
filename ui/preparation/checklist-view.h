/* The checklist, with the actor's answers. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_CHECKLIST_VIEW (fagan_checklist_view_get_type())
G_DECLARE_FINAL_TYPE(FaganChecklistView, fagan_checklist_view, FAGAN, CHECKLIST_VIEW, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_checklist_view_new(FaganSession *session);
