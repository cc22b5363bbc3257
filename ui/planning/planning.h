/* The forms that plan an inspection. */
#pragma once

#include "forms/form.h"

/* Asks for the rest of a plan whose request has a title, a revision and a scope of that many code
 * lines, and opens the inspection. `done` is then called with the parent. */
void ask_plan(gpointer parent, FaganSession *session, const Request *request, int lines,
              GCallback done);

/* Plans a practice inspection, and opens it. */
void start_practice(gpointer parent, FaganSession *session, const Request *request);
