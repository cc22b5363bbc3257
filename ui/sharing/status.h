/* How the records stand with the team's remote. */
#pragma once

#include "session/syncer.h"

/* Says so in a word or two, and syncs when it is pressed. It is hidden until they are shared. */
GtkWidget *sync_button_new(FaganSession *session);

/* Raises a desktop notification whenever a sync brings the window's user something to do. Pressing
 * it activates the application's action "show", with the window's id and the inspection's. */
void notify_of_needs(GtkApplicationWindow *window, FaganSession *session);
