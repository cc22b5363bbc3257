/* Copies of a built tree, so that tests can run side by side. A build holds its own absolute path,
 * so a copy's path has the same length, and takes its place in every file and link. */
#pragma once

#include <glib.h>

typedef struct Copy Copy;

Copy *copy_new(const char *original, const char *folder);
void copy_free(Copy *copy);

/* Makes it, or undoes whatever has been done to it since. */
gboolean copy_renew(Copy *copy);

/* A file, or a folder with all that is in it. It follows no link. */
void remove_wholly(const char *path);
