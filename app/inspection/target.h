/* How much a team asks of its tests: "mcdc 90%". */
#pragma once

#include <glib.h>

/* What is measured besides the criteria of `cover`. */
#define MEASURE_LINE "line"
#define MEASURE_BRANCH "branch"
#define MEASURE_MUTANTS "mutants"

/* Before an inspection leaves planning, and before it closes. */
typedef enum { TESTS_AT_ENTRY, TESTS_AT_EXIT, N_TEST_GATES } TestGate;

typedef struct {
    const char *measure; /* static */
    int percent;
} TestTarget;

gboolean target_parse(const char *text, TestTarget *target, GError **error);
