/* The steps of an inspection that concern the other desktops. */
#pragma once

#include "forms/steps.h"

Step ask_redaction;

/* For a form that closes the inspection: syncs, and says who has not been heard from. */
void add_last_sync(FaganForm *form, FaganSession *session);
