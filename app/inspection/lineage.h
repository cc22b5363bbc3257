/* What one commit did to functions: which it changed, added, removed, moved or renamed. */
#pragma once

#include "metrics/prints.h"

/* Functions of so few code lines often look alike by chance. */
#define TOO_SHORT_TO_TELL 6

/* A file before and after the commit, as arrays of Print. NULL where it did not exist. */
typedef struct {
    const char *path;
    const GArray *before;
    const GArray *after;
} FileEdit;

typedef enum { EDIT_MOVED, EDIT_CHANGED, EDIT_WRITTEN, EDIT_REMOVED } EditKind;

/* Has no padding, so that it can be cached as it is. */
typedef struct {
    guint64 key; /* function_key(), after the commit unless that removed it */
    guint64 former_key;
    gint32 kind;       /* an EditKind. A move or a new name is not itself a change */
    gint32 code_lines; /* after the commit */
} FunctionEdit;

/* An array of FunctionEdit. Functions that were left alone have none. */
GArray *lineage_compare(const FileEdit *files, guint count);
