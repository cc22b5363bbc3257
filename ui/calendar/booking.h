/* The forms that book meetings, set the day that rework is due, and save invitations. */
#pragma once

#include "forms/steps.h"

/* When, how long and where. `hint` stands in the empty time. With no `lines`, the length is left
 * to the use case. */
void form_add_booking(FaganForm *form, const Policy *policy, int lines, const char *hint);

Step ask_booking, ask_due, ask_invitation;

/* Asks where to save the invitation that the request names. */
void save_invitation(gpointer parent, FaganSession *session, const Request *request);
