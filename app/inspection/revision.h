/* The changes to a plan, in words. */
#pragma once

#include "inspection/inspection.h"

/* "Reader is absent: ill", for an entry of the inspection's `revisions`. */
char *words_for_revision(const Inspection *inspection, const Entry *entry);
