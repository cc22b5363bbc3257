/* A decision's truth table, in which C's short circuits leave conditions without a value. */
#pragma once

#include "whitebox/search.h"

constexpr guint MOST_ROWS = 128;

typedef struct {
    char *values; /* T, F or - for each condition */
    gboolean outcome;
    gboolean possible;
    int chosen; /* by how many conditions */
    gboolean best;
} Row;

/* An array of Row. One of more than MOST_ROWS is not whole. */
GArray *truth_table_new(const Fork *fork);

/* Whether two possible rows are an MC/DC pair for the condition, which is true in the first. */
gboolean shows_effect(const Row *one, const Row *other, guint condition);

Witness find_row(Machine *machine, const Fork *fork, const Row *row);

/* The node's `<`, `<=`, `>` and `>=`, as Expr. */
GPtrArray *node_relations(const Node *node);
