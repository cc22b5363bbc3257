/* The form that turns a defect into a question, so that the next inspection looks for its like. */
#pragma once

#include "forms/form.h"

/* `label` is that of a defect (D3) or an escape (E1) of the open inspection, and `text` is what it
 * says. Both are copied. */
void ask_question(gpointer parent, FaganSession *session, const char *label, const char *text);

/* Adds the entry for a question's text. */
void form_add_question(FaganForm *form, const char *label);
