/* What an exercise's kernel asks of the device: the simulator counts it, and the device times it.
 */
#pragma once

#include "checker/profile/profile.h"
#include "grader/judge/attempt/attempt.h"

/* Fills in the memory traffic and the roofline, or adds a note on why one cannot be had. */
void profile_kernel(Profile *profile, Attempt *attempt);
