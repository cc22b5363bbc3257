/* The chosen function: its source, figures, history, calls and callers, and its waiver. */
#pragma once

#include "priorities/function-list.h"
#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_DOSSIER_VIEW (fagan_dossier_view_get_type())
G_DECLARE_FINAL_TYPE(FaganDossierView, fagan_dossier_view, FAGAN, DOSSIER_VIEW, AdwBin)

GtkWidget *fagan_dossier_view_new(FaganSession *session, FaganFunctionList *list);
