/* Estimates the time that launches would take on the reference GPU, and says what bounds it.
 * docs/estimate.md has the model, and how well it does. */
#pragma once

#include "checker/demand.h"

#define REFERENCE_GPU "NVIDIA H100"

typedef enum {
    BOUND_MEMORY,
    BOUND_L2,
    BOUND_L1,
    BOUND_LOCAL,
    BOUND_ATOMICS,
    BOUND_ARITHMETIC,
    BOUND_GROUPS,
    BOUND_LATENCY,
    BOUND_FEW_ITEMS, /* latency too, in a launch that does not fill the GPU */
    BOUND_LAUNCH,
    BOUND_PRIVATE, /* an array that cannot stay in registers; the model does not see its addresses
                    */
    BOUND_COUNT,
} Bound;

typedef struct {
    long nanoseconds; /* to three figures; 0 if there is no estimate */
    Bound bound;
} Estimate;

extern const struct Schema estimate_schema;

/* For launches that run one after another. The bound is that of the longest. There is no estimate
 * if there are none, if one was not sampled, or if one has BOUND_PRIVATE, which is then the bound.
 */
Estimate estimate_launches(Demands demands);

/* "about 310 µs, bound by memory bandwidth". The caller frees these. */
char *estimate_text(Estimate estimate);
/* "310 µs" */
char *estimate_time_text(Estimate estimate);
