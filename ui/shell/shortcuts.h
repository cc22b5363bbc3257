/* The keys: those of the whole window, and the window that lists them all. */
#pragma once

#include <adwaita.h>

void shortcuts_install(GtkApplication *application);
void shortcuts_show(GtkWindow *parent);
