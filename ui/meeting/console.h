/* The meeting console: readiness, the code with the note in hand, the clock, and the scribe's keys.
 *
 * Properties:
 *   projecting  it fills the screen in large type, so whatever is around it should hide */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_CONSOLE (fagan_console_get_type())
G_DECLARE_FINAL_TYPE(FaganConsole, fagan_console, FAGAN, CONSOLE, AdwBin)

GtkWidget *fagan_console_new(FaganSession *session);
