/* Counts each source line's memory traffic, in the terms of checker/metrics.h. */
#pragma once

#include "checker/oclgrind/events.h"
#include "checker/simulation.h"

/* Work and depth count a vector as the 32-bit words in it. */
static inline uint64_t words_in(size_t bytes)
{
    return (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

void traffic_begin(void);
void traffic_access(const Access *access);
void traffic_charge(const void *instruction, Metric metric, uint64_t amount);
/* Work-items have come together, at a barrier or the group's end, so their warps are complete. */
void traffic_settle(void);

Traffic traffic_summary(void);
