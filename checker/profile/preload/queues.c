/* Makes every queue keep times, and hides that from a program that did not ask for them. */
#include "checker/profile/preload/preload.h"

#include <stdio.h>
#include <string.h>

enum { MOST_QUEUES = 1024 };

static Queue queues[MOST_QUEUES];
static size_t queue_count;

Queue *queue_at(size_t index)
{
    return index < queue_count ? &queues[index] : NULL;
}

Queue *queue_find(cl_command_queue handle)
{
    for (size_t i = 0; handle && i < queue_count; i++)
        if (queues[i].handle == handle)
            return &queues[i];
    return NULL;
}

void queues_forget(void)
{
    queue_count = 0;
}

static Queue *free_entry(void)
{
    for (size_t i = 0; i < queue_count; i++)
        if (!queues[i].references && !queues[i].first && !queues[i].is_claimed)
            return &queues[i];
    return queue_count < MOST_QUEUES ? &queues[queue_count++] : NULL;
}

static void remember(Queue queue, cl_command_queue_properties flags)
{
    char device[1024] = "", name[NAME_ROOM];
    below.clGetDeviceInfo(queue.device, CL_DEVICE_NAME, sizeof device, device, NULL);
    queue.references = 1;
    queue.hides_times = !(flags & CL_QUEUE_PROFILING_ENABLE);
    queue.is_in_order = !(flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    Recording *recording = recorder_lock();
    Queue *namesake = queue_find(queue.handle);
    if (namesake)
        namesake->handle = NULL;
    Queue *entry = free_entry();
    if (entry) {
        snprintf(name, sizeof name, "queue %td", entry - queues + 1);
        queue.track = recording_track(recording, name, *device ? device : "the device");
        *entry = queue;
    }
    recorder_unlock();
}

ADAPTED(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
        cl_command_queue_properties flags, cl_int *error)
{
    cl_command_queue handle =
        below.clCreateCommandQueue(context, device, flags | CL_QUEUE_PROFILING_ENABLE, error);
    if (handle)
        remember((Queue){.handle = handle, .device = device}, flags);
    return handle;
}

ADAPTED(cl_command_queue, clCreateCommandQueueWithProperties, cl_context context,
        cl_device_id device, const cl_queue_properties *asked, cl_int *error)
{
    Queue queue = {.device = device};
    enum { ROOM = sizeof queue.asked / sizeof *queue.asked };
    cl_queue_properties timed[ROOM + 2] = {0};
    size_t length = 0, flags_at = 0;
    for (; asked && asked[length] && length + 2 < ROOM; length += 2) {
        timed[length] = queue.asked[length] = asked[length];
        timed[length + 1] = queue.asked[length + 1] = asked[length + 1];
        flags_at = asked[length] == CL_QUEUE_PROPERTIES ? length + 1 : flags_at;
    }
    queue.asked_bytes = asked ? (length + 1) * sizeof *asked : 0;
    flags_at = flags_at ? flags_at : length + 1;
    const cl_command_queue_properties flags = timed[flags_at];
    timed[flags_at - 1] = CL_QUEUE_PROPERTIES;
    timed[flags_at] |= CL_QUEUE_PROFILING_ENABLE;

    const bool is_left_alone = (asked && asked[length]) || (flags & CL_QUEUE_ON_DEVICE);
    queue.handle = below.clCreateCommandQueueWithProperties(context, device,
                                                            is_left_alone ? asked : timed, error);
    if (queue.handle && !is_left_alone)
        remember(queue, flags);
    return queue.handle;
}

static void count_reference(cl_command_queue handle, int change)
{
    recorder_lock();
    Queue *queue = queue_find(handle);
    if (queue && queue->references)
        queue->references += change;
    recorder_unlock();
}

ADAPTED(cl_int, clRetainCommandQueue, cl_command_queue handle)
{
    count_reference(handle, 1);
    return below.clRetainCommandQueue(handle);
}

ADAPTED(cl_int, clReleaseCommandQueue, cl_command_queue handle)
{
    commands_collect();
    count_reference(handle, -1);
    return below.clReleaseCommandQueue(handle);
}

static Queue copy_of(cl_command_queue handle)
{
    recorder_lock();
    const Queue *queue = queue_find(handle);
    const Queue copy = queue ? *queue : (Queue){0};
    recorder_unlock();
    return copy;
}

ADAPTED(cl_int, clGetCommandQueueInfo, cl_command_queue handle, cl_command_queue_info name,
        size_t room, void *value, size_t *size)
{
    const Queue queue = copy_of(handle);
    __typeof__(clGetCommandQueueInfo) *ask = below.clGetCommandQueueInfo;
    if (queue.hides_times && name == CL_QUEUE_PROPERTIES_ARRAY &&
        ask(handle, name, 0, NULL, &(size_t){0}) == CL_SUCCESS) {
        if (value && room < queue.asked_bytes)
            return CL_INVALID_VALUE;
        if (value)
            memcpy(value, queue.asked, queue.asked_bytes);
        if (size)
            *size = queue.asked_bytes;
        return CL_SUCCESS;
    }
    const cl_int status = ask(handle, name, room, value, size);
    if (queue.hides_times && name == CL_QUEUE_PROPERTIES && status == CL_SUCCESS && value)
        *(cl_command_queue_properties *)value &= ~(cl_bitfield)CL_QUEUE_PROFILING_ENABLE;
    return status;
}

ADAPTED(cl_int, clGetEventProfilingInfo, cl_event event, cl_profiling_info name, size_t room,
        void *value, size_t *size)
{
    cl_command_queue handle = NULL;
    below.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof handle, (void *)&handle, NULL);
    return copy_of(handle).hides_times
               ? CL_PROFILING_INFO_NOT_AVAILABLE
               : below.clGetEventProfilingInfo(event, name, room, value, size);
}
