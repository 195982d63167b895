/* When commands run: only once the host waits for them, and then the latest first. So a pending
 * command is exactly one that the host has no right to think finished. */
#pragma once

#include "checker/api/commands/command.h"

/* Puts the command in its queue, hands out its event, and waits for it if asked. */
cl_int command_enqueue(Call *call, Command *command, bool blocking, Events events);
/* Whether anything is pending but markers and unmaps. */
bool schedule_has_work(void);

/* Runs the command and all that it waits for, unless an unfinished user event is in the way. */
bool schedule_try(Command *command);
void schedule_run_all(void);
/* Blocks until the command has run. If it ended in an error, so does the call. */
void schedule_wait(Call *call, Command *command);

/* From now on, commands with callbacks also run when the host falls silent: it may be waiting for
 * a callback, by means that the driver cannot see. */
void schedule_watch_callbacks(void);
/* Has `action` done as soon as no command is pending. */
void schedule_when_idle(void (*action)(void *data), void *data);

/* Drops what is pending when the run ends; if it `reports`, a pending read is a fault. */
void schedule_abandon(bool reports);
