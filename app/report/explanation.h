/* Puts the white-box analysis of a function in words. */
#pragma once

#include "report/document.h"

Document *explanation_compose(json_t *answer);

/* Its complexity, and whatever a reader must know of how it was read. A sentence a line. */
char *explanation_summary(const json_t *answer);

/* What must be said with its lists, or NULL. */
const char *explanation_caveat(const json_t *answer);

/* insights.c */

/* One thing that is said of the function, whatever was asked. */
typedef struct {
    char *group; /* "Anomalies", "Loop on line 4: x > 10" */
    char *title;
    char *outcome; /* its inputs, "infeasible" or "unknown: ..."; or else a remark */
    int line;
    gboolean alarming;
    const json_t *row; /* borrowed */
} Insight;

/* An array of Insight. The findings are apart from the rest. */
GArray *insights_new(const json_t *answer, gboolean findings);

/* As the text of a note. */
char *insight_note(const Insight *insight);

/* "1, 2, 5". */
char *words_for_values(const json_t *list);

/* The inputs that a row has; or "infeasible", or "unknown: ...". */
char *words_for_witness(const json_t *row);

/* The same for a gap, but "" where none are known. */
char *words_for_remedy(const json_t *gap);
