/* Making kernels, and what they say of themselves. */
#include "checker/api/entry/entry.h"

static void kernel_destroy(void *object)
{
    Kernel *kernel = object;
    clReleaseKernel(kernel->real);
    arguments_clear(kernel->arguments, kernel->count);
    g_free(kernel->parameters);
    g_free(kernel->arguments);
    object_drop(kernel->program);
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
    static const ObjectMethods methods = {.destroy = kernel_destroy};
    cl_kernel real = clCreateKernel(program->build->program, name, NULL);
    if (!real) {
        g_autofree char *names = kernel_names(program);
        call_refuse(call, CL_INVALID_KERNEL_NAME,
                    "the program has no kernel named \"%s\"\nIts kernels are: %s.", name,
                    g_strdelimit(names, ";", ' '));
        return NULL;
    }
    Kernel *kernel =
        object_new(call, OBJECT_KERNEL, sizeof *kernel, program->object.context, &methods);
    kernel->program = object_hold(program);
    kernel->real = real;
    kernel->name = g_intern_string(name);
    kernel->limits = backend_group_limits(real);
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
    if (clone)
        arguments_copy(clone->arguments, original->arguments, clone->count);
    return call_result(call, clone, error);
}

size_t kernel_max_group_size(const Kernel *kernel)
{
    return MIN(kernel->limits.most_items, driver.limits.kernel_max_group_size);
}

/* With one device in the context, NULL stands for it. */
static void require_device(Call *call, const Kernel *kernel, cl_device_id device)
{
    if (kernel && (device || context_of(&kernel->object)->devices->len > 1))
        device_require_in(call, &kernel->object, device);
}

ENTRY_POINT(cl_int, clGetKernelWorkGroupInfo, cl_kernel handle, cl_device_id device,
            cl_kernel_work_group_info name, size_t room, void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    require_device(call, kernel, device);
    if (call->status != CL_SUCCESS)
        return call->status;
    const Query query = {room, value, size};
    if (name == CL_KERNEL_WORK_GROUP_SIZE)
        return ANSWER(call, query, size_t, kernel_max_group_size(kernel));
    if (name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)
        return ANSWER(call, query, size_t, MIN(WARP_SIZE, kernel_max_group_size(kernel)));
    /* Local memory counts the arguments as they are now, not as the last launch had them. */
    for (cl_uint i = 0; i < kernel->count; i++)
        if (kernel->parameters[i].space == CL_KERNEL_ARG_ADDRESS_LOCAL &&
            kernel->arguments[i].set_by)
            kernel_pass(kernel, i, &kernel->arguments[i]);
    return call_forwarded(
        call, clGetKernelWorkGroupInfo(kernel->real, backend.device, name, room, value, size));
}

ENTRY_POINT(cl_int, clGetKernelSubGroupInfo, cl_kernel handle, cl_device_id device,
            cl_kernel_sub_group_info name, size_t input_size, const void *input, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Kernel *kernel = object_get(call, handle, OBJECT_KERNEL);
    require_device(call, kernel, device);
    if (!backend_number(CL_DEVICE_MAX_NUM_SUB_GROUPS))
        call_refuse(call, CL_INVALID_OPERATION, "this device has no sub-groups");
    if (call->status != CL_SUCCESS)
        return call->status;
    /* The real kernel may take larger groups than this one does. */
    const size_t most = kernel_max_group_size(kernel);
    if (name == CL_KERNEL_MAX_NUM_SUB_GROUPS) {
        name = CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
        input_size = sizeof most;
        input = &most;
    }
    const cl_int status = clGetKernelSubGroupInfo(kernel->real, backend.device, name, input_size,
                                                  input, room, value, size);
    if (status == CL_SUCCESS && name == CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT && value &&
        *(size_t *)value > most)
        memset(value, 0, MIN(room, sizeof(size_t[3])));
    return call_forwarded(call, status);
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
        return call_answer_object(call, query, kernel->object.context);
    case CL_KERNEL_PROGRAM:
        return call_answer_object(call, query, kernel->program);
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
    if (index < kernel->count && name >= CL_KERNEL_ARG_ADDRESS_QUALIFIER &&
        name <= CL_KERNEL_ARG_NAME && driver.config->is_whole_program &&
        !program_has_option(kernel->program, "-cl-kernel-arg-info"))
        return call_refuse(call, CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
                           "the program was built without -cl-kernel-arg-info\nSome drivers "
                           "describe the arguments all the same, but none has to.");
    return call_forwarded(call, clGetKernelArgInfo(kernel->real, index, name, room, value, size));
}
