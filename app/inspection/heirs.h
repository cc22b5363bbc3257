/* Which function of a later text each function of an earlier one became. */
#pragma once

#include "inspection/place.h"
#include "metrics/source.h"

typedef struct {
    const Function *was;
    Place from;          /* its lines, with the comment above it */
    const Function *now; /* NULL if it is not found again */
    Source *source;      /* that holds `now` */
    Place to;
    GArray *hunks; /* only if it was moved: Hunk, whose lines count from `from` and `to` */
} Heir;

/* An Heir for each function of `before`, in order. Without `after`, none is found yet. */
GArray *heirs_new(const Source *before, Source *after);

void heir_settle(Heir *heir, Source *source, const Function *now);

/* The function of another file that it may have become: one with its body, or with its name and
 * most of its lines. NULL if there is none, or several. */
const Function *heir_seek(const Heir *heir, const Source *before, const Source *other);

/* The function's lines, with the comment above it. */
Place function_extent(const Source *source, const Function *function);

/* The function in whose extent all of a place's lines are, or NULL. */
const Function *function_holding(const Source *source, Place place);

/* The only function of that name, or NULL. `*count`, if given, gets how many there are. */
const Function *function_named(const Source *source, const char *name, guint *count);

/* A line without its white space, or NULL if it has too little in it to be known again. */
char *line_essence(const Source *source, int line);
