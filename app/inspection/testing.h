/* The test results that are attached to an inspection, and the targets that they must meet. */
#pragma once

#include "inspection/inspection.h"

typedef struct {
    gint64 covered;
    gint64 total;
    int equivalent; /* mutants, which have left the total */
    int unmeasured; /* functions */
    char first_unmeasured[100];
} Figure;

/* The commit whose tests matter now: the inspected one, and later the one with the fixes. During
 * rework, that is the one last named, by a fix or by results. */
const char *inspection_tested_commit(const Inspection *inspection);

/* The latest entry of each commit, kind and tool, oldest first. The array borrows them. */
GPtrArray *inspection_standing_results(const Inspection *inspection);

/* The whole id of the one attached survivor whose id starts so. */
const char *inspection_find_survivor(const Inspection *inspection, const char *start,
                                     GError **error);

/* Gives each of a measure's survivors its "equivalent", and takes those out of the total.
 * `inspection` may be NULL. */
void measure_settle(json_t *measure, const Inspection *inspection);

/* An entry's functions, each settled so. */
json_t *results_functions(const Inspection *inspection, const Entry *results);

/* Over such functions. */
Figure functions_figure(const json_t *functions, const char *measure);

/* "12/15 (80%)", with what is equivalent or not measured. */
char *figure_describe(Figure figure);

/* By the latest results at that commit which have the measure. With none, its `unmeasured` is
 * UNSET. */
Figure target_figure(const Inspection *inspection, TestTarget target, const char *commit);
gboolean target_is_met(TestTarget target, Figure figure);

void gate_tests(const Inspection *inspection, TestGate gate, const char *commit,
                GPtrArray *obstacles);
