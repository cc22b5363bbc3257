/* The controls of a form, and how what they hold becomes a Request. Private to this folder. */
#pragma once

#include "forms/form.h"

/* An array that owns what it is given. */
GArray *inputs_new(void);
void inputs_add(GArray *inputs, const Field *field, GtkWidget *control);
void inputs_redirect(GArray *inputs, GtkWidget *control, gsize slot);

/* From now on, a control that holds what it holds now gives nothing. */
void inputs_settle(GArray *inputs);

/* The first control that takes the focus, if one does. */
gboolean inputs_focus(GArray *inputs);

/* A copy of `base`, with what the controls hold put over it. */
Request *inputs_read(const GArray *inputs, const Request *base);
