/* Where Fagan's own files are. A program finds them from where it is itself, so an installation
 * works under any prefix, and can be moved. */
#pragma once

#include <glib.h>

typedef enum { INSTALLED_PARTS, INSTALLED_SCHEMAS, INSTALLED_TRANSLATIONS } Installed;

/* The folder or, with a `name`, that file in it. */
char *installed_path(Installed folder, const char *name);
