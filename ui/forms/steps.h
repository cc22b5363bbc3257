/* The steps that concern the open inspection as a whole, whatever its phase. */
#pragma once

#include "forms/form.h"

/* Asks for what a step needs, and takes it. */
typedef void Step(gpointer parent, FaganSession *session);

/* A form about the open inspection, from its actor. */
FaganForm *step_form_new(gpointer parent, FaganSession *session, Purpose purpose);

Step ask_advance, ask_cancel, ask_addendum;
