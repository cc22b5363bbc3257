/* Where the tests are weak, in words: from the results of project/testing.h. */
#pragma once

#include "report/document.h"

/* Its sheets are the figures of each function, and the gaps. */
Document *coverage_compose(json_t *result);

/* Its sheet has each mutant. */
Document *mutation_compose(json_t *result);

/* Its sheets are the figures of each function, and what is said of it. */
Document *results_compose(json_t *results);

/* A survivor takes two rows, as a diff. */
extern const Column survivor_columns[];
void table_add_survivor(Table *table, const char *path, const json_t *mutant);

/* "line 9/12 (75%), branch 3/4 (75%)": a measure's main figures, or why it has none. */
char *words_for_measure(const json_t *measure);

/* Why, and by whom, a survivor is marked equivalent; or NULL. */
char *words_for_mark(const json_t *survivor);

/* A row for each of a measure's figures. */
extern const Column measure_columns[];
void sheet_add_figures(Table *sheet, const char *commit, const json_t *function,
                       const json_t *measure);
