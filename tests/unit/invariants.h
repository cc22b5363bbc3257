/* What must hold of any inspection, however it came about. The fuzz targets share this. */
#pragma once

#include "inspection/inspection.h"

/* The whole state as text, so that two states can be compared and the difference read. */
char *state_text(const Inspection *inspection);

/* Asserts the hard rules, and that the parts of the state agree with each other. */
void assert_sound(const Inspection *inspection);

/* Asserts that the journal's entries, shuffled and with one repeated, fold to this state. */
void assert_folds_alike(const Inspection *inspection, GRand *random);
