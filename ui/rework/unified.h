/* Before and after as one text: each removed line above the lines that replaced it. */
#pragma once

#include "widgets/source-view.h"

/* Gives the view a gutter with both texts' line numbers. Call it once. */
void unified_set_up(FaganSourceView *view);

/* Shows the whole file or, if the lines went with a function that was moved, that function. */
void unified_show(FaganSourceView *view, const RecordFile *file, Place frozen, Whereabouts now);
