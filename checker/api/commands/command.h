/* Commands, and the order that queues and events put them in. */
#pragma once

#include "checker/api/core/storage.h"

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
/* Holds the events of a list, until g_ptr_array_unref. `invalid` is the error for a malformed one.
 */
GPtrArray *events_get(Call *call, cl_uint count, const cl_event *events, const Object *partner,
                      cl_int invalid);

/* Notes, and holds, a buffer that the command uses. */
void command_add_access(Command *command, BufferAccess access);
void command_add_box(Command *command, const Box *box, bool writes);
void command_set_host(Command *command, const Box *box, bool fills);
void command_drop_buffers(Command *command);
/* Lets go of all that it needed in order to run. */
void command_strip(Command *command);

bool command_is_pending(const Command *command);
bool command_is_mapping(const Command *command);
/* The command and all that it still waits for, back to the call numbered `oldest`. Gives them all
 * the same new number in `visit`. The caller frees the array. */
GPtrArray *command_predecessors(Command *command, size_t oldest);
/* Whether a user event that has not ended is among them. */
bool has_user_event(const GPtrArray *predecessors);
bool accesses_overlap(const BufferAccess *a, const BufferAccess *b);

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

/* Runs the command and all that it waits for, unless an unfinished user event is in the way. One
 * that nothing else holds is then gone. */
bool schedule_try(Command *command);
/* Tries each pending command that is `wanted`. With NULL, all are. */
void schedule_run_where(bool (*wanted)(Command *command));
/* Blocks until the command has run. If it ended in an error, so does the call. */
void schedule_wait(Call *call, Command *command);
/* Only pending commands need these bytes now. Too many of those make everything run. */
void schedule_note_garbage(size_t bytes);

/* Ends what is pending when the run ends; if it `reports`, a pending read is a fault. */
void schedule_finish(bool reports);

/* Callbacks. */

typedef void(CL_CALLBACK *EventFunction)(cl_event, cl_int, void *);
void command_add_callback(Command *command, cl_int status, EventFunction function, void *data);
/* Calls the callbacks that the command's status has made due. */
void command_notify(Command *command);
/* From now on, commands with callbacks also run when the host falls silent: it may be waiting for
 * a callback, by means that the driver cannot see. */
void callbacks_watch(void);

/* Mappings. Each is counted as a GRcBox, and its buffer's root has it until it is retired. */

/* Of `device`, in memory of its own unless the buffer has the host's. NULL if there is no room. */
Mapping *mapping_new(const Call *call, const Box *device, cl_map_flags flags);
void mapping_release(void *mapping);
/* It is over. Its memory stays a while, so that a late use of it is recognised. */
void mapping_retire(Mapping *mapping);
void mappings_end(void);
/* The memory given with CL_MEM_USE_HOST_PTR, for a box of that buffer or image. */
Box host_storage_of(const Box *device);

/* The checks that commands go through as they are enqueued and run, and at the end. */

/* Compares a command that is being enqueued with those that are pending. */
void hazards_check(Command *command);
void hazards_forget(Command *command);

/* A kernel need not write a buffer just because it may. This gives the list for evidence that rests
 * on the write; it reaches the run's own list if the kernel does change the buffer. */
EvidenceList *evidence_if_written(BufferAccess *access);
/* Round the command's work. */
void writes_watch(Command *command);
void writes_confirm(Command *command);

/* Checks what a command that is about to run would find in the buffers that it uses. */
void buffers_check_use(Command *command);
/* From now on, the host must leave the memory given with CL_MEM_USE_HOST_PTR as it is. */
void buffer_watch_host_pointer(Buffer *root);
/* A command that has run may have brought that memory and the buffer into step. */
void buffers_note_copy(const Command *command);
/* Reports what the host has left half done. */
void buffer_check_finished(const Buffer *root);
void buffers_check_finished(void);

/* For a command that is being enqueued. */
void copy_watch(Command *command, bool blocking);
void copy_forget(Command *command);
/* Checks one that is about to run. Returns false if its memory is gone. */
bool copy_check(const Command *command);
/* Reports a pending one whose memory is being freed, and returns it; or NULL. */
Command *copies_check_free(Range freed);
/* Reports the worst of those that are pending when the run ends. */
void copies_check_finished(void);
/* Whether all of the range can still be read. */
bool host_is_there(Range range);
