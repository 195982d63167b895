/* The model behind the estimate. A launch needs some amount of each term, and each term takes a
 * fitted time in one part of the GPU. The parts work side by side. */
#pragma once

#include "checker/estimate/estimate.h"

/* Each Need is a term, and so are these. */
enum {
    TERM_MEMORY_BYTES = NEED_COUNT,
    TERM_SCATTERED_BYTES,
    TERM_QUEUED_ATOMICS,
    TERM_CHAIN_FAR_MISSES, /* the further wait for those that the L2 cache misses too */
    TERM_CHAIN_FAR_SHARES,
    TERM_WAVES,
    TERM_GROUPS,
    TERM_LAUNCH,
    TERM_COUNT,
};

typedef struct {
    const char *name;
    Bound bound;
} Term;

extern const Term model_terms[TERM_COUNT];

/* Nanoseconds for one of each term, as `clbench estimate fit` prints them. */
extern const double model_weights[TERM_COUNT];

/* Returns nanoseconds. */
double model_time(const Demand *demand, const double weights[TERM_COUNT], Bound *bound);
