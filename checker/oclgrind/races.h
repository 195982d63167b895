/* Finds accesses to one byte by two work-items with nothing to order them.
 *
 * Oclgrind has a race detector, but it is slow, reports in prose, and rejects the usual
 * compare-and-swap loop. */
#pragma once

#include "checker/oclgrind/events.h"

void races_begin_launch(void);
void races_begin_group(void);
void races_barrier(bool local_fence, bool global_fence);
/* Takes an access within bounds. Reports at most one race a launch. */
void races_access(const Access *access);
