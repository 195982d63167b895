/* Explains the simulator's counts: how much, on which line, and in what pattern. */
#pragma once

#include "checker/metrics.h"
#include "grader/report/result.h"

/* `traffic` is as checker/oclgrind/traffic.h gives it. */
double cost_total(const json_t *traffic, Metric metric);

/* The finding for a count above `allowed`. It has the costliest line's number, but no file yet. */
Finding *cost_finding(const json_t *traffic, Metric metric, double allowed, const char *label);
