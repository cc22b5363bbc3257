/* Where the records are shared, who may sign them, and their care on this desktop. */
#pragma once

#include "session/session.h"

GtkWidget *fagan_team_page_new(FaganSession *session);
