/* How the process is doing, in the charts of the reports; and the way to the project's reports. */
#pragma once

#include "session/session.h"

GtkWidget *fagan_trends_page_new(FaganSession *session);
