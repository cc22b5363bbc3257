/* What has become of a booking since people were first invited to it. Numbers count from 1. */
#pragma once

#include "inspection/inspection.h"

/* It stands unless it, or the inspection, was cancelled; or it is a further meeting that proved
 * not to be needed, since the inspection went on before it was held. */
gboolean booking_stands(const Inspection *inspection, int number);

/* The last entry that changed what its invitation says. `sequence` is how many did before it. */
const Entry *booking_revision(const Inspection *inspection, int number, int *sequence);

gint64 unix_time_of(const char *time);
