/* The entries that came late, are in conflict or were refused, and the moderator's say on them. */
#pragma once

#include "session/session.h"

/* Adds a heading and cards to the box: for those that are `waiting`, or else for the others. */
void asides_add_cards(GtkBox *box, FaganSession *session, const Inspection *inspection,
                      gboolean waiting);

/* A line that is in sight while any wait, and leads to the summary. */
GtkWidget *asides_bar_new(FaganSession *session);
