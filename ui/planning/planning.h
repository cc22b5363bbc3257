/* The forms that plan an inspection. */
#pragma once

#include "forms/form.h"

/* Asks for a plan, and opens the inspection. `done`, if given, is then called with the parent.
 * The request may have a title, a revision, the `kind` that is advised, and a scope at that
 * revision with a name for each part in `words`. */
void ask_plan(gpointer parent, FaganSession *session, const Request *request, GCallback done);

/* Plans a practice inspection, and opens it. */
void start_practice(gpointer parent, FaganSession *session, const Request *request);
