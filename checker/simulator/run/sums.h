/* Lets threads share a launch whose atomic functions only add to buffers, and ignore the old
 * values. Each thread keeps sums of its own, which join the buffer when all have finished. */
#pragma once

#include "checker/simulator/run/worker.h"

/* Whether the order of groups can make no difference to the atomic function at sim_site. */
bool sums_suit(const Region *region, uint64_t offset, size_t size);
/* The place in this thread's sums for those bytes of the buffer. */
void *sums_place(Region *region, const uint8_t *bytes);
void sums_hand_in(Region *region);
