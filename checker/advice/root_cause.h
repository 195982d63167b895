/* Picks, from all the evidence of a run, the fault that the rest follows from, and words it. */
#pragma once

#include "checker/evidence.h"
#include "common/finding.h"

/* NULL if nothing is certain. */
const Evidence *kernel_root_cause(EvidenceList evidence);
/* Leaks are left out. What is only suspected counts only if the result is bad. NULL if nothing
 * counts. */
const Evidence *host_root_cause(EvidenceList evidence, bool result_is_bad);

/* The finding has the words, but no places yet. */
Finding *finding_from(const Evidence *evidence);
