/* Kernels and their arguments. */
#include "checker/api/entry/entry.h"

static void kernel_clear(void *object)
{
    Kernel *kernel = object;
    clReleaseKernel(kernel->real);
    g_free(kernel->name);
    g_free(kernel->parameters);
    g_free(kernel->arguments);
}

/* Separated by semicolons. The caller frees them. */
static char *kernel_names(const Program *program)
{
    size_t size = 0;
    clGetProgramInfo(program->build->program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    char *names = g_malloc0(size + 1);
    clGetProgramInfo(program->build->program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    return names;
}

static Kernel *kernel_new(Call *call, Program *program, const char *name)
{
    cl_kernel real = clCreateKernel(program->build->program, name, NULL);
    if (!real) {
        g_autofree char *names = kernel_names(program);
        call_refuse(call, CL_INVALID_KERNEL_NAME,
                    "the program has no kernel named \"%s\"\nIts kernels are: %s.", name,
                    g_strdelimit(names, ";", ' '));
        return NULL;
    }
    Kernel *kernel =
        object_new(call, OBJECT_KERNEL, sizeof *kernel, program->object.context, kernel_clear);
    kernel->program = program;
    kernel->real = real;
    kernel->name = g_strdup(name);
    kernel->count = backend_parameter_count(real);
    kernel->parameters = g_new(Parameter, kernel->count);
    kernel->arguments = g_new0(Argument, kernel->count);
    for (cl_uint i = 0; i < kernel->count; i++)
        kernel->parameters[i] = backend_parameter(real, i);
    return kernel;
}

ENTRY_POINT(cl_kernel, clCreateKernel, cl_program handle, const char *name, cl_int *error)
{
    BEGIN_CALL(call);
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    program_require_built(call, program);
    if (!name)
        call_refuse(call, CL_INVALID_VALUE, "the name is NULL");
    return call_result(call, call->status ? NULL : kernel_new(call, program, name), error);
}

ENTRY_POINT(cl_int, clCreateKernelsInProgram, cl_program handle, cl_uint room, cl_kernel *kernels,
            cl_uint *count)
{
    BEGIN_CALL(call);
    Program *program = object_get(call, handle, OBJECT_PROGRAM);
    program_require_built(call, program);
    if (call->status != CL_SUCCESS)
        return call->status;
    g_autofree char *joined = kernel_names(program);
    g_auto(GStrv) names = g_strsplit(joined, ";", 0);
    if (kernels && room < g_strv_length(names))
        return call_refuse(call, CL_INVALID_VALUE, "the program has more than %u kernels", room);
    for (size_t i = 0; kernels && names[i]; i++)
        kernels[i] = (cl_kernel)kernel_new(call, program, names[i]);
    if (count)
        *count = g_strv_length(names);
    return call->status;
}

ENTRY_POINT(cl_kernel, clCloneKernel, cl_kernel handle, cl_int *error)
{
    BEGIN_CALL(call);
    const Kernel *original = object_get(call, handle, OBJECT_KERNEL);
    Kernel *clone = call->status ? NULL : kernel_new(call, original->program, original->name);
    if (clone && clone->count)
        memcpy(clone->arguments, original->arguments, clone->count * sizeof(Argument));
    return call_result(call, clone, error);
}

cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument)
{
    const cl_kernel_arg_address_qualifier space = kernel->parameters[index].space;
    const void *value = space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? argument->bytes
                        : argument->buffer ? (const void *)&argument->buffer->real
                                           : NULL;
    return clSetKernelArg(kernel->real, index, argument->size, value);
}

static void take_buffer(Call *call, const Kernel *kernel, const Parameter *parameter,
                        const void *value, Argument *argument)
{
    if (argument->size != sizeof(cl_mem)) {
        call_refuse(call, CL_INVALID_ARG_SIZE,
                    "`%s %s` is a buffer, so its size is sizeof(cl_mem), not %zu\nThe size is "
                    "that of the handle, not of the data. Indices start at 0.",
                    parameter->type, parameter->name, argument->size);
        return;
    }
    const void *handle = NULL;
    if (value)
        memcpy(&handle, value, sizeof handle);
    if (handle)
        argument->buffer = object_get_with(call, handle, OBJECT_BUFFER, &kernel->object);
}

static void take_value(Call *call, const Kernel *kernel, cl_uint index, const void *value,
                       Argument *argument)
{
    const Parameter *parameter = &kernel->parameters[index];
    if (!value) {
        call_refuse(call, CL_INVALID_ARG_VALUE, "the value of `%s` is NULL", parameter->name);
        return;
    }
    const bool fits = argument->size <= sizeof argument->bytes;
    if (!fits || kernel_pass(kernel, index, argument) != CL_SUCCESS)
        call_refuse(
            call, CL_INVALID_ARG_SIZE,
            "`%s %s` is not %zu bytes wide\nPass a variable of the matching cl_ type, such "
            "as cl_uint for uint or cl_float for float. A size_t or a double is wider than those.",
            parameter->type, parameter->name, argument->size);
    host_require(call, (Range){(char *)value, argument->size});
    if (call->status == CL_SUCCESS)
        memcpy(argument->bytes, value, argument->size);
}

ENTRY_POINT(cl_int, clSetKernelArg, cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    if (call->status != CL_SUCCESS)
        return call->status;
    if (index >= kernel->count)
        return call_refuse(call, CL_INVALID_ARG_INDEX,
                           "there is no argument %u\n%s has %u, counted from 0.", index,
                           kernel->name, kernel->count);
    const Parameter *parameter = &kernel->parameters[index];
    Argument argument = {.set_by = call, .size = size};
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        take_value(call, kernel, index, value, &argument);
    else if (parameter->space != CL_KERNEL_ARG_ADDRESS_LOCAL)
        take_buffer(call, kernel, parameter, value, &argument);
    else if (value || size == 0)
        call_refuse(call, value ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE,
                    "`%s` is local memory, which takes its size in bytes and a NULL value",
                    parameter->name);
    if (call->status != CL_SUCCESS)
        return call->status;
    kernel->arguments[index] = argument;
    /* CL_KERNEL_LOCAL_MEM_SIZE counts the arguments that have been set. */
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        kernel_pass(kernel, index, &argument);
    return call->status;
}

size_t kernel_max_group_size(const Kernel *kernel)
{
    const size_t limit = device_limits().kernel_max_group_size;
    return MIN(backend_group_limits(kernel->real).most_items, limit);
}

ENTRY_POINT(cl_int, clGetKernelWorkGroupInfo, cl_kernel handle, cl_device_id device,
            cl_kernel_work_group_info name, size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    if (device)
        device_require(call, device);
    if (call->status != CL_SUCCESS)
        return call->status;
    const Query query = {room, value, size};
    if (name == CL_KERNEL_WORK_GROUP_SIZE)
        return ANSWER(call, query, size_t, kernel_max_group_size(kernel));
    if (name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
        return ANSWER(call, query, size_t, MIN(32, kernel_max_group_size(kernel)));
    return call_forwarded(
        call, clGetKernelWorkGroupInfo(kernel->real, backend.device, name, room, value, size));
}

ENTRY_POINT(cl_int, clGetKernelInfo, cl_kernel handle, cl_kernel_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    if (call->status != CL_SUCCESS)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, kernel->object.references);
    case CL_KERNEL_CONTEXT:
        return ANSWER(call, query, void *, kernel->object.context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(call, query, void *, kernel->program);
    default:
        return call_forwarded(call, clGetKernelInfo(kernel->real, name, room, value, size));
    }
}

ENTRY_POINT(cl_int, clGetKernelArgInfo, cl_kernel handle, cl_uint index, cl_kernel_arg_info name,
            size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    if (call->status != CL_SUCCESS)
        return call->status;
    return call_forwarded(call, clGetKernelArgInfo(kernel->real, index, name, room, value, size));
}
