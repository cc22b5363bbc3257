#pragma once

#include "session/session.h"

#include <adwaita.h>

/* The session outlives the widget. */
GtkWidget *fagan_checklists_page_new(FaganSession *session);
