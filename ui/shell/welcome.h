/* What a window shows while it has no repository. Its rows activate win.open-recent and
 * win.forget-recent. */
#pragma once

#include <adwaita.h>

#define FAGAN_TYPE_WELCOME (fagan_welcome_get_type())
G_DECLARE_FINAL_TYPE(FaganWelcome, fagan_welcome, FAGAN, WELCOME, AdwBin)

/* `problem` says why the folder that was asked for is not open; NULL if none was. */
GtkWidget *fagan_welcome_new(const char *problem);
