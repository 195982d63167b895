/* Explains the simulator's counts: how much, on which line, and in what pattern. */
#pragma once

#include "checker/simulation.h"
#include "common/finding.h"

/* The finding for a count above `allowed`. It has the costliest line's number, but no file yet. */
Finding *cost_finding(Traffic traffic, Metric metric, double allowed, const char *label);
