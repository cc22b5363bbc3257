#pragma once

#include "session/session.h"

#include <adwaita.h>

/* The session outlives the widget. */
GtkWidget *fagan_summary_view_new(FaganSession *session);
