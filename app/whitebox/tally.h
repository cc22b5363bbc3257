/* Reads a function's trace, and counts what it covers by each criterion. docs/coverage.md defines
 * them, and gives the fields of the answer. */
#pragma once

#include "metrics/criteria.h"
#include "whitebox/probing.h"
#include "whitebox/runtime/trace.h"
#include "whitebox/search.h"

/* A step that some call took from a state. */
typedef struct {
    const FaganState *from;
    const Step *step;
} Move;

typedef struct {
    const Probing *probing;
    const FaganTrace *trace;
    Machine *machine;
    const unsigned long long *counts; /* of each step */
    GArray *moves;
    const char *pathless; /* why the trace does not show whole paths, or NULL */
    json_t *answer;
} Tally;

/* `classes` are those that probes_place() marked. */
json_t *coverage_answer(const Probing *probing, const FaganTrace *trace, const json_t *classes);

/* NULL for the root. */
const FaganState *state_before(const Tally *tally, const FaganState *state);

static inline const Step *state_step(const Tally *tally, const FaganState *state)
{
    return probing_step(tally->probing, state->step);
}

/* Passes the nodes that the move implies, with the facts that its state has. */
void move_replay(const Tally *tally, Move move, const Onlooker *onlooker);

/* Whether there is time left to look for inputs. */
gboolean tally_may_solve(const Tally *tally);
Witness tally_seek(const Tally *tally, Goal goal);

/* For inputs that leave each of these Steps' sites by its edge, with no other site between. */
Witness tally_seek_steps(const Tally *tally, const Node *start, const GPtrArray *steps,
                         const Node *end);

/* Each counts one thing that the criterion asks for. */
void tally_hit(const Tally *tally, Criterion criterion);
void tally_miss(const Tally *tally, Criterion criterion, Witness witness);

/* The second, and says so in words. */
void tally_gap(const Tally *tally, Criterion criterion, Witness witness, int line,
               const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The whole criterion is not measured; or with a line, only that part of the function. */
void tally_give_up(const Tally *tally, Criterion criterion, const char *reason);
void tally_omit(const Tally *tally, int line, const char *what, const char *reason);

/* "4 true, 6 false", of the Steps that are branches. */
char *words_for_steps(const GPtrArray *steps);

/* covered-logic.c, covered-values.c, covered-flow.c and covered-paths.c */
void cover_statements(const Tally *tally);
void cover_decisions(const Tally *tally);
void cover_relations(const Tally *tally);
void cover_loops(const Tally *tally);
void cover_classes(const Tally *tally, const json_t *classes);
void cover_pairs(const Tally *tally);
void cover_du_paths(const Tally *tally);
void cover_basis(const Tally *tally);
void cover_bounded_paths(const Tally *tally);

/* Calls `visit` with each state of the evaluation of a decision that the move settles, from which
 * one of its conditions was left, and with that step. The move's own comes first. */
typedef void ConditionVisitor(const FaganState *from, const Step *step, gpointer data);
void each_condition_of(const Tally *tally, Move move, ConditionVisitor *visit, gpointer data);
