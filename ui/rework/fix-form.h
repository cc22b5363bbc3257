/* The fields of the form that marks defects fixed. */
#pragma once

#include "forms/form.h"

/* The commit, with those that suggest themselves, and the other defects that it may fix. */
void fix_form_fill(FaganForm *form, FaganSession *session, const Defect *defect);
