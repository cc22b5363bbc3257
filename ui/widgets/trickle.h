/* A list model that lets another's items through a few at a time. GTK 4.8 makes widgets for 200
 * rows as soon as it has them, whatever is in sight, which would stall the window. */
#pragma once

#include <gio/gio.h>

#define FAGAN_TYPE_TRICKLE (fagan_trickle_get_type())
G_DECLARE_FINAL_TYPE(FaganTrickle, fagan_trickle, FAGAN, TRICKLE, GObject)

FaganTrickle *fagan_trickle_new(GListModel *all);

/* Lets through all up to that position now, unless it is G_MAXUINT. */
void fagan_trickle_reach(FaganTrickle *self, guint position);
