/* What the probes call. It follows trace.h and mapping.h. */
#ifndef FAGAN_TRACING_H
#define FAGAN_TRACING_H

#define FAGAN_PRIME 2147483647ULL
#define FAGAN_RARE static __attribute__((unused, noinline, cold, no_sanitize_thread))
#ifdef __OPTIMIZE__
#define FAGAN_QUICK static __inline__ __attribute__((always_inline))
#else
#define FAGAN_QUICK static __attribute__((unused))
#endif
#define FAGAN_LOAD(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define FAGAN_STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)

/* Its address goes to no function that is not inlined, so that it can stay in registers. */
typedef struct {
    FaganTrace *trace;
    unsigned long at;       /* the offset of its state */
    unsigned long before;   /* the same, as the last round of a loop began */
    unsigned *counts;       /* in this call, of each step that the basis needs */
    unsigned long long sum; /* of those counts times their weights */
    unsigned long long *rounds;
} FaganCall;

/* Whoever holds the lock may have been killed, so after seconds it is taken from them. */
FAGAN_RARE void fagan_lock(FaganTrace *trace)
{
    unsigned long tries = 0;

    while (__atomic_exchange_n(&trace->lock, 1, __ATOMIC_ACQUIRE) && ++tries < 300000000)
        ;
}

FAGAN_RARE unsigned long long fagan_key(FaganTrace *trace, const FaganState *state)
{
    unsigned *stamps = FAGAN_AT(unsigned, trace, trace->stamps);
    unsigned long long key = 0;
    unsigned i;

#define FAGAN_MIX(value) (key = (key + (value) + 1) * 0x9E3779B97F4A7C15ULL, key ^= key >> 29)
    FAGAN_MIX(state->step);
    if (trace->full)
        return key;
    for (i = 0; i < trace->words; i++)
        FAGAN_MIX(FAGAN_FACTS(trace, state)[i]);
    for (trace->stamp++; state->parent && stamps[state->step] != trace->stamp;) {
        stamps[state->step] = trace->stamp;
        state = FAGAN_AT(FaganState, trace, state->parent);
        FAGAN_MIX(state->step);
    }
    return key;
}

/* The state that was just written at the end of the file, or an earlier one that is the same. */
FAGAN_RARE FaganState *fagan_fold(FaganTrace *trace, FaganState *state)
{
    const unsigned long long key = fagan_key(trace, state);
    unsigned *chain = FAGAN_AT(unsigned, trace, trace->chains) + key % FAGAN_CHAINS;
    unsigned at;

    for (at = *chain; at; at = FAGAN_AT(FaganState, trace, at)->chain) {
        if (FAGAN_AT(FaganState, trace, at)->key == key)
            return FAGAN_AT(FaganState, trace, at);
    }
    state->key = key;
    state->chain = *chain;
    *chain = trace->used;
    return state;
}

FAGAN_RARE unsigned fagan_extend(FaganTrace *trace, unsigned long at, unsigned step)
{
    const unsigned *mask = FAGAN_AT(unsigned, trace, trace->masks) + step * (1 + 3 * trace->words);
    FaganState *from = FAGAN_AT(FaganState, trace, at);
    FaganState *state;
    unsigned i;

    fagan_lock(trace);
    state = FAGAN_AT(FaganState, trace, trace->used);
    if (!from->next[step]) {
        trace->full = trace->used + (trace->steps + 2) * trace->state_size > FAGAN_TRACE_BYTES;
        state->step = step;
        state->parent = (unsigned)at;
        for (i = 0; i < trace->words; i++) {
            const unsigned facts = FAGAN_FACTS(trace, from)[i];
            FAGAN_FACTS(trace, state)
            [i] = ((facts | (facts & mask[3 + 3 * i]) << 1) & mask[1 + 3 * i]) | mask[2 + 3 * i];
        }
        if (mask[0] || trace->full)
            state = fagan_fold(trace, state);
        if (state == FAGAN_AT(FaganState, trace, trace->used))
            trace->used += trace->state_size;
        __atomic_store_n(&from->next[step], (unsigned)((char *)state - (char *)trace),
                         __ATOMIC_RELEASE);
    }
    __atomic_store_n(&trace->lock, 0, __ATOMIC_RELEASE);
    return from->next[step];
}

/* Threads may lose each other's counts, but never that there was one. The count is not in the
 * state, as a store to an address that is known so late holds up the loads behind it. */
FAGAN_QUICK void fagan_step(FaganCall *call, unsigned step)
{
    unsigned long long *count = &call->trace->counts[step];
    const unsigned long next = FAGAN_LOAD(&FAGAN_AT(FaganState, call->trace, call->at)->next[step]);

    call->at = __builtin_expect(next != 0, 1) ? next : fagan_extend(call->trace, call->at, step);
    FAGAN_STORE(count, FAGAN_LOAD(count) + 1);
}

/* Each step waits for the load of the one before. But a round mostly begins in the same state as
 * the last, and a processor that guesses so need not wait. The asms keep this from being folded. */
FAGAN_QUICK void fagan_run_ahead(FaganCall *call)
{
    unsigned long guess = call->before;

    __asm__("" : "+r"(guess));
    if (__builtin_expect(guess != call->at, 0)) {
        __asm__ __volatile__("");
        call->before = call->at;
    }
    call->at = call->before;
}

/* `record` is the offset of the most rounds that the loop has had. */
FAGAN_QUICK void fagan_round(FaganCall *call, unsigned loop, unsigned record)
{
    unsigned long long *most = FAGAN_AT(unsigned long long, call->trace, record);

    if (__builtin_expect(++call->rounds[loop] > FAGAN_LOAD(most), 0))
        FAGAN_STORE(most, call->rounds[loop]);
    fagan_run_ahead(call);
}

FAGAN_RARE unsigned long long fagan_inverse(unsigned long long number)
{
    unsigned long long power = 1;
    unsigned long long exponent;

    for (exponent = FAGAN_PRIME - 2; exponent;
         exponent >>= 1, number = number * number % FAGAN_PRIME)
        power = exponent & 1 ? power * number % FAGAN_PRIME : power;
    return power;
}

/* Adds a call's counts, which it uses up, to the basis; and mends the weights. */
FAGAN_RARE void fagan_learn(FaganTrace *trace, unsigned *counts)
{
    const unsigned steps = trace->steps;
    unsigned *weights = FAGAN_AT(unsigned, trace, trace->weights);
    unsigned column, k;

    fagan_lock(trace);
    for (column = 0; column < steps; column++) {
        unsigned *row = FAGAN_AT(unsigned, trace, trace->basis) + column * steps;
        const unsigned long long factor = counts[column] % FAGAN_PRIME;
        const unsigned long long inverse = factor && !row[column] ? fagan_inverse(factor) : 0;

        for (k = steps; factor && k-- > column;) {
            row[k] = inverse ? (unsigned)(counts[k] % FAGAN_PRIME * inverse % FAGAN_PRIME) : row[k];
            counts[k] = (unsigned)((counts[k] + (FAGAN_PRIME - row[k]) * factor) % FAGAN_PRIME);
        }
    }
    for (column = steps; column-- > 0;) {
        const unsigned *row = FAGAN_AT(unsigned, trace, trace->basis) + column * steps;
        unsigned long long sum = 0;

        for (k = column + 1; row[column] && k < steps; k++)
            sum = (sum + (FAGAN_PRIME - row[k]) * weights[k]) % FAGAN_PRIME;
        if (row[column])
            weights[column] = (unsigned)sum;
    }
    __atomic_store_n(&trace->lock, 0, __ATOMIC_RELEASE);
}

/* A folded tree cannot tell how often each call went round, which the rank of the paths needs. */
FAGAN_QUICK void fagan_count(FaganCall *call, unsigned step, unsigned weights)
{
    call->counts[step]++;
    call->sum += FAGAN_AT(unsigned, call->trace, weights)[step];
}

/* If the weights were mended during the call, this may learn what is known, which does no harm. */
FAGAN_QUICK void fagan_finish(FaganCall *call)
{
    if (__builtin_expect(call->sum % FAGAN_PRIME != 0, 0))
        fagan_learn(call->trace, call->counts);
}

/* What whitebox/placing.c writes. `n` is the function's number. */
/* clang-format off */
#define FAGAN_DECLARE(n, path) \
    static FaganTrace *fagan_trace_##n; \
    FAGAN_QUICK FaganTrace *fagan_open_##n(void) { \
        if (__builtin_expect(!fagan_trace_##n, 0)) \
            fagan_trace_##n = (FaganTrace *)fagan_map(path, FAGAN_TRACE_BYTES); \
        return fagan_trace_##n; \
    }
#define FAGAN_END(n, step) FAGAN_QUICK void fagan_end_##n(FaganCall *call) { fagan_##n(call, step, 0); }
#define FAGAN_ENTER(n, root, steps, loops, ...) \
    unsigned fagan_counts[steps] = {0}; \
    unsigned long long fagan_rounds[loops] = {0}; \
    FaganCall fagan_call __attribute__((cleanup(fagan_end_##n))) = {fagan_open_##n(), root, 0, fagan_counts, 0, fagan_rounds}; \
    { fagan_##n(&fagan_call, 0, 1); __VA_ARGS__ }
#define FAGAN_ANNOUNCE(n, odd) \
    static __attribute__((constructor)) void fagan_announce_##n(void) { \
        fagan_open_##n()->loaded = 1; \
        if (odd) fagan_trace_##n->differs = 1; \
    }
#define FAGAN_MARK(offset) FAGAN_STORE(FAGAN_AT(unsigned short, fagan_call.trace, offset), 1)
#define FAGAN_ORDER(marks, l, op, r) FAGAN_MARK((marks) + 2 * ((l) < (r)) + 4 * ((l) == (r)) + 6 * ((l) > (r))); (l) op (r)
#define FAGAN_CASE(value) ((__typeof__(fagan_s))value##ULL)
/* clang-format on */

#endif
