/* Gets and keeps the answers about one file's functions, with no wait on the main thread.
 *
 * Signals:
 *   answered  something has come */
#pragma once

#include "project/explaining.h"
#include "session/session.h"

#define FAGAN_TYPE_EXPLAINER (fagan_explainer_get_type())
G_DECLARE_FINAL_TYPE(FaganExplainer, fagan_explainer, FAGAN, EXPLAINER, GObject)

/* While it is awaited, it has neither an answer nor a problem. */
typedef struct {
    json_t *answer;
    Layout *layout; /* of a graph, which may have a problem instead */
    char *problem;
} Reply;

FaganExplainer *fagan_explainer_new(FaganSession *session);

/* The reply about the function that is named on that line. It is asked for if need be, and other
 * work is given up. `about` has an inspection or a revision. It is borrowed until the next call. */
const Reply *fagan_explainer_get(FaganExplainer *self, const Request *about, const Source *source,
                                 int line, Asking asking);

void fagan_explainer_forget(FaganExplainer *self);
