/* Plays the caller: it looks at both handles, and releases them. */
#include "driver.h"

cl_int open_device(cl_device_id device, cl_context *context, cl_command_queue *queue);

static void clbook_note_queue(cl_command_queue queue, cl_context context)
{
    cl_context owner = NULL;
    cl_device_id device = NULL;
    cl_command_queue_properties properties = 0;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof owner, &owner, NULL);
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    clbook_note("is_in_context", owner == context);
    clbook_note("is_for_device", device == clbook_device());
    clbook_note("is_in_order", !(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));
}

long clbook_drive(void)
{
    cl_context context = NULL;
    cl_command_queue queue = NULL;
    const cl_int error = open_device(clbook_device(), &context, &queue);
    clbook_own_calls(1);
    clbook_note("has_context", context != NULL);
    clbook_note("has_queue", queue != NULL);
    if (queue)
        clbook_note_queue(queue, context);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return error;
}
