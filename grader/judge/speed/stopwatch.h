/* Times kernels on the device, on a job whose size suits it. */
#pragma once

#include "grader/judge/runs/executable.h"

typedef struct {
    char *label;     /* of the case that was timed; the caller frees it */
    double rates[2]; /* of each executable, in the units of Speed.work for each second */
} Timing;

/* Has both kernels built in the background, ready for stopwatch_time. */
void stopwatch_warm(Executable executables[2], guint32 seed);

/* Times one or two executables of a suite on the same case: the first of its `speed` shapes that
 * takes some milliseconds, or else the last. The label is NULL if not even the first would run. */
Timing stopwatch_time(Executable *executables, size_t count, guint32 seed);
