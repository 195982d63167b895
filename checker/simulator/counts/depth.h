/* Finds a launch's depth: the longest chain of memory accesses that must follow one another. */
#pragma once

#include "checker/simulation.h"
#include "checker/simulator/run/access.h"

void depth_begin(void);
void depth_access(const Access *access, unsigned lane, int line);
/* The group has come together, so it has waited for its busiest work-item. */
void depth_settle(void);
void depth_end_group(void);
/* Groups run side by side, so only the deepest is charged to its lines, as METRIC_DEPTH. */
void depth_end_launch(LaunchCounts *launch);
