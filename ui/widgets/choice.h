/* One value out of several: a row of buttons for a few short ones, and a drop-down otherwise. */
#pragma once

#include "inspection/terms.h"

#include <adwaita.h>

#define FAGAN_TYPE_CHOICE (fagan_choice_get_type())
G_DECLARE_FINAL_TYPE(FaganChoice, fagan_choice, FAGAN, CHOICE, AdwBin)

/* Add each option, and then offer them. The signal "chosen" tells of the user's choices only. */
FaganChoice *fagan_choice_new(void);
void fagan_choice_add(FaganChoice *self, const char *value, const char *label);
void fagan_choice_add_terms(FaganChoice *self, const Terms *terms);
void fagan_choice_offer(FaganChoice *self, const char *name);

/* Among buttons, a value that is not offered chooses none. In a drop-down it chooses the first. */
void fagan_choice_set(FaganChoice *self, const char *value);
const char *fagan_choice_get(FaganChoice *self);
