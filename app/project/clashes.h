/* What a change means for the calendar. Private to this folder. */
#pragma once

#include "project/change.h"

/* For a change of the team: remarks on each meeting to come at which someone is double-booked. */
gboolean change_warn_of_clashes(Change *change, Outcome *outcome, GError **error);

/* Remarks on each invitation to come that the change's last act has outdated in passing. */
void change_remind_of_invitations(const Change *change, Outcome *outcome);
