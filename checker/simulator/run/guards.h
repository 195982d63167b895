/* Finds the conditions that must go one way for a block to be reached, within its function. */
#pragma once

#include "checker/evidence.h"
#include "checker/simulator/instrument/code.h"

typedef struct {
    Ingredients tested;
    bool tests_stride_with_id; /* in one condition */
    bool parts_lanes;          /* one that is no loop's depends on the work-item */
    const Branch *nearest;     /* of those that have most to do with the index; or NULL */
} Guards;

Guards guards_of(unsigned block, Ingredients index);

/* Starts the advice with a warning, if a function with a barrier is called in the block or before
 * it, under a condition that depends on the work-item. Work-items that make that call in different
 * rounds of a loop still meet at its barriers, so no divergence is seen. */
void warn_of_guarded_meeting(Evidence *evidence, unsigned block);

/* Whether the block is in a loop, and no loop that it is in has a barrier. */
bool is_in_loop_without_barrier(unsigned block);
