/* For a criterion about a host: runs on cases of its own, and findings about their calls. */
#pragma once

#include "grader/judge/attempt.h"

/* One run under the strict driver. NULL after trouble. */
Outcome *trial_run(Attempt *attempt, const Case *test);
/* Fails the criterion if anything is amiss but a leak, which is kept for "releases all that it
 * made". A wrong answer gets `advice`, if given. */
bool trial_passes(Attempt *attempt, const Outcome *outcome, const char *advice);
/* Fails the criterion at a call or a launch, which may be NULL. It takes over `text`, whose first
 * line says what happened; the rest is advice. */
void trial_fail(Attempt *attempt, const Outcome *outcome, const json_t *call, const char *kind,
                char *text);
/* Fails the criterion if the host read or mapped more than `allowed` bytes from the device. */
void trial_limit_downloads(Attempt *attempt, const Outcome *outcome, size_t allowed,
                           const char *advice);
