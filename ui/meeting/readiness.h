/* Who is ready for the meeting, and who is at it. People are in the plan's order, and never ranked.
 */
#pragma once

#include "inspection/inspection.h"

#include <gtk/gtk.h>

GtkWidget *readiness_view_new(const Inspection *inspection);
