#pragma once

#include <adwaita.h>

void about_show(GtkWindow *parent);
