/* Changes to the text of a function that leave the rest of it meaning what it did. */
#pragma once

#include "whitebox/unit.h"

/* The stretches that are each exactly one expression, and so can be put in brackets. A macro's use
 * may be one; nothing within it is. */
GHashTable *editables_new(const Unit *unit, CXCursor function);
gboolean editables_hold(GHashTable *editables, Stretch stretch);

/* The operator that follows a left operand; an empty stretch if a macro makes it. */
Stretch operator_after(const Unit *unit, guint offset);

/* Why the function's text cannot be changed at all, or NULL. */
const char *edits_obstacle(const Unit *unit, Stretch function);

/* These add rows of the form that evidence/editing.h gives. Of two wraps of one stretch, the one
 * with the lower `layer` is outside. They take the texts. */
void edits_wrap(json_t *edits, Stretch stretch, int layer, char *before, char *after);
void edits_insert(json_t *edits, guint offset, char *text);
void edits_replace(json_t *edits, Stretch stretch, char *text);
