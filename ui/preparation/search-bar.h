/* Searches the source on show, and goes on through the other files of the scope. */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_SEARCH_BAR (fagan_search_bar_get_type())
G_DECLARE_FINAL_TYPE(FaganSearchBar, fagan_search_bar, FAGAN, SEARCH_BAR, AdwBin)

void fagan_search_bar_connect(FaganSearchBar *self, FaganSession *session, FaganSourceView *source);

/* Starts with the selected text, if that is within a line. */
void fagan_search_bar_open(FaganSearchBar *self);

/* `direction` is 1 or -1. */
void fagan_search_bar_step(FaganSearchBar *self, int direction);
