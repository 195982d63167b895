/* The most arithmetic and memory traffic that a device is seen to manage in a second. */
#pragma once

#include "grader/judge/runs/runner_pool.h"

/* In floating-point operations or bytes a second, or 0 if the device would not run the test. It is
 * measured once for each device and driver, and kept in the workspace's state. `seen` is a rate
 * that the device is known to reach, or 0: a kept peak below it was taken on a busy machine, and is
 * taken again. */
double device_peak(RunnerPool *runners, Resource resource, double seen);
