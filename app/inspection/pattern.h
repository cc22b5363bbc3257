/* Paths with wildcards, much as .gitignore has them. docs/settings.md has the rules. */
#pragma once

#include <glib.h>

typedef struct {
    char *text;  /* as it was written */
    GStrv parts; /* private: one for each folder */
} Pattern;

Pattern *pattern_new(const char *text, GError **error);
void pattern_free(Pattern *pattern);

/* 0 unless the pattern matches the path, or a folder that it is in. Otherwise higher the deeper
 * the match lies, and at one depth higher for a name than for a wildcard. */
guint pattern_closeness(const Pattern *pattern, const char *path);
