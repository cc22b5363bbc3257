/* Defects, counted by how they are classified. */
#pragma once

#include "inspection/inspection.h"
#include "report/document.h"

enum { MOST_TERMS = 16 };

typedef struct {
    int all;
    int major;
} Count;

typedef struct {
    Count total;
    Count by[N_AXES][MOST_TERMS]; /* by term; after the last, those that are not classified */
} Tally;

void count_add(Count *count, const Finding *finding);

/* A defect that is carried counts where it was found. */
void tally_add(Tally *tally, const Inspection *inspection);

void tally_chart_severity(const Tally *tally, Document *document);

/* The commonest first. Adds nothing, and returns NULL, if none is classified that way. */
const Chart *tally_chart(const Tally *tally, Axis axis, Document *document);
