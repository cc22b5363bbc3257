/* A team's settings: its policy, and which paths are ranked. docs/settings.md has the format. */
#pragma once

#include "inspection/pattern.h"
#include "inspection/policy.h"
#include "inspection/target.h"
#include "inspection/terms.h"

#define SETTINGS_PATH ".fagan/config"
#define SETTINGS_MAX_BYTES 200000

typedef enum { PATHS_EXCLUDE, PATHS_INCLUDE, PATHS_MUST_INSPECT, N_PATH_LISTS } PathList;

/* The settings that take several values: each PathList, the entry criteria, and the targets of each
 * TestGate. */
enum {
    LIST_CRITERIA = N_PATH_LISTS,
    LIST_TARGETS = LIST_CRITERIA + 1,
    N_LISTS = LIST_TARGETS + N_TEST_GATES
};

typedef struct {
    const char *name;
    const char *label;
    const char *meaning;
} ListSpec;

extern const ListSpec list_specs[N_LISTS];

typedef struct {
    Policy policy;
    GPtrArray *paths[N_PATH_LISTS]; /* Pattern */
    GPtrArray *criteria; /* char *: what must hold before an inspection leaves planning */
    GPtrArray *targets[N_TEST_GATES]; /* char *, as target_parse() takes them */
} Settings;

/* Why a file is not ranked. */
typedef enum { LEFT_IN, LEFT_TESTS, LEFT_VENDORED, LEFT_GENERATED, LEFT_BY_TEAM, N_LEFT } Left;

extern const Terms left_terms;

/* No text gives the defaults. An error names the line. */
Settings *settings_parse(const char *text, gsize length, GError **error);

/* The same, and sets `line` to that of the mistake, or to 0 if it has none. */
Settings *settings_read(const char *text, gsize length, int *line, GError **error);
void settings_free(Settings *settings);
gboolean settings_equal(const Settings *one, const Settings *other);

/* A list's values as they were written, in an array that borrows them and ends in NULL. */
GPtrArray *settings_list(const Settings *settings, int list);

typedef enum {
    EDIT_SET,    /* a number, or all of a list */
    EDIT_RESET,  /* to the default; takes no value */
    EDIT_ADD,    /* to a list */
    EDIT_REMOVE, /* from a list */
} SettingEdit;

/* The text with that one change, and every other byte as it was. Fails unless the result can be
 * read, so it can mend a mistake but never adds to one. */
GBytes *settings_edit(GBytes *text, SettingEdit edit, const char *name, const char *value,
                      GError **error);

/* Whether a pattern of the list matches the path, or a folder that it is in, and no closer one
 * excludes it. */
gboolean settings_name(const Settings *settings, PathList list, const char *path);

/* By the file's path; and by how it starts, if `text` is not NULL. A folder's path ends in a slash,
 * and it is left out only if everything in it is. */
Left settings_leave_out(const Settings *settings, const char *path, GBytes *text);

/* A text that differs between settings that leave different paths out. */
char *settings_describe_paths(const Settings *settings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Settings, settings_free)
