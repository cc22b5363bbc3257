/* Takes the source view to the definition of a name, and back. The widget itself is visible only
 * while there are several to choose from. */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_DEFINITIONS_VIEW (fagan_definitions_view_get_type())
G_DECLARE_FINAL_TYPE(FaganDefinitionsView, fagan_definitions_view, FAGAN, DEFINITIONS_VIEW, AdwBin)

void fagan_definitions_view_connect(FaganDefinitionsView *self, FaganSession *session,
                                    FaganSourceView *source);

/* Follows the name at the cursor. */
void fagan_definitions_view_follow(FaganDefinitionsView *self);
void fagan_definitions_view_go_back(FaganDefinitionsView *self);
