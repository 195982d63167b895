/* The library that is loaded into a profiled program, ahead of OpenCL's loader. It uses only libc.
 *
 * A driver may call back into the program, which may call OpenCL, so no lock of ours is ever held
 * across a call to the driver. */
#pragma once

#include "checker/dispatch/dispatch.h"
#include "checker/profile/recording.h"

#include <stddef.h>

/* Gives a table that records each call and passes it on to a copy of `table`. Call it once. */
const cl_icd_dispatch *profiler_over(const cl_icd_dispatch *table);
extern cl_icd_dispatch below;

/* Defines what is called, and timed, in place of the function in `below`. */
#define ADAPTED(type, name, ...)     \
    __typeof__(name) adapted_##name; \
    type adapted_##name(__VA_ARGS__)

/* This process's recording. The lock guards the queues too. */
Recording *recorder_lock(void);
void recorder_unlock(void);

typedef struct {
    const char *name;
    int64_t start;
    size_t bytes;
    cl_int error;
} TimedCall;

/* Ends the program unless the function `is_offered` below. */
TimedCall host_call_begin(const char *name, bool is_offered, size_t bytes);
void host_call_end(const TimedCall *call);

/* The arguments that say what an enqueued command does, by their names in OpenCL's header. */
typedef struct {
    cl_command_queue command_queue;
    cl_kernel kernel;
    size_t size;
    const size_t *region;
    cl_mem image, src_image, dst_image;
} CommandArguments;

/* What a program was built from. Kernels of one name are the same only if `id` is too. */
typedef struct {
    cl_program program;
    uint64_t id;
    char options[NAME_ROOM];
} Build;

/* Takes the lock. All zeros if the kernel is one of the device's own. */
Build build_of(cl_kernel kernel);

typedef struct Pending Pending;

typedef struct {
    cl_command_queue handle;
    cl_device_id device;
    unsigned references; /* the program's */
    bool hides_times;    /* the program did not ask for them */
    bool is_in_order;
    cl_queue_properties asked[16];
    size_t asked_bytes;

    uint16_t track;
    Pending *first, *last;
    bool is_claimed; /* a thread is collecting from it */
    bool is_aligned;
    int64_t offset;   /* from the device's clock to the host's */
    int64_t last_end; /* on the host's clock */
} Queue;

/* These need the lock. An entry is reused once its queue is released and has nothing pending. */
Queue *queue_find(cl_command_queue handle);
Queue *queue_at(size_t index);
void queues_forget(void);

/* Keeps a reference to the event until its times have been read. */
void command_watch(const TimedCall *call, const CommandArguments *arguments, cl_event event);
/* Records the commands that have ended. */
void commands_collect(void);
