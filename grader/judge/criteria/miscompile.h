/* Tells a fault of PoCL's compiler from a fault of the kernel.
 *
 * PoCL turns a group into loops between its barriers, and its optimiser sometimes gets that wrong
 * where a whole group returns early: work-items then run code that their guard excludes. */
#pragma once

#include "grader/judge/attempt/attempt.h"

/* For a kernel's failed run on the device. True if the device is PoCL, the kernel passes a barrier,
 * and the same case is faultless both in the simulator and on the device without optimisation. The
 * student's later builds are then unoptimised too, and a note says why. */
bool excuse_miscompilation(Attempt *attempt, Run run);
