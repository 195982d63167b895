/* Reads each command's times from its event. It never waits or flushes, which would change what is
 * measured: it looks when the program enqueues, has waited, or ends. */
#include "checker/profile/preload/preload.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Pending {
    Pending *next;
    cl_event event;
    int64_t enqueued, bytes;
    uint16_t tally;
};

typedef struct {
    int64_t queued, start, end;
} Times;

static size_t bytes_of(const CommandArguments *arguments)
{
    if (!arguments->region)
        return arguments->size;
    cl_mem image = arguments->src_image ? arguments->src_image : arguments->dst_image;
    image = image ? image : arguments->image;
    size_t element = 1;
    if (image)
        below.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof element, &element, NULL);
    return arguments->region[0] * arguments->region[1] * arguments->region[2] * element;
}

/* After the driver's own, so that it runs before the driver shuts down. */
static void collect_at_exit(void)
{
    atexit(commands_collect);
}

static uint16_t tally_of_kernel(cl_kernel kernel)
{
    char function[1024] = "", name[sizeof function + NAME_ROOM];
    below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof function, function, NULL);
    const Build build = build_of(kernel);
    snprintf(name, sizeof name, "%s %s", *function ? function : "(unnamed)", build.options);
    const uint16_t tally = recording_tally(recorder_lock(), ACTIVITY_KERNEL, name, build.id);
    recorder_unlock();
    return tally;
}

static void add_pending(const TimedCall *call, const CommandArguments *arguments, Pending *pending)
{
    if (arguments->kernel)
        pending->tally = tally_of_kernel(arguments->kernel);
    Recording *recording = recorder_lock();
    if (!arguments->kernel)
        pending->tally = recording_tally(
            recording, strstr(call->name, "Kernel") ? ACTIVITY_KERNEL : ACTIVITY_TRANSFER,
            call->name + strlen("clEnqueue"), 0);
    Queue *queue = queue_find(arguments->command_queue);
    *(queue->first ? &queue->last->next : &queue->first) = pending;
    queue->last = pending;
    recorder_unlock();
}

void command_watch(const TimedCall *call, const CommandArguments *arguments, cl_event event)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, collect_at_exit);
    /* Markers and barriers are no work for the device. */
    if (strstr(call->name, "WithWaitList"))
        return;
    recorder_lock()->totals.untimed++;
    const bool is_known = queue_find(arguments->command_queue);
    recorder_unlock();
    Pending *pending = is_known ? malloc(sizeof *pending) : NULL;
    if (!pending)
        return;
    *pending =
        (Pending){.event = event, .enqueued = call->start, .bytes = (int64_t)bytes_of(arguments)};
    below.clRetainEvent(event);
    add_pending(call, arguments, pending);
    commands_collect();
}

static int64_t time_of(cl_event event, cl_profiling_info name)
{
    cl_ulong time = 0;
    below.clGetEventProfilingInfo(event, name, sizeof time, &time, NULL);
    return (int64_t)time;
}

/* The device's clock starts elsewhere, and drifts. But a command was not queued before its call
 * began, and has ended by now: the offset moves only as far as those two facts demand. */
static Span on_host_clock(Queue *queue, const Pending *pending, Times times)
{
    const int64_t least = pending->enqueued - times.queued, most = recording_now() - times.end;
    if (!queue->is_aligned || queue->offset < least)
        queue->offset = least;
    if (queue->offset > most)
        queue->offset = most;
    queue->is_aligned = true;
    int64_t start = times.start + queue->offset;
    if (queue->is_in_order && start < queue->last_end)
        start = queue->last_end;
    queue->last_end = start + times.end - times.start;
    return (Span){.start = start,
                  .end = queue->last_end,
                  .wait = times.start - times.queued,
                  .bytes = pending->bytes,
                  .track = queue->track,
                  .tally = pending->tally};
}

static void record(Queue *queue, const Pending *pending)
{
    Times times = {time_of(pending->event, CL_PROFILING_COMMAND_QUEUED),
                   time_of(pending->event, CL_PROFILING_COMMAND_START),
                   time_of(pending->event, CL_PROFILING_COMMAND_END)};
    if (!times.start || times.end < times.start)
        return;
    if (!times.queued || times.queued > times.start)
        times.queued = times.start;
    Recording *recording = recorder_lock();
    recording->totals.untimed--;
    recording_add(recording, on_host_clock(queue, pending, times));
    recorder_unlock();
}

/* Only the thread that has claimed a queue takes from its front. */
static void collect_from(Queue *queue, Pending *oldest)
{
    while (oldest) {
        cl_int status = CL_INVALID_EVENT;
        below.clGetEventInfo(oldest->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                             &status, NULL);
        if (status > CL_COMPLETE)
            return;
        if (status == CL_COMPLETE)
            record(queue, oldest);
        below.clReleaseEvent(oldest->event);
        recorder_lock();
        Pending *next = queue->first = oldest->next;
        recorder_unlock();
        free(oldest);
        oldest = next;
    }
}

void commands_collect(void)
{
    recorder_lock();
    Queue *queue;
    for (size_t i = 0; (queue = queue_at(i)); i++) {
        Pending *oldest = queue->first;
        if (!oldest || queue->is_claimed)
            continue;
        queue->is_claimed = true;
        recorder_unlock();
        collect_from(queue, oldest);
        recorder_lock();
        queue->is_claimed = false;
    }
    recorder_unlock();
}

static cl_int after_collecting(cl_int status)
{
    commands_collect();
    return status;
}

ADAPTED(cl_int, clFinish, cl_command_queue queue)
{
    return after_collecting(below.clFinish(queue));
}

ADAPTED(cl_int, clWaitForEvents, cl_uint count, const cl_event *events)
{
    return after_collecting(below.clWaitForEvents(count, events));
}

ADAPTED(cl_int, clReleaseContext, cl_context context)
{
    commands_collect();
    return below.clReleaseContext(context);
}
