/* The trace of one function: a file that Fagan prepares, and that every test process maps. So it
 * survives threads, fork, _exit and any signal. This header goes into the user's code, and so is
 * C89 with GNU extensions, and includes nothing.
 *
 * Each probe reports a *step*. The trace is a tree of the steps that calls took, with a state for
 * each different beginning, so a call that does nothing new only walks it and counts. Where a loop
 * goes round, the tree folds: two states are one if they agree on the last steps, back to the first
 * that repeats, and on their *facts*. Those are bits that Fagan defines by masks. */
#ifndef FAGAN_TRACE_H
#define FAGAN_TRACE_H

#define FAGAN_TRACE_BYTES (64 << 20)
#define FAGAN_CHAINS 65536

/* Offsets are in bytes, from the start of the file. */
typedef struct {
    unsigned lock;
    unsigned loaded;  /* a test program holds the function */
    unsigned differs; /* its compiler took another branch of an #if */
    unsigned full;    /* so from then on there is one state for each step */
    unsigned steps;
    unsigned words; /* of facts */
    unsigned state_size;
    unsigned stamp;
    unsigned masks;   /* for each step: whether it folds; then keep, set and carry for each word */
    unsigned stamps;  /* for each step */
    unsigned weights; /* for each step; every row of the basis times these is 0 */
    unsigned basis;   /* steps x steps; a row starts with 1 on the diagonal, or is all 0 */
    unsigned chains;  /* of the states that can be folded into, by their keys */
    unsigned rounds;  /* the most of each loop, in 64 bits */
    unsigned marks;   /* of what values were seen, in 16 bits */
    unsigned root;
    unsigned used;
    unsigned long long counts[]; /* of each step */
} FaganTrace;

/* Its facts follow `next`. */
typedef struct {
    unsigned long long key;
    unsigned chain;
    unsigned parent;
    unsigned step;
    unsigned next[]; /* for each step, the offset of its state; or 0 */
} FaganState;

#define FAGAN_AT(type, trace, offset) ((type *)((char *)(trace) + (offset)))
#define FAGAN_FACTS(trace, state) ((state)->next + (trace)->steps)

#endif
