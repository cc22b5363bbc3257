/* The figures of one inspection. None is about a person. */
#pragma once

#include "inspection/inspection.h"

/* A figure that cannot be had is UNSET or NAN, never zero. */
typedef struct {
    int lines;
    int defects; /* found here: one that is carried counts where it was found */
    int majors;
    double density; /* defects per thousand code lines */

    int preparation_minutes; /* of all who recorded theirs */
    int untimed;             /* people who submitted without their time */
    int meeting_minutes;
    int meeting_person_minutes;
    int rework_minutes;
    double preparation_pace; /* code lines an hour */
    double meeting_pace;
    double hours_per_major; /* of preparation and meetings */

    double reworked_percent;

    int independent; /* people who prepared without sight of the others' notes */
    double estimated_total;
    double estimated_left;
} Statistics;

Statistics statistics_of(const Inspection *inspection);

/* A sentence, if rework changed so much that a second round is advised; else NULL. */
char *statistics_advise_second_round(const Inspection *inspection);

/* Sentences of advice that the figures call for: a pace too fast, a second round. Never a gate. */
GPtrArray *statistics_advice(const Inspection *inspection);

/* The same for whoever is about to give the verdict, which means that no more meetings follow. */
GPtrArray *statistics_advice_on_verdict(const Inspection *inspection);

/* Where the density of an inspection of that many lines lies by chance alone, if defects come at
 * the `mean` density: within three standard deviations of a Poisson count, as on a u-chart. */
void statistics_limits(double mean, int lines, double *low, double *high);
