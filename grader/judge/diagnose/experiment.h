/* One run of an experiment. */
#pragma once

#include "grader/judge/attempt/attempt.h"

enum { EXPERIMENT_SECONDS = 30 };

/* A quiet run of `test` in the simulator, otherwise like the one in `outcome`. */
Run run_like(const Outcome *outcome, const Case *test);
/* Never NULL. The caller frees it. */
Outcome *experiment(Executable *executable, Run run);
/* It ran to its end, with no fault for certain. Its answer may be wrong. */
bool ran_cleanly(const Outcome *outcome);

/* A case of the attempt, which the caller may change, and frees. */
Case *experiment_case(const Attempt *attempt, Shape shape, bool has_small_numbers);
