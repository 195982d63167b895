/* Runs a student's code on one small case and shows what came out, with no verdict. */
#pragma once

#include "checker/profile/profile.h"
#include "grader/judge/attempt/attempt.h"
#include "grader/judge/grader.h"

/* Returns false if the code did not build or did not finish. */
bool example_run(Grader *grader, const Exercise *exercise);

/* Builds what the student has written, and says whether it can run. For work done by grader_try. */
bool example_builds(Attempt *attempt);
/* The run on the device: of the student's host if there is one, else of the kernel. It has no case.
 */
Run example_plan(const Attempt *attempt);

/* Whether the code ran to its end. If not, the attempt says why. `outcome` is attempt_run's. */
bool example_has_finished(Attempt *attempt, const Outcome *outcome);

/* What an exercise's kernel asks of the device: the simulator counts it, and the device times it.
 * Fills in the memory traffic and the roofline, or adds a note on why one cannot be had. */
void profile_kernel(Profile *profile, Attempt *attempt);
