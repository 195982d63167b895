/* A job's time limit. Time spent waiting for a processor does not count, so that a busy machine
 * fails nobody. */
#pragma once

#include <signal.h>
#include <stdbool.h>

#define DEADLINE_SIGNAL (SIGRTMIN + 3)

/* With 0 seconds there is none. */
void deadline_set(double seconds);

/* Stops the clock, or starts it again. The judge's own limit still runs. */
void deadline_pause(bool pauses);

/* For the signal's handler: puts the deadline off by the time lost, and says whether it did. */
bool deadline_extend(void);
