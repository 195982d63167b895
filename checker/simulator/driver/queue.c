/* The context, the queue, and events, which are complete from the start. */
#include "checker/simulator/driver/driver.h"

struct _cl_event {
    Object object;
    cl_ulong start, end;
};

#define NOTHING_TO_DO(name, Handle)     \
    cl_int driver_##name(Handle handle) \
    {                                   \
        return CL_SUCCESS;              \
    }

NOTHING_TO_DO(clRetainDevice, cl_device_id)
NOTHING_TO_DO(clReleaseDevice, cl_device_id)
NOTHING_TO_DO(clRetainContext, cl_context)
NOTHING_TO_DO(clReleaseContext, cl_context)
NOTHING_TO_DO(clRetainCommandQueue, cl_command_queue)
NOTHING_TO_DO(clReleaseCommandQueue, cl_command_queue)
NOTHING_TO_DO(clFlush, cl_command_queue)
NOTHING_TO_DO(clFinish, cl_command_queue)

cl_context driver_clCreateContext(const cl_context_properties *properties, cl_uint count,
                                  const cl_device_id *devices,
                                  void (*notify)(const char *, const void *, size_t, void *),
                                  void *data, cl_int *error)
{
    return made(&the_context, CL_SUCCESS, error);
}

cl_command_queue driver_clCreateCommandQueue(cl_context context, cl_device_id device,
                                             cl_command_queue_properties properties, cl_int *error)
{
    return made(&the_queue, CL_SUCCESS, error);
}

cl_ulong clock_now(void)
{
    return (cl_ulong)g_get_monotonic_time() * 1000;
}

cl_int completed(cl_event *event, cl_ulong start)
{
    if (event) {
        *event = g_new(struct _cl_event, 1);
        **event = (struct _cl_event){object_new(), start, clock_now()};
    }
    return CL_SUCCESS;
}

cl_int driver_clWaitForEvents(cl_uint count, const cl_event *events)
{
    return CL_SUCCESS;
}

cl_int driver_clGetEventInfo(cl_event event, cl_event_info name, size_t room, void *value,
                             size_t *size)
{
    const Query query = {room, value, size};
    return name == CL_EVENT_COMMAND_EXECUTION_STATUS ? ANSWER(query, cl_int, CL_COMPLETE)
                                                     : CL_INVALID_VALUE;
}

cl_int driver_clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t room,
                                      void *value, size_t *size)
{
    const Query query = {room, value, size};
    return ANSWER(query, cl_ulong, name >= CL_PROFILING_COMMAND_END ? event->end : event->start);
}

cl_int driver_clReleaseEvent(cl_event event)
{
    if (object_release(event))
        g_free(event);
    return CL_SUCCESS;
}
