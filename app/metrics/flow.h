/* Follows a function's statements, in one pass, for every figure that depends on its body. */
#pragma once

#include "metrics/outline.h"

typedef struct Flow Flow;

/* One Flow serves all the functions of a file. */
Flow *flow_new(Scan *scan, const Tokens *tokens);
void flow_free(Flow *flow);

/* Sets cognitive, nesting, returns, gotos and the calls, and adds the decisions to the scan. */
void flow_measure(Flow *flow, const Extent *extent, Function *function);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)
