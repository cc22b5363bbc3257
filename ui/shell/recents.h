/* The repositories that this user has opened. */
#pragma once

#include <gio/gio.h>

/* Their URIs, the latest first. */
GStrv recents_list(void);

void recents_add(const char *folder);
void recents_remove(const char *uri);

/* Puts a URI that was removed back where it was. */
void recents_insert(const char *uri, guint index);
