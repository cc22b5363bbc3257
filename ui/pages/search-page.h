/* Search over the notes and defects of all inspections. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

/* The session outlives the widget. */
GtkWidget *fagan_search_page_new(FaganSession *session);
