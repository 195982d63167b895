/* Making queues, waiting for them, and the commands that only order others. */
#include "checker/api/entry/entry.h"

static cl_command_queue make_queue(Call *call, cl_context handle, cl_device_id device,
                                   cl_command_queue_properties properties, cl_int *error)
{
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    device_require(call, device);
    if (context && device != context_of(context)->device)
        call_refuse(call, CL_INVALID_DEVICE, "the context was made for another device");
    if (properties & ~(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        call_refuse(call, CL_INVALID_VALUE, "a property of the queue is unknown");
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Queue *queue = object_new(call, OBJECT_QUEUE, sizeof *queue, context, NULL);
    queue->properties = properties;
    return call_result(call, queue, error);
}

ENTRY_POINT(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
            cl_command_queue_properties properties, cl_int *error)
{
    BEGIN_CALL(call);
    return make_queue(call, context, device, properties, error);
}

ENTRY_POINT(cl_command_queue, clCreateCommandQueueWithProperties, cl_context context,
            cl_device_id device, const cl_queue_properties *list, cl_int *error)
{
    BEGIN_CALL(call);
    cl_command_queue_properties properties = 0;
    for (; list && list[0] && call->status == CL_SUCCESS; list += 2) {
        if (list[0] == CL_QUEUE_PROPERTIES)
            properties = list[1];
        else
            call_refuse(call, CL_INVALID_VALUE,
                        "a property is unknown\nThe list is {CL_QUEUE_PROPERTIES, flags, 0}.");
    }
    return make_queue(call, context, device, properties, error);
}

ENTRY_POINT(cl_int, clReleaseCommandQueue, cl_command_queue queue)
{
    BEGIN_CALL(call);
    object_release(call, queue, OBJECT_QUEUE);
    if (call->status == CL_SUCCESS)
        queue_flush((Queue *)queue);
    return call->status;
}

ENTRY_POINT(cl_int, clGetCommandQueueInfo, cl_command_queue handle, cl_command_queue_info name,
            size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Queue *queue = object_get(call, handle, OBJECT_QUEUE);
    if (!queue)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_QUEUE_CONTEXT:
        return ANSWER(call, query, void *, queue->object.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(call, query, cl_device_id, context_of(&queue->object)->device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(call, query, cl_command_queue_properties, queue->properties);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}

ENTRY_POINT(cl_int, clFlush, cl_command_queue queue)
{
    BEGIN_CALL(call);
    if (object_get(call, queue, OBJECT_QUEUE) && call->status == CL_SUCCESS)
        queue_flush((Queue *)queue);
    return call->status;
}

/* With no list of its own, a marker or barrier waits for all that is in its queue. */
static cl_int enqueue_marker(Call *call, cl_command_queue queue, cl_command_type type,
                             bool blocking, Events events)
{
    Command *marker = command_new(call, queue, type, events);
    if (!marker)
        return call->status;
    for (const GList *node = pending_commands.head; node && !events.count; node = node->next)
        if (((Command *)node->data)->queue == marker->queue)
            g_ptr_array_add(marker->waits_for, node->data);
    return command_enqueue(call, marker, blocking, events);
}

ENTRY_POINT(cl_int, clFinish, cl_command_queue queue)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_MARKER, true, (Events){0});
}

ENTRY_POINT(cl_int, clEnqueueMarkerWithWaitList, cl_command_queue queue, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_MARKER, false, (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueBarrierWithWaitList, cl_command_queue queue, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_BARRIER, false, (Events){count, waits, event});
}

/* OpenCL 1.1's forms of the two above. */
ENTRY_POINT(cl_int, clEnqueueMarker, cl_command_queue queue, cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_MARKER, false, (Events){.event = event});
}

ENTRY_POINT(cl_int, clEnqueueBarrier, cl_command_queue queue)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_BARRIER, false, (Events){0});
}

ENTRY_POINT(cl_int, clEnqueueWaitForEvents, cl_command_queue queue, cl_uint count,
            const cl_event *waits)
{
    BEGIN_CALL(call);
    return enqueue_marker(call, queue, CL_COMMAND_BARRIER, false, (Events){count, waits, NULL});
}
