/* Keeps a page in step with files that other programs change too. */
#pragma once

#include "session/session.h"

/* Runs the job when its owner, a widget, comes into view, after each change, and every second while
 * it is in view. The reply gets no result that a change has overtaken. */
void keep_reading(FaganSession *session, const Job *job);

/* Calls `keep` when the widget goes out of view, and before its window closes. */
void keep_on_leaving(gpointer widget, void (*keep)(gpointer widget));
