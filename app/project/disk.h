/* Source files on disk, as opposed to those of a commit. Private to this folder. */
#pragma once

#include <glib.h>

/* The files of `paths`, and the C and C++ files in its folders: sorted, and each once. A folder
 * that cannot be listed is among them, so that reading it gives the cause. */
GPtrArray *disk_list_sources(const char *const *paths, GError **error);

/* Refuses what is too large to scan, or might never end. The message is a clause. */
GBytes *disk_read(const char *path, GError **error);
