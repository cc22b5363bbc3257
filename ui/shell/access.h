/* What GTK 4.8 and libadwaita 1.2 leave undone for screen readers. */
#pragma once

#include <adwaita.h>

/* Once, at the start: only the page in sight of any stack is read out. */
void access_install(void);

/* Names the buttons and texts of one of libadwaita's ready-made windows. */
void access_name_within(GtkWidget *widget);
