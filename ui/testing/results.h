/* Keeps a source view supplied with the test results of the text that it shows.
 *
 * Signals:
 *   changed  they are others now */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_RESULTS (fagan_results_get_type())
G_DECLARE_FINAL_TYPE(FaganResults, fagan_results, FAGAN, RESULTS, GObject)

/* The view keeps it. Those of the open inspection count too. */
FaganResults *fagan_results_follow(FaganSession *session, FaganSourceView *view);

/* From now on they do not. */
void fagan_results_leave_inspection(FaganResults *self);

/* Of a function of the view's source. NULL while they are awaited. */
json_t *fagan_results_of(FaganResults *self, const Function *function);
