#pragma once

#include "session/session.h"

#include <adwaita.h>

/* The session outlives the widget. */
GtkWidget *fagan_calendar_page_new(FaganSession *session);
