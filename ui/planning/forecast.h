/* What the plan in a form would take, kept up to date as it is filled in. */
#pragma once

#include "forms/form.h"

/* Adds it at the foot of the form, with the offer to split a scope that is too large. */
void form_add_forecast(FaganForm *form, FaganSession *session);
