/* Plays a caller that is sometimes ahead of the device and sometimes behind it. */
#include "driver.h"

cl_int sum_up(const cl_event *events, cl_uint count, double *running, double *longest_wait,
              double *idle);

static void clbook_enqueue(cl_command_queue queue, cl_kernel tick, cl_event *events, cl_uint count)
{
    const cl_uint *turns = clbook_pointer("turns");
    const double *pauses = clbook_pointer("pauses");
    for (cl_uint i = 0; i < count; i++) {
        clbook_work("other work", pauses[i]);
        clSetKernelArg(tick, 1, sizeof *turns, &turns[i]);
        clEnqueueNDRangeKernel(queue, tick, 1, NULL, &(size_t){1}, NULL, 0, NULL, &events[i]);
        clbook_work("other work", 100e-6 + (i ? 0 : clbook_real("first_flush_delay")));
        clFlush(queue);
    }
}

long clbook_drive(void)
{
    const cl_uint count = (cl_uint)clbook_integer("count");
    const char *source = clbook_source();
    cl_device_id device = clbook_device();
    clbook_own_calls(1);
    cl_event *events = __builtin_calloc(count, sizeof(cl_event));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel tick = clCreateKernel(program, "tick", NULL);
    cl_mem total =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(cl_uint), &(cl_uint){0}, NULL);
    clSetKernelArg(tick, 0, sizeof(cl_mem), &total);
    clbook_enqueue(queue, tick, events, count);
    /* A spare reference lets a wrong release be seen, and do no harm. */
    for (cl_uint i = 0; i < count; i++)
        clRetainEvent(events[i]);

    clbook_own_calls(0);
    const cl_int error = sum_up(events, count, clbook_pointer("running"),
                                clbook_pointer("longest_wait"), clbook_pointer("idle"));
    clbook_own_calls(1);

    clFinish(queue);
    for (cl_uint i = 0; i < count; i++) {
        cl_uint references = 0;
        clGetEventInfo(events[i], CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL);
        if (references != 2)
            clbook_note("references", references);
        while (references--)
            clReleaseEvent(events[i]);
    }
    clReleaseMemObject(total);
    clReleaseKernel(tick);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    __builtin_free(events);
    return error;
}
