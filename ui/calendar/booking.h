/* The forms that book meetings, set the day that rework is due, and save invitations. */
#pragma once

#include "forms/steps.h"

/* When, how long and where. `hint` stands in the empty time. */
void form_add_booking(FaganForm *form, const Policy *policy, int lines, const char *hint);

Step ask_booking, ask_due, ask_invitation;
