/* From evidence and counts to findings that a learner can act on. */
#pragma once

#include "checker/evidence.h"
#include "checker/simulation.h"
#include "common/finding.h"

/* Picks, from all the evidence of a run, the fault that the rest follows from, and words it. */

/* NULL if nothing is certain. */
const Evidence *kernel_root_cause(EvidenceList evidence);
/* Leaks are left out. What is only suspected counts only if the result is bad. NULL if nothing
 * counts. */
const Evidence *host_root_cause(EvidenceList evidence, bool result_is_bad);

/* The finding has the words, but no places yet. */
Finding *finding_from(const Evidence *evidence);

/* Explains the simulator's counts: how much, on which line, and in what pattern. The finding for a
 * count above `allowed`. It has the costliest line's number, but no file yet. */
Finding *cost_finding(Traffic traffic, Metric metric, double allowed, const char *label);
