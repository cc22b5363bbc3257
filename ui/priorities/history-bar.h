/* Adds the history to the list's survey whenever it lacks one, with progress and a way to stop. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_HISTORY_BAR (fagan_history_bar_get_type())
G_DECLARE_FINAL_TYPE(FaganHistoryBar, fagan_history_bar, FAGAN, HISTORY_BAR, AdwBin)

GtkWidget *fagan_history_bar_new(FaganSession *session, FaganFunctionList *list);
