/* The two fields of a plan that are chosen from what there is: its kind, and its checklists. */
#pragma once

#include "forms/form.h"

/* Each kind with a line about it. The one that is advised, or else the formal one, is chosen. */
void form_add_kinds(FaganForm *form, const char *advised);

/* One button that names the chosen Checklists, and opens the list of them, which it sorts. */
void form_add_checklists(FaganForm *form, GPtrArray *checklists, const GPtrArray *problems);
