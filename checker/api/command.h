/* Queues, and the commands in them. A command is its own event. */
#pragma once

#include "checker/api/clock.h"
#include "checker/api/hostmemory.h"
#include "checker/api/object.h"

typedef struct Command Command;
typedef struct Buffer Buffer;

typedef struct {
    Object object;
    cl_command_queue_properties properties;
    size_t enqueued, flushed; /* counts of commands */
    Command *gate; /* what every new command waits for: the last command, or the last barrier */
} Queue;

/* A command's use of a buffer. */
typedef struct {
    Buffer *buffer;
    size_t offset, size;
    bool writes;
    bool is_exact; /* a kernel, or a rectangle, may use only some of those bytes */
} Touch;

/* A command's place on the timeline. */
typedef struct {
    Nanoseconds queued, submitted, start, end;
    bool is_flushed, is_awaited;
    bool is_known; /* it has started, so its end is settled */
    bool is_lost;  /* a reset of the device ends it, or came before it */
    double work;   /* a kernel's seconds at full speed */
} Times;

struct Command {
    Object object;
    Queue *queue; /* NULL for a user event */
    size_t place; /* how many came before it there */
    cl_command_type type;
    cl_int status;
    GPtrArray *waits_for;
    GArray *touches;

    Range host; /* the host memory that it reads or fills */
    bool fills_host;
    bool host_has_gaps; /* between the rows of a rectangle */
    void *promised;     /* a copy of what it is to read there, made when it was enqueued */

    cl_int (*run)(Command *command); /* NULL for a marker */
    void *details;                   /* for `run`; freed with the command */

    GSList *callbacks;
    unsigned polls;
    int64_t first_polled; /* in real microseconds */
    unsigned visit;
    Times times;
    json_t *numbers; /* a launch's uint arguments by name, on the made-up clock */
};

/* The last three parameters of every clEnqueue... function. */
typedef struct {
    cl_uint count;
    const cl_event *waits;
    cl_event *event;
} Events;

/* Checks the queue and the wait list. Returns NULL if the call has failed, now or earlier. */
Command *command_new(Call *call, cl_command_queue handle, cl_command_type type, Events events);
void command_touch(Command *command, Touch touch);
/* Gives the command, and all that it still waits for, a new number in `visit`, and returns that. */
unsigned command_mark_predecessors(Command *command);
/* Puts the command in its queue, hands out its event, and waits for it if asked. */
cl_int command_enqueue(Call *call, Command *command, bool blocking, Events events);

Command *user_event_new(const Call *call, Object *context);
/* Calls the callbacks that the command's status has made due. */
void command_notify(Command *command);
/* The events of a list, for g_ptr_array_unref. `invalid` is the error for a malformed list. */
GPtrArray *events_get(Call *call, cl_uint count, const cl_event *events, const Object *partner,
                      cl_int invalid);
