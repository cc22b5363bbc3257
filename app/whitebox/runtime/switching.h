/* What lets one build hold all the mutants. It follows mapping.h, and FAGAN_SWITCHBOARD is the path
 * of a file of FAGAN_MUTANTS numbers. The first is the mutant that is switched on, or 0. While that
 * is 0, each other is set as its mutant is reached. */
#ifndef FAGAN_SWITCHING_H
#define FAGAN_SWITCHING_H

static unsigned *fagan_switchboard;

static __inline__ __attribute__((unused, no_sanitize_thread)) int fagan_is(unsigned mutant)
{
    if (__builtin_expect(!fagan_switchboard, 0))
        fagan_switchboard =
            (unsigned *)fagan_map(FAGAN_SWITCHBOARD, FAGAN_MUTANTS * sizeof(unsigned));
    if (!fagan_switchboard[0])
        fagan_switchboard[mutant] = 1;
    return fagan_switchboard[0] == mutant;
}

#endif
