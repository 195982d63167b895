/* When commands run: only once the host waits for them, and then the latest first. So a pending
 * command is exactly one that the host has no right to think finished. */
#pragma once

#include "checker/api/command.h"

void schedule_add(Command *command, bool blocking);
const GQueue *schedule_pending(void);
/* Whether anything is pending but markers and unmaps. */
bool schedule_has_work(void);

/* Runs the command and all that it waits for, unless an unfinished user event is in the way. */
bool schedule_try(Command *command);
void schedule_run_all(void);
/* Blocks until the command has run. If it ended in an error, so does the call. */
void schedule_wait(Call *call, Command *command);

/* From now on, commands with callbacks also run when the host falls silent: it may be waiting for
 * a callback, by means that the trace cannot see. */
void schedule_watch_callbacks(void);

/* On the made-up clock, callbacks come as time passes. A host that idles may be waiting for one. */
void schedule_flush_callbacks(void);
void schedule_run_due_callbacks(void);

/* Reports memory that is being freed while a command still needs it. */
void schedule_check_free(void *block, size_t size);
/* Drops what is pending when the function returns; if `judged`, a pending read is a fault. */
void schedule_abandon(bool judged);
