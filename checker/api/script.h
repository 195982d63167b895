/* Launches whose times on the made-up clock follow a script; see case_launch_times in
 * grader/judge/cases/timing.h. */
#pragma once

#include <stddef.h>

/* The seconds of the next launch in groups of this size; 0 if the case has no script for it. */
double script_next_seconds(size_t group_items);
