/* What belongs to this desktop's user, and not to a project: data/org.fagan.Fagan.gschema.xml. */
#pragma once

#include <adwaita.h>

/* Before anything else here. It fails if the schema is not installed. */
gboolean preferences_load(GError **error);

GSettings *preferences(void);

/* Once there is a display: has every window follow them. A GtkPaned that has a name then stays
 * where it was last dragged to. */
void preferences_apply(void);

void preferences_restore_size(GtkWindow *window);
void preferences_save_size(GtkWindow *window);
