/* Commands, and the order that queues and events put them in. */
#pragma once

#include "checker/api/core/core.h"

/* Those that have been enqueued and have not run, oldest first. */
extern GQueue pending_commands;

/* The last three parameters of every clEnqueue... function. */
typedef struct {
    cl_uint count;
    const cl_event *waits;
    cl_event *event;
} Events;

/* Checks the queue and the wait list. Returns NULL if the call has failed, now or earlier. */
Command *command_new(Call *call, cl_command_queue handle, cl_command_type type, Events events);
Command *user_event_new(const Call *call, Object *context);
/* The events of a list, for g_ptr_array_unref. `invalid` is the error for a malformed list. */
GPtrArray *events_get(Call *call, cl_uint count, const cl_event *events, const Object *partner,
                      cl_int invalid);

/* Gives the command, and all that it still waits for, a new number in `visit`, and returns that. */
unsigned command_mark_predecessors(Command *command);
bool accesses_overlap(const BufferAccess *a, const BufferAccess *b);

typedef void(CL_CALLBACK *EventFunction)(cl_event, cl_int, void *);
void command_add_callback(Command *command, cl_int status, EventFunction function, void *data);
/* Calls the callbacks that the command's status has made due. */
void command_notify(Command *command);

/* By the DeviceClock, or else in real time. */
Nanoseconds device_time(void);

/* A driver may hold commands back until their queue is flushed, so a host that waits for one that
 * is not may wait for ever. */

/* What clFlush does, and so does a blocking call or the release of the queue. */
void queue_flush(Queue *queue);
/* Hands the device all the queues that the command depends on. A wait does that in the end, even
 * if the host did not flush them. */
void submit_for(Command *command);
/* Whether the command, and all that it still waits for, has been flushed. */
bool flush_is_done_for(Command *command);

/* Reports a command that `waiter` depends on, and that was never flushed. */
void flush_require(const Call *waiter, Command *command);

/* When commands run: only once the host waits for them, and then the latest first. So a pending
 * command is exactly one that the host has no right to think finished. */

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

/* The checks that commands go through as they are enqueued and run, and at the end. */

/* Compares a command that is being enqueued with those that are pending. */
void hazards_check(Command *command);

/* Checks what a command that is about to run would find in the buffers that it uses. */
void buffers_check_use(const Command *command);
/* Reports what the host has left half done. */
void buffers_check_finished(void);

/* For a command that is being enqueued, and does not block. */
void copy_watch(Command *command);
/* Checks one that is about to run. Returns false if its memory is gone. */
bool copy_check(const Command *command);
/* Reports a pending one whose memory is being freed, and returns it; or NULL. */
Command *copies_check_free(Range freed);
/* Reports the worst of those that are pending when the run ends. */
void copies_check_finished(void);
