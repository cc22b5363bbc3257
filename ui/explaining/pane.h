/* Explains the function at a source view's cursor, beside it.
 *
 * Signals:
 *   noted  (text) an insight should become a note on the selected lines. It is offered only if
 *          there is a handler. */
#pragma once

#include "session/session.h"
#include "widgets/source-view.h"

#define FAGAN_TYPE_EXPLAIN_PANE (fagan_explain_pane_get_type())
G_DECLARE_FINAL_TYPE(FaganExplainPane, fagan_explain_pane, FAGAN, EXPLAIN_PANE, AdwBin)

/* The source view keeps it. It is visible only while it is switched on. */
FaganExplainPane *fagan_explain_pane_new(FaganSession *session, FaganSourceView *source);

/* The commit that the source is of. Until one is set, it is the open inspection's. */
void fagan_explain_pane_set_commit(FaganExplainPane *self, const char *commit);
