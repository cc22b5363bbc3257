/* Counts runs of && and || as a syntax tree would: an operator starts a run unless the nearest
 * one above it in the tree is the same. So `a && b || c && d` has three and `a || b && c || d`
 * two. Each function returns the change in the count. A run in brackets is counted at once, and
 * taken back when it turns out to continue one outside them. */
#pragma once

#include <glib.h>

/* Runs with no operator above them yet. */
typedef struct {
    int ands;
    int ors;
} Roots;

/* The state within one pair of brackets. Start with zeros. */
typedef struct {
    Roots term;     /* since the latest || */
    Roots sequence; /* before that, since the latest `,` `=` `?` `:` or `;` */
    Roots earlier;
    gboolean in_and;
    gboolean in_or;
} Runs;

static inline int runs_end_term(Runs *runs)
{
    const int joined = runs->in_and ? runs->term.ands : 0;

    runs->sequence.ands += runs->in_and ? 1 : runs->term.ands;
    runs->sequence.ors += runs->in_and ? 0 : runs->term.ors;
    runs->term = (Roots){0};
    runs->in_and = FALSE;
    return -joined;
}

static inline int runs_end_sequence(Runs *runs)
{
    const int change = runs_end_term(runs);
    const int joined = runs->in_or ? runs->sequence.ors : 0;

    runs->earlier.ands += runs->in_or ? 0 : runs->sequence.ands;
    runs->earlier.ors += runs->in_or ? 1 : runs->sequence.ors;
    runs->sequence = (Roots){0};
    runs->in_or = FALSE;
    return change - joined;
}

static inline int runs_and(Runs *runs)
{
    const int change = !runs->in_and;

    runs->in_and = TRUE;
    return change;
}

static inline int runs_or(Runs *runs)
{
    const int change = runs_end_term(runs) + !runs->in_or;

    runs->in_or = TRUE;
    return change;
}

/* Makes brackets, whose last sequence has ended, an operand in `outer`. */
static inline void runs_adopt(Runs *outer, Roots inner)
{
    outer->term.ands += inner.ands;
    outer->term.ors += inner.ors;
}
