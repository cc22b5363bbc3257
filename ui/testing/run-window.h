/* Shows the commands of a test run, asks, and follows it. The main window stays usable meanwhile.
 */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_RUN_WINDOW (fagan_run_window_get_type())
G_DECLARE_FINAL_TYPE(FaganRunWindow, fagan_run_window, FAGAN, RUN_WINDOW, AdwWindow)

/* The request has an inspection; or else a revision, and there is a `scope` to begin with. */
void run_window_present(gpointer parent, FaganSession *session, const Request *request,
                        const char *scope);
