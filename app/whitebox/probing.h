/* Where a function's probes go, and what follows from each. A probe sits at a *site*: the entry,
 * the exit, a written condition or switch, or a statement that a call or a macro may keep from
 * being reached. Each way to leave a site is a Step, which implies all that must run before the
 * next site. */
#pragma once

#include "whitebox/events.h"
#include "whitebox/unit.h"

typedef struct {
    guint id;
    const Node *site;
    const Edge *edge; /* NULL at the exit */
    GPtrArray *sure;  /* the Nodes that it implies, in order, from the site on */
    GPtrArray *next;  /* the sites that can follow */
    gboolean ends;    /* the call, or the program */
    gboolean folds;   /* it goes back in the text */
    int verdict;      /* TRUE or FALSE if it settles its decision; else UNSETTLED */
} Step;

constexpr int UNSETTLED = -1;

typedef struct {
    const Unit *unit;
    const Routine *routine;
    GHashTable *editables;
    Stretch body;
    GPtrArray *steps;
    int *first_step;  /* by node; -1 if it is no site */
    gboolean *live;   /* by node: no constant keeps it from running */
    gboolean *unsure; /* by node: it may run without the trace showing it */
    gboolean folds;
    GPtrArray *decisions; /* the Forks that have a site at each condition */
    GPtrArray *loops;     /* those whose rounds the trace shows */
    GPtrArray *relations; /* Relation */

    /* facts.c */
    GPtrArray *events;
    GPtrArray *definitions; /* Event, of the variables that the trace follows */
    GHashTable *wanted; /* such a Variable -> for each node, whether its value may yet be used */
    guint words;
} Probing;

typedef struct {
    const Node *node;
    const Expr *expr;
} Relation;

/* The routine was read TO_PROBE. */
Probing *probing_new(const Unit *unit, const Routine *routine, CXCursor cursor);

static inline const Step *probing_step(const Probing *probing, guint id)
{
    return probing->steps->pdata[id];
}

/* And not just as a constant says. */
static inline gboolean node_branches(const Node *node)
{
    return node->out->len > 1 && !node_edge(node, 0)->never && !node_edge(node, 1)->never;
}

static inline gboolean is_site(const Probing *probing, const Node *node)
{
    return probing->first_step[node->id] >= 0;
}

static inline gboolean is_seen(const Probing *probing, const Node *node)
{
    return probing->live[node->id] && !probing->unsure[node->id];
}

/* The measured decision that the node is a condition of, or NULL. */
const Fork *decision_at(const Probing *probing, const Node *node);

/* facts.c: what a call has done so far that still matters, as bits. For each loop: that it is in
 * it, has begun a round, and has begun a second. For each definition: that it has not been
 * replaced. */

void facts_define(Probing *probing);
gboolean facts_hold_definition(const Probing *probing, const guint *facts, guint definition);
void facts_set_definition(const Probing *probing, guint *facts, guint definition, gboolean holds);
gboolean is_wanted(const Probing *probing, const Variable *variable, const Node *node);

/* Either may be NULL. `rounds` is 2 for any more than one. */
typedef struct {
    void (*used)(gpointer data, const Event *use, const guint *facts);
    void (*left)(gpointer data, guint loop, int rounds);
    gpointer data;
} Onlooker;

void facts_pass(const Probing *probing, const Node *node, guint *facts, const Onlooker *onlooker);

/* What the step does to the facts, as runtime/trace.h has it. */
void facts_write_masks(const Probing *probing, const Step *step, guint *masks);

/* placing.c: prepares the trace in `path`, and gives an object of the "prologue" and the "edits"
 * that put the probes in; or NULL if the file cannot be written. `classes` get their marks. */
json_t *probes_place(const Probing *probing, int number, const char *path, json_t *classes);

/* Whether the value in a row of `classes` is one that the criterion of boundaries asks for. */
gboolean is_boundary(const json_t *row);

/* Each relation has marks for unordered, less, equal and greater. Those of the classes follow. */
constexpr guint RELATION_MARKS = 4;
