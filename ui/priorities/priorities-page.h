/* The ranked functions, the chosen one beside them, and the way to a plan. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_PRIORITIES_PAGE (fagan_priorities_page_get_type())
G_DECLARE_FINAL_TYPE(FaganPrioritiesPage, fagan_priorities_page, FAGAN, PRIORITIES_PAGE, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_priorities_page_new(FaganSession *session);

void fagan_priorities_page_search(FaganPrioritiesPage *self);
