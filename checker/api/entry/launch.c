/* Launching a kernel. */
#include "checker/api/entry/entry.h"

/* More work-items than this come, as a rule, from a variable of the wrong type. */
#define MOST_ITEMS ((size_t)1 << 30)

static void copy_sizes(Call *call, size_t *copy, const size_t *sizes, cl_uint dimensions)
{
    if (sizes && call->status == CL_SUCCESS &&
        strict_usable_size((Range){(char *)sizes, dimensions * sizeof *sizes}) <
            dimensions * sizeof *sizes) {
        call->status = CL_INVALID_VALUE;
        call_report(call, CERTAIN, KIND_API_MISUSE,
                    "%s needs %u size_t for each list of sizes, and one list is shorter\nThe "
                    "sizes must have the type size_t, not int, with one for each dimension.",
                    call->name, dimensions);
    }
    if (sizes && call->status == CL_SUCCESS)
        memcpy(copy, sizes, dimensions * sizeof *sizes);
}

static void check_global_size(Call *call, const NDRange *launch)
{
    size_t items = 1;
    for (cl_uint i = 0; i < launch->dimensions; i++) {
        const size_t global = launch->global[i];
        if (global == 0)
            call_refuse(call, CL_INVALID_GLOBAL_WORK_SIZE,
                        "the global size is 0\nIt counts work-items, not groups. Integer division "
                        "rounds down, so a size that is made with it must be rounded up.");
        if (global > MOST_ITEMS || (items *= global) > MOST_ITEMS)
            call_refuse(call, CL_INVALID_GLOBAL_WORK_SIZE,
                        "the global size is huge: %zu in dimension %u", global, i);
    }
}

static void check_local_size(Call *call, const NDRange *launch)
{
    const size_t most = kernel_max_group_size(launch->kernel);
    double items = 1; /* Stray sizes could overflow a size_t. */
    for (cl_uint i = 0; i < launch->dimensions; i++)
        items *= (double)launch->local[i];
    for (cl_uint i = 0; i < launch->dimensions && call->status == CL_SUCCESS; i++) {
        const size_t global = launch->global[i], local = launch->local[i];
        if (local == 0)
            call_refuse(call, CL_INVALID_WORK_GROUP_SIZE,
                        "the local size is 0\nTo let the driver choose, pass NULL for the list.");
        else if (items > (double)most)
            call_refuse(call, CL_INVALID_WORK_GROUP_SIZE,
                        "a group of %.0f work-items is too large; this device allows %zu%s\nSome "
                        "allow more, but many GPUs do not. clGetKernelWorkGroupInfo gives the "
                        "limit.",
                        items, most,
                        most < device_limits().max_group_size ? " for this kernel" : "");
        else if (global % local)
            call_refuse(call, CL_INVALID_WORK_GROUP_SIZE,
                        "the global size, %zu, is not a multiple of the local size, %zu\nRound "
                        "the global size up, and let the kernel's guard stop the spare work-items.",
                        global, local);
    }
}

static void check_required_size(Call *call, const NDRange *launch)
{
    const GroupLimits limits = backend_group_limits(launch->kernel->real);
    const size_t *required = limits.required;
    if (required[0] && memcmp(required, launch->local, launch->dimensions * sizeof(size_t)) != 0)
        call_refuse(call, CL_INVALID_WORK_GROUP_SIZE, "%s requires groups of %zu x %zu x %zu",
                    launch->kernel->name, required[0], required[1], required[2]);
}

static void check_arguments(Call *call, Command *command, const Kernel *kernel)
{
    for (cl_uint i = 0; i < kernel->count && call->status == CL_SUCCESS; i++) {
        const Argument *argument = &kernel->arguments[i];
        const Parameter *parameter = &kernel->parameters[i];
        if (!argument->set_by) {
            call_refuse(call, CL_INVALID_KERNEL_ARGS,
                        "argument %u of %s, `%s %s`, was never set\nEach parameter needs its own "
                        "clSetKernelArg, counted from 0.",
                        i, kernel->name, parameter->type, parameter->name);
        } else if (!argument->buffer) {
            kernel_pass(kernel, i, argument);
        } else if (object_get(call, argument->buffer, OBJECT_BUFFER)) {
            Buffer *buffer = argument->buffer;
            const bool writes = !parameter->is_const && !(buffer->flags & CL_MEM_READ_ONLY);
            list_add(command->accesses, {buffer, 0, buffer->size, writes, false});
        }
    }
    if (backend.simulator && backend_local_bytes(kernel->real) > device_limits().local_bytes)
        call_refuse(call, CL_OUT_OF_RESOURCES,
                    "%s needs %lu bytes of local memory, and this device has %zu", kernel->name,
                    (unsigned long)backend_local_bytes(kernel->real), device_limits().local_bytes);
}

const Argument *launch_argument_named(const NDRange *launch, const char *name)
{
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        if (g_strcmp0(launch->kernel->parameters[i].name, name) == 0)
            return &launch->arguments[i];
    return NULL;
}

/* Left to itself the simulator makes groups of one, which any size of local memory suits. A driver
 * may as well choose the largest group that fits. Returns 0 where that is not at stake. */
static size_t harshest_group(const NDRange *launch)
{
    bool takes_local = false;
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        takes_local |= launch->kernel->parameters[i].space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    if (!backend.simulator || !takes_local || launch->local[0] || launch->dimensions > 1)
        return 0;
    size_t items = kernel_max_group_size(launch->kernel);
    while (launch->global[0] % items)
        items--;
    return items;
}

static cl_int run_launch(Command *command)
{
    NDRange *launch = command->details;
    launch->chosen_group = harshest_group(launch);
    const size_t *local = launch->chosen_group ? &launch->chosen_group : launch->local;
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        kernel_pass(launch->kernel, i, &launch->arguments[i]);
    double seconds;
    return backend_launch(launch->kernel->real, launch->dimensions, launch->offset, launch->global,
                          local[0] ? local : NULL, &seconds);
}

static cl_int enqueue_launch(Call *call, cl_command_queue queue, cl_kernel handle,
                             cl_uint dimensions, const size_t *offset, const size_t *global,
                             const size_t *local, Events events)
{
    Command *command = command_new(call, queue, CL_COMMAND_NDRANGE_KERNEL, events);
    const Kernel *kernel = object_get_with(call, handle, OBJECT_KERNEL, (Object *)command);
    if (dimensions < 1 || dimensions > 3)
        call_refuse(call, CL_INVALID_WORK_DIMENSION, "a launch has 1, 2 or 3 dimensions, not %u",
                    dimensions);
    if (!global)
        call_refuse(call, CL_INVALID_GLOBAL_WORK_SIZE,
                    "the global size is NULL\nThe lists come in the order offset, global, local.");
    if (call->status != CL_SUCCESS)
        return call->status;

    NDRange *launch = g_malloc0(sizeof *launch + kernel->count * sizeof(Argument));
    command->details = launch;
    command->run = run_launch;
    launch->kernel = kernel;
    launch->dimensions = dimensions;
    for (cl_uint i = 0; i < kernel->count; i++)
        launch->arguments[i] = kernel->arguments[i];
    copy_sizes(call, launch->offset, offset, dimensions);
    copy_sizes(call, launch->global, global, dimensions);
    copy_sizes(call, launch->local, local, dimensions);
    check_global_size(call, launch);
    if (local)
        check_local_size(call, launch);
    check_required_size(call, launch);
    check_arguments(call, command, kernel);
    RUN_HOOK(launch_checked, command);
    call->kernel = kernel->name;
    call->group_items = launch->local[0] * MAX(launch->local[1], 1) * MAX(launch->local[2], 1);
    return call->status ? call->status : command_enqueue(call, command, false, events);
}

ENTRY_POINT(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel,
            cl_uint dimensions, const size_t *offset, const size_t *global, const size_t *local,
            cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_launch(call, queue, kernel, dimensions, offset, global, local,
                          (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueTask, cl_command_queue queue, cl_kernel kernel, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const size_t one = 1;
    return enqueue_launch(call, queue, kernel, 1, NULL, &one, &one, (Events){count, waits, event});
}
