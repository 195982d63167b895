/* Making queues, waiting for them, and the commands that only order others. */
#include "checker/api/entry/entry.h"

static void queue_destroy(void *queue)
{
    g_free(((Queue *)queue)->property_list.items);
}

static cl_command_queue make_queue(Call *call, cl_context handle, cl_device_id device,
                                   cl_command_queue_properties properties,
                                   const cl_queue_properties *list, cl_int *error)
{
    static const ObjectMethods methods = {.destroy = queue_destroy};
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    device_require_in(call, context, device);
    if (list && properties & CL_QUEUE_ON_DEVICE &&
        properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        call_refuse(call, CL_INVALID_QUEUE_PROPERTIES, "this device has no queues of its own");
    if (properties & ~(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        call_refuse(call, CL_INVALID_VALUE, "a property of the queue is unknown");
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Queue *queue = object_new(call, OBJECT_QUEUE, sizeof *queue, context, &methods);
    queue->device = device;
    queue->properties = properties;
    queue->property_list = properties_copy(call, list);
    return call_result(call, queue, error);
}

ENTRY_POINT(cl_command_queue, clCreateCommandQueue, cl_context context, cl_device_id device,
            cl_command_queue_properties properties, cl_int *error)
{
    BEGIN_CALL(call);
    return make_queue(call, context, device, properties, NULL, error);
}

ENTRY_POINT(cl_command_queue, clCreateCommandQueueWithProperties, cl_context context,
            cl_device_id device, const cl_queue_properties *list, cl_int *error)
{
    BEGIN_CALL(call);
    cl_command_queue_properties properties = 0;
    for (const cl_queue_properties *pair = list; pair && pair[0] && !call->status; pair += 2) {
        if (pair[0] == CL_QUEUE_PROPERTIES)
            properties = pair[1];
        else if (pair[0] != CL_QUEUE_SIZE || !(properties & CL_QUEUE_ON_DEVICE))
            call_refuse(call, CL_INVALID_VALUE,
                        "a property is unknown\nThe list is {CL_QUEUE_PROPERTIES, flags, 0}.");
    }
    return make_queue(call, context, device, properties, list, error);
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
        return call_answer_object(call, query, queue->object.context);
    case CL_QUEUE_DEVICE:
        return ANSWER(call, query, cl_device_id, queue->device);
    case CL_QUEUE_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, queue->object.references);
    case CL_QUEUE_PROPERTIES:
        return ANSWER(call, query, cl_command_queue_properties, queue->properties);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return call_answer_properties(call, query, queue->property_list);
    case CL_QUEUE_DEVICE_DEFAULT:
        return call_answer_object(call, query, NULL);
    case CL_QUEUE_SIZE:
        return call_refuse(call, CL_INVALID_COMMAND_QUEUE, "only a device's own queue has a size");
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

/* An earlier marker of this kind stands for all that came before it. */
static void wait_for_all(Command *marker)
{
    const GList *node = marker->queue->pending.tail;
    while (node && node->prev && !((const Command *)node->data)->waits_for_all)
        node = node->prev;
    for (; node; node = node->next)
        g_ptr_array_add(marker->waits_for, object_hold(node->data));
    marker->waits_for_all = true;
}

/* With no list of its own, a marker or barrier waits for all that is in its queue. */
static cl_int enqueue_marker(Call *call, cl_command_queue queue, cl_command_type type,
                             bool blocking, Events events)
{
    Command *marker = command_new(call, queue, type, events);
    if (!marker)
        return call->status;
    if (!events.count)
        wait_for_all(marker);
    return command_enqueue(call, marker, blocking, events);
}

ENTRY_POINT(cl_int, clFinish, cl_command_queue queue)
{
    BEGIN_CALL(call);
    enqueue_marker(call, queue, CL_COMMAND_MARKER, true, (Events){0});
    /* It has no wait list. A command that was terminated has ended too, and its event says how. */
    if (call->status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        call->status = CL_SUCCESS;
    return call->status;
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
    if (!event)
        call_refuse(call, CL_INVALID_VALUE, "there is no room for the event");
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
    if (!count)
        call_refuse(call, CL_INVALID_VALUE, "the list of events is empty");
    g_ptr_array_unref(events_get(call, count, waits, NULL, CL_INVALID_VALUE));
    return enqueue_marker(call, queue, CL_COMMAND_BARRIER, false, (Events){count, waits, NULL});
}
