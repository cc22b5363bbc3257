/* The window on one repository: a sidebar and its pages, or the open inspection. */
#pragma once

#include <adwaita.h>

#define FAGAN_TYPE_WINDOW (fagan_window_get_type())
G_DECLARE_FINAL_TYPE(FaganWindow, fagan_window, FAGAN, WINDOW, AdwApplicationWindow)

/* With no directory, it shows the welcome page. */
void fagan_window_open(GtkApplication *application, const char *directory);
void fagan_window_show_inspection(FaganWindow *self, const char *inspection);
