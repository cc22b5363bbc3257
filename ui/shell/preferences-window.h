#pragma once

#include <adwaita.h>

void preferences_window_show(GtkWindow *parent);
