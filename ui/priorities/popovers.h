/* The buttons of the Priorities page that open a list to pick from. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

/* Proposes inspections for the hours there are, and ticks the one that is picked. */
GtkWidget *proposal_button_new(FaganFunctionList *list);

/* Runs the release check, and chooses the function that is picked. */
GtkWidget *check_button_new(FaganSession *session, FaganFunctionList *list);

/* Offers branches and tags, takes any revision, and activates the action "priorities.revision". */
GtkWidget *revision_button_new(FaganSession *session);
