/* A team's settings: its policy, and which paths are ranked. docs/settings.md has the format. */
#pragma once

#include "inspection/pattern.h"
#include "inspection/policy.h"
#include "inspection/terms.h"

#define SETTINGS_PATH ".fagan/config"
#define SETTINGS_MAX_BYTES 200000

typedef enum { PATHS_EXCLUDE, PATHS_INCLUDE, PATHS_MUST_INSPECT, N_PATH_LISTS } PathList;

typedef struct {
    Policy policy;
    GPtrArray *paths[N_PATH_LISTS]; /* Pattern */
    GPtrArray *criteria; /* char *: what must hold before an inspection leaves planning */
} Settings;

/* Why a file is not ranked. */
typedef enum { LEFT_IN, LEFT_TESTS, LEFT_VENDORED, LEFT_GENERATED, LEFT_BY_TEAM, N_LEFT } Left;

extern const Terms left_terms;

/* No text gives the defaults. An error names the line. */
Settings *settings_parse(const char *text, gsize length, GError **error);
void settings_free(Settings *settings);
gboolean settings_equal(const Settings *one, const Settings *other);

/* Whether a pattern of the list matches the path, or a folder that it is in, and no closer one
 * excludes it. */
gboolean settings_name(const Settings *settings, PathList list, const char *path);

/* By the file's path; and by how it starts, if `text` is not NULL. A folder's path ends in a slash,
 * and it is left out only if everything in it is. */
Left settings_leave_out(const Settings *settings, const char *path, GBytes *text);

/* A text that differs between settings that leave different paths out. */
char *settings_describe_paths(const Settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
