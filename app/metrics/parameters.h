/* Counts the parameters in a function's heading. */
#pragma once

#include "metrics/outline.h"

int parameters_count(const Tokens *tokens, const Extent *extent);
