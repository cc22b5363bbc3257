/* How likely a function is to need fixing, for each line that it takes to read. docs/ranking.md
 * has the formula and the evidence for it. */
#pragma once

#include "inspection/lineage.h"
#include "inspection/terms.h"

#define SECONDS_A_YEAR (365.25 * 24 * 3600)
#define HISTORY_YEARS 3

/* What it costs to turn to one more function, as lines to read. */
#define LINES_TO_TURN 80

/* One commit that changed a function. */
typedef struct {
    double age; /* in years, before the revision that is ranked */
    gboolean fix;
    const FunctionEdit *edit;
} Touch;

/* What a function's Touches add up to. */
typedef struct {
    double weight;
    int changes; /* UNSET if the history cannot tell */
    int fixes;
    int changes_this_year;
    int fixes_this_year;
    gboolean written; /* one of the changes made it */
} Activity;

/* The sums over a file, or over the project. */
typedef struct {
    double weight;
    double complexity;
} Surroundings;

gboolean message_tells_of_fix(const char *message);
void activity_add(Activity *activity, const Function *function, const Touch *touch);
double risk_of(const Activity *activity, const Function *function, Surroundings file,
               Surroundings project);

/* Which kind of review a function deserves, if the riskier ones hold that share of the lines. */
Kind risk_advice(double riskier_share);

/* "changed 14 times this year, 3 of them fixes". `at_least` if some history is missing. */
char *activity_describe(const Activity *activity, gboolean at_least);
