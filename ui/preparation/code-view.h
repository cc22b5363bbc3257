/* Preparation: the scope, the frozen text, and the actor's notes and checklist. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_CODE_VIEW (fagan_code_view_get_type())
G_DECLARE_FINAL_TYPE(FaganCodeView, fagan_code_view, FAGAN, CODE_VIEW, AdwBin)

/* The session outlives the widget. */
GtkWidget *fagan_code_view_new(FaganSession *session);

void fagan_code_view_show_checklist(FaganCodeView *self);
