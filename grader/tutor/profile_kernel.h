/* What an exercise's kernel asks of the device: the simulator counts it, and the device times it.
 */
#pragma once

#include "checker/profile/profile.h"
#include "grader/judge/attempt.h"

/* Adds to the report what can be found of these two, and a note for what cannot:
 *   "memory"    {"label", "sentence", "spaces": [{"name", "read", "written"}]}
 *   "roofline"  {"label", "sentence", "operations", "bytes", "peak_operations", "peak_bytes"},
 *               each for a second */
void profile_kernel(Profile *profile, Attempt *attempt);
