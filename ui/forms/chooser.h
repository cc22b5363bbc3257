/* The desktop's dialogs for choosing files, which fill a request as a form's fields do.
 * The texts of a Purpose must be static here. */
#pragma once

#include "forms/form.h"

/* Calls `chosen` with the owner, a widget, unless the dialog is cancelled or the owner has gone. */
void choose_files(gpointer owner, FaganSession *session, Purpose purpose,
                  void (*chosen)(gpointer owner, const char *const *paths));

/* Asks for files, and sends the request with them as its `files`. */
void ask_files(gpointer parent, FaganSession *session, Purpose purpose, const Request *request);

/* Asks where to save a file, by default as `name`, and sends the request with that `output`. */
void ask_output(gpointer parent, FaganSession *session, Purpose purpose, const Request *request,
                const char *name);
