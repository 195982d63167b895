/* The order in which a launch's groups, and a group's work-items, take their turns. */
#pragma once

#include "checker/simulation.h"

#include <stdint.h>

/* Which of `count` has the turn at `position`. */
uint64_t order_pick(const SimulatorOptions *options, uint64_t position, uint64_t count);
