/* The made-up clock: the device's side. It says when each command starts and ends. When a command
 * really runs is still up to schedule.h, and is never before its end here.
 *
 * A command starts once it has been flushed, what it waits for has ended, and its engine is free.
 * With the clock off, commands are stamped with the real time and nothing else happens. */
#pragma once

#include "checker/api/command.h"

void timeline_begin(void);
void timeline_add(Command *command);

/* Hands a queue's commands to the device. */
void timeline_flush(const Queue *queue);
/* Flushes all the queues that the command depends on, as a wait does. */
void timeline_flush_for(Command *command);

/* Brackets the real run of a command that no user event holds up. The host waits for its end. */
void timeline_await(Command *command);
void timeline_ran(Command *command);
/* A user event ends now. */
void timeline_end_user_event(Command *event);
/* CL_QUEUED, CL_SUBMITTED, CL_RUNNING or CL_COMPLETE, at the host's present time. */
cl_int timeline_status(const Command *command);
/* Starts all that starts by the host's present time. */
void timeline_catch_up(void);
/* When the next running command ends; far away if none runs. */
Nanoseconds timeline_next_end(void);

Nanoseconds timeline_transfer_time(size_t bytes);
/* The commands that have started, as grader/judge/cases/timing.h describes them. */
json_t *timeline_describe(void);
