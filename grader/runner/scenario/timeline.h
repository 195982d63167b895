/* The fake clock: the device's side. It says when each command starts and ends, and adds it to the
 * reply's timeline. One starts once it has been submitted, what it waits for has ended, and its
 * engine is free. */
#pragma once

#include "grader/runner/scenario/seconds.h"

void timeline_begin(void);
void timeline_add(Command *command);

/* Starts all that starts by `now`, the host's present time. */
void timeline_catch_up(Nanoseconds now);
/* Goes on until this command has started. */
void timeline_settle(const Command *command);
/* When the next running command ends; far away if none runs. */
Nanoseconds timeline_next_end(Nanoseconds now);

Nanoseconds timeline_transfer_time(size_t bytes);
