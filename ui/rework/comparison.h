/* Some frozen lines and what became of them: as changes, as inspected, or as they were left. */
#pragma once

#include "session/session.h"

#include <adwaita.h>

#define FAGAN_TYPE_COMPARISON (fagan_comparison_get_type())
G_DECLARE_FINAL_TYPE(FaganComparison, fagan_comparison, FAGAN, COMPARISON, AdwBin)

/* All is borrowed from the two records, to which the widget keeps references. */
typedef struct {
    const Record *record;
    const Record *later; /* `record` again, the one at HEAD, or NULL for no later text */
    Place frozen;
    Whereabouts now;
} Compared;

void fagan_comparison_show(FaganComparison *self, const Compared *compared);

/* Turns to the next of the three ways. */
void fagan_comparison_turn(FaganComparison *self);

/* From now on, the texts before and after show their test results. */
void fagan_comparison_follow_results(FaganComparison *self, FaganSession *session);
