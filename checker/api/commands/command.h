/* Commands, and the order that queues and events put them in. */
#pragma once

#include "checker/api/core/host_memory.h"
#include "checker/api/core/object.h"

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
