/* Launching a kernel. */
#include "checker/api/faults.h"
#include "checker/api/kernel.h"
#include "checker/api/platform.h"
#include "checker/api/script.h"

#include <string.h>

/* No exercise needs more work-items. A size past this comes from a variable of the wrong type. */
#define MOST_ITEMS ((size_t)1 << 30)

typedef struct {
    const Kernel *kernel;
    cl_uint dimensions;
    size_t offset[3], global[3], local[3];
    Argument arguments[]; /* as they were at the enqueue */
} Launch;

static void copy_sizes(Call *call, size_t *copy, const size_t *sizes, cl_uint dimensions)
{
    if (sizes && call->status == CL_SUCCESS &&
        host_usable_size((Range){(char *)sizes, dimensions * sizeof *sizes}) <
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

static void check_global_size(Call *call, const Launch *launch)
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

static void check_local_size(Call *call, const Launch *launch)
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
                        items, most, most < device_max_group_size() ? " for this kernel" : "");
        else if (global % local)
            call_refuse(call, CL_INVALID_WORK_GROUP_SIZE,
                        "the global size, %zu, is not a multiple of the local size, %zu\nRound "
                        "the global size up, and let the kernel's guard stop the spare work-items.",
                        global, local);
    }
}

static void check_required_size(Call *call, const Launch *launch)
{
    const GroupLimits limits = backend_group_limits(launch->kernel->real);
    const size_t *required = limits.required;
    if (required[0] && memcmp(required, launch->local, launch->dimensions * sizeof(size_t)) != 0)
        call_refuse(call, CL_INVALID_WORK_GROUP_SIZE, "%s requires groups of %zu x %zu x %zu",
                    launch->kernel->name, required[0], required[1], required[2]);
}

/* A device lets a kernel read such a buffer unseen, so the judge asks the simulator if it does. */
static void note_write_only(const Kernel *kernel, const Parameter *parameter, const Buffer *buffer)
{
    if (!json_object_get(job.reply, "write_only"))
        json_object_set_new(job.reply, "write_only", json_object());
    g_autofree char *key = g_strconcat(kernel->name, ".", parameter->name, NULL);
    json_object_set_new(json_object_get(job.reply, "write_only"), key,
                        json_pack("{so}", "at", call_place(buffer->object.made_by)));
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
            command_touch(command, (Touch){buffer, 0, buffer->size, writes, false});
            if (buffer->flags & CL_MEM_WRITE_ONLY)
                note_write_only(kernel, parameter, buffer);
        }
    }
    if (backend.simulator && backend_local_bytes(kernel->real) > device_local_bytes())
        call_refuse(call, CL_OUT_OF_RESOURCES,
                    "%s needs %lu bytes of local memory, and this device has %zu", kernel->name,
                    (unsigned long)backend_local_bytes(kernel->real), device_local_bytes());
}

static const Argument *argument_named(const Launch *launch, const char *name)
{
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        if (g_str_equal(launch->kernel->parameters[i].name, name) && launch->arguments[i].buffer)
            return &launch->arguments[i];
    return NULL;
}

static const char *advise_host(const char *kind, const json_t *seen)
{
    if (g_str_equal(kind, KIND_OUT_OF_BOUNDS))
        return "The kernel is right, so the buffer is too small, or an argument or the launch's "
               "size is wrong. A buffer's size is in bytes.";
    if (g_str_equal(kind, KIND_UNINITIALISED))
        return "A new buffer holds whatever was there before. Copy the data into it, all of it, "
               "before the launch; and check the order of the arguments.";
    if (g_str_equal(kind, KIND_INPUT_MODIFIED) || g_str_equal(kind, KIND_API_MISUSE))
        return "The flag says what kernels may do with the buffer, not what the host may. Either "
               "it is the wrong flag, or the arguments are in the wrong order.";
    if (g_str_equal(kind, KIND_DATA_RACE))
        return "Another work-item uses the same element. The kernel is right, so one buffer is "
               "passed "
               "where it needs two, or the launch has another shape than it assumes.";
    if (g_str_equal(kind, KIND_TIMEOUT))
        return "The launch is far larger than the job, or an argument is far too large.";
    return json_text(seen, "advice");
}

/* Left to itself the simulator makes groups of one, which any size of local memory suits. A driver
 * may as well choose the largest group that fits. Returns 0 where that is not at stake. */
static size_t harshest_group(const Launch *launch)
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

/* The simulator only ever runs the grader's kernel under a host, so its faults are the host's. */
static void blame_host(const Command *command, const json_t *seen)
{
    const Launch *launch = command->details;
    const Argument *argument = argument_named(launch, json_text(seen, "argument"));
    const char *kind = json_text(seen, "kind");
    json_t *entry = call_report(
        argument ? argument->buffer->object.made_by : command->object.made_by,
        json_flag(seen, "certain") ? CERTAIN : SUSPECTED,
        g_str_equal(kind, KIND_INPUT_MODIFIED) ? KIND_API_MISUSE : kind, "in %s, %s\n%s",
        launch->kernel->name, json_text(seen, "message"), advise_host(kind, seen));
    json_object_set_new(entry, "is_symptom", json_true());
    if (harshest_group(launch))
        evidence_relate(entry, call_place(command->object.made_by),
                        "with no local size here, the driver chose groups of %zu",
                        harshest_group(launch));
    if (argument)
        evidence_relate(entry, call_place(argument->set_by), "the buffer becomes `%s` here",
                        json_text(seen, "argument"));
}

static cl_int run_launch(Command *command)
{
    const Launch *launch = command->details;
    const size_t chosen = harshest_group(launch);
    const size_t *local = chosen ? &chosen : launch->local;
    buffers_check_use(command);
    for (cl_uint i = 0; i < launch->kernel->count; i++)
        kernel_pass(launch->kernel, i, &launch->arguments[i]);
    double seconds;
    const cl_int error = backend_launch(launch->kernel->real, launch->dimensions, launch->offset,
                                        launch->global, local[0] ? local : NULL, &seconds);
    if (error != CL_SUCCESS)
        json_object_set_new(job.reply, "last", json_true());
    g_autoptr(json_t) seen = backend.simulator ? backend.simulator->take_evidence() : NULL;
    for (size_t i = 0; i < json_array_size(seen); i++)
        blame_host(command, json_array_get(seen, i));
    return error;
}

/* An integer argument, of any width; 1 if there is none by that name. */
static double number_named(const Launch *launch, const char *name)
{
    for (cl_uint i = 0; i < launch->kernel->count; i++) {
        if (!g_str_equal(launch->kernel->parameters[i].name, name))
            continue;
        cl_ulong number = 0;
        memcpy(&number, launch->arguments[i].bytes, MIN(launch->arguments[i].size, sizeof number));
        return (double)GUINT64_FROM_LE(number);
    }
    return 1;
}

static json_t *numbers_of(const Launch *launch)
{
    json_t *numbers = json_object();
    for (cl_uint i = 0; i < launch->kernel->count; i++) {
        const Parameter *parameter = &launch->kernel->parameters[i];
        if (g_str_equal(parameter->type, "uint"))
            json_object_set_new(numbers, parameter->name,
                                json_integer((json_int_t)number_named(launch, parameter->name)));
    }
    return numbers;
}

/* On the made-up clock; see KernelCost in grader/judge/cases/timing.h. */
static double work_of(const Launch *launch)
{
    const json_t *cost = json_object_get(clock_setting("kernels"), launch->kernel->name);
    double items = 1;
    for (cl_uint i = 0; i < launch->dimensions; i++)
        items *= (double)launch->global[i];
    return json_decimal(cost, "step") * MAX(items, json_decimal(cost, "lanes")) *
           number_named(launch, json_text(cost, "argument"));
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

    Launch *launch = g_malloc0(sizeof *launch + kernel->count * sizeof(Argument));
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
    command->times.work = work_of(launch);
    command->numbers = clock_is_on() ? numbers_of(launch) : NULL;
    faults_count_launch(call);
    call->detail = g_strdup(kernel->name);
    call->group_items = launch->local[0] * MAX(launch->local[1], 1) * MAX(launch->local[2], 1);
    if (call->status == CL_SUCCESS)
        command->times.work += script_next_seconds(call->group_items);
    return call->status ? call->status : command_enqueue(call, command, false, events);
}

TRACED(cl_int, clEnqueueNDRangeKernel, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
       const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
       const cl_event *waits, cl_event *event)
{
    TRACE(call);
    return enqueue_launch(call, queue, kernel, dimensions, offset, global, local,
                          (Events){count, waits, event});
}

TRACED(cl_int, clEnqueueTask, cl_command_queue queue, cl_kernel kernel, cl_uint count,
       const cl_event *waits, cl_event *event)
{
    TRACE(call);
    const size_t one = 1;
    return enqueue_launch(call, queue, kernel, 1, NULL, &one, &one, (Events){count, waits, event});
}
