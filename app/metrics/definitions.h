/* Where a name is defined in a file of C or C++, from its text alone. Like the scanner, it expands
 * no macro and reads every #if branch. */
#pragma once

#include "metrics/scan.h"

typedef enum {
    DEFINITION_LOCAL, /* or a parameter */
    DEFINITION_FUNCTION,
    DEFINITION_MACRO,
    DEFINITION_STRUCT,
    DEFINITION_UNION,
    DEFINITION_CLASS,
    DEFINITION_ENUM,
    DEFINITION_CONSTANT,
    DEFINITION_TYPEDEF,
    DEFINITION_VARIABLE,
    DEFINITION_MEMBER,
    DEFINITION_DECLARATION, /* a prototype, or an extern variable */
    N_DEFINITION_KINDS,
} DefinitionKind;

typedef struct {
    DefinitionKind kind;
    int line;        /* of the name */
    gboolean linked; /* a function or a variable that is not static */
} Definition;

const char *definition_kind_name(DefinitionKind kind);

/* An array of Definition, by line. If `used_at` is a line of a function and not 0, what that
 * function declares until then is among them. */
GArray *definitions_find(const char *text, gsize length, Language language, const char *name,
                         int used_at);
