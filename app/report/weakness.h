/* Where the tests are weak, in words: from the results of project/testing.h. */
#pragma once

#include "report/document.h"

/* Its sheets are the figures of each function, and the gaps. */
Document *coverage_compose(json_t *result);

/* Its sheet has each mutant. */
Document *mutation_compose(json_t *result);
