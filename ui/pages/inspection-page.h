/* The open inspection: its views, whom you act as, and its steps as the actions "step.*". */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_INSPECTION_PAGE (fagan_inspection_page_get_type())
G_DECLARE_FINAL_TYPE(FaganInspectionPage, fagan_inspection_page, FAGAN, INSPECTION_PAGE, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_inspection_page_new(FaganSession *session);
