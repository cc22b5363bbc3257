/* A command's usage text, read into the options and arguments that it names. */
#pragma once

#include "inspection/terms.h"

/* Where a word of a usage text goes in a Request. */
typedef struct {
    const char *word; /* "--option", "--option VALUE" where that matters, or "ARGUMENT" */
    gsize offset;
    const char *help;
    const Terms *terms; /* the values that it may have */
} Field;

#define AT(member) offsetof(Request, member)

/* One option or argument of a command. */
typedef struct {
    const Field *field;
    char *text;  /* as the usage has it */
    char *name;  /* "--option" or "ARGUMENT" */
    char *value; /* an option's placeholder, or "" */
    gboolean optional;
    GStrv given;
    gboolean flag;
} Part;

/* Returns an array of Part. A word is looked up in `fields`, if any, and then in the common ones.
 */
GArray *usage_read(const char *usage, const Field *fields);

gboolean part_is_option(const Part *part);
gboolean part_is_list(const Part *part);
