/* The parts of one line of the settings, for reading and for changing it. Private to this folder.
 */
#pragma once

#include "inspection/lines.h"
#include "inspection/settings.h"

/* What a name stands for: a Setting, or N_SETTINGS plus a list. */
typedef int Key;
enum { KEY_NONE = -1, KEY_CRITERIA = N_SETTINGS + LIST_CRITERIA, N_KEYS = N_SETTINGS + N_LISTS };

typedef struct {
    Key key;           /* KEY_NONE for a blank line, a remark or a heading */
    const char *value; /* in the line, with any quotes */
    const char *value_end;
    const char *remark; /* or the end of the line */
} Assignment;

Key key_parse(const char *name, GError **error);
const char *key_name(Key key);

gboolean assignment_read(const TextLine *line, Assignment *assignment, GError **error);

/* The values that a text gives a key, without their quotes: only paths and targets can have
 * several. */
GStrv values_split(Key key, const char *text, gssize length);

gboolean value_check(Key key, const char *value, GError **error);
