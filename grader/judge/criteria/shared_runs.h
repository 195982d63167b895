/* The runs that several criteria look at, which the attempt keeps. An outcome is NULL as from
 * attempt_run. */
#pragma once

#include "grader/judge/attempt/attempt.h"

/* The kernel in the simulator, or the host under the strict driver, on one of the small shapes.
 * It joins the attempt's `small_runs`. Also NULL for a case that is skipped. */
const Outcome *small_run(Attempt *attempt, Part part, size_t index);
/* The last of them that has been made, or NULL. */
const Outcome *last_small_run(const Attempt *attempt, Part part);
/* The kernel in the simulator, with its traffic counted. Each shape is run once. */
const Outcome *counted_run(Attempt *attempt, Shape shape);
/* The same, but a fault in it cuts the running criterion off, and then the outcome is NULL. */
const Outcome *faultless_counted_run(Attempt *attempt, Shape shape);
/* One of the suite's large cases. Each is made once. */
const Case *large_case(Attempt *attempt, size_t index);
/* The last large case, or with none the last small one. */
const Case *final_case(Attempt *attempt);
/* Whether its arrays are small enough. A large case is then simulated for at most so many steps. */
bool fits_the_simulator(const Case *test);
enum { LARGE_CASE_STEPS = 60000000 };

/* Whether a run that need not finish met its limit before any fault showed. */
bool was_cut_short(const Outcome *outcome);
/* The kernel's first small run with a fault for certain, whatever its answers; or NULL. */
const Outcome *first_unsafe_run(const Attempt *attempt);

/* Whether the case needs what that runner's device lacks. If so, a note tells the student. */
bool case_is_skipped(Attempt *attempt, const Case *test, RunnerKind runner);
