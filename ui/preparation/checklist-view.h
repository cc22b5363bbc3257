/* The checklist, with the actor's answers and the notes that are linked to each question. Its
 * buttons use the code view's actions. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_CHECKLIST_VIEW (fagan_checklist_view_get_type())
G_DECLARE_FINAL_TYPE(FaganChecklistView, fagan_checklist_view, FAGAN, CHECKLIST_VIEW, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_checklist_view_new(FaganSession *session);
