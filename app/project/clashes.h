/* Telling of people who are double-booked. Private to this folder. */
#pragma once

#include "project/change.h"

/* For a change of the team: remarks on each meeting to come at which someone is double-booked. */
gboolean change_warn_of_clashes(Change *change, Outcome *outcome, GError **error);
