/* Makes a launch's trace: see checker/trace.h. Each function does nothing unless the job asks. */
#pragma once

#include "checker/simulator/run/access.h"
#include "checker/trace.h"

void recorder_begin_attempt(void);
/* The access may be a stray one. */
void recorder_access(const Access *access);
void recorder_barrier(int line);
/* An access is left out of the counts of sectors, conflicts and idle lanes. */
void recorder_lose_warps(void);
void recorder_end_group(void);
/* Adds the trace to the job's summary, and returns it; or NULL if it is not wanted. */
Trace *recorder_keep_attempt(void);
