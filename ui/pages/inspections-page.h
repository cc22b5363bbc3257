/* The list of inspections. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_INSPECTIONS_PAGE (fagan_inspections_page_get_type())
G_DECLARE_FINAL_TYPE(FaganInspectionsPage, fagan_inspections_page, FAGAN, INSPECTIONS_PAGE, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_inspections_page_new(FaganSession *session);
