/* Reading the documents that are circulated with an inspection. */
#pragma once

#include "session/session.h"

/* Shows a document of the open inspection. Text is shown in a window of ours, as it is written.
 * A PDF, a picture or an office document goes to the desktop's viewer. Anything else might be run
 * there, and so can only be saved. */
void open_document(gpointer parent, FaganSession *session, const char *name);

/* Asks where to save a copy of it. */
void save_document(gpointer parent, FaganSession *session, const char *name);
