#include "checker/simulator/driver/driver.h"

#include <string.h>

enum { WIDEST_ALIGNMENT = 128 };

typedef struct {
    bool is_set;
    cl_mem memory;
    void *value;
    size_t size; /* of a value, or of local memory */
} Setting;

struct _cl_kernel {
    Object object;
    cl_program program;
    const KernelSignature *signature;
    Setting *settings;
};

static cl_kernel kernel_new(cl_program program, const KernelSignature *signature)
{
    driver_clRetainProgram(program);
    const struct _cl_kernel kernel = {object_new(), program, signature,
                                      g_new0(Setting, signature->parameters.count)};
    return g_memdup2(&kernel, sizeof kernel);
}

cl_kernel driver_clCreateKernel(cl_program program, const char *name, cl_int *error)
{
    if (!program->executable.compiled)
        return made(NULL, CL_INVALID_PROGRAM_EXECUTABLE, error);
    LIST_EACH (signature, program->executable.compiled->kernels)
        if (g_str_equal(signature->name, name))
            return made(kernel_new(program, signature), CL_SUCCESS, error);
    return made(NULL, CL_INVALID_KERNEL_NAME, error);
}

cl_int driver_clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel *kernels,
                                       cl_uint *count)
{
    const Compiled *compiled = program->executable.compiled;
    if (!compiled)
        return CL_INVALID_PROGRAM_EXECUTABLE;
    if (kernels && room < compiled->kernels.count)
        return CL_INVALID_VALUE;
    for (size_t i = 0; kernels && i < compiled->kernels.count; i++)
        kernels[i] = kernel_new(program, &compiled->kernels.items[i]);
    if (count)
        *count = compiled->kernels.count;
    return CL_SUCCESS;
}

static void setting_clear(Setting *setting)
{
    if (setting->memory)
        driver_clReleaseMemObject(setting->memory);
    g_aligned_free(setting->value);
}

cl_int driver_clReleaseKernel(cl_kernel kernel)
{
    if (!object_release(kernel))
        return CL_SUCCESS;
    for (size_t i = 0; i < kernel->signature->parameters.count; i++)
        setting_clear(&kernel->settings[i]);
    driver_clReleaseProgram(kernel->program);
    g_free(kernel->settings);
    g_free(kernel);
    return CL_SUCCESS;
}

static cl_int make_setting(Setting *setting, const KernelParameter *parameter, const void *value)
{
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        return value ? CL_INVALID_ARG_VALUE : setting->size ? CL_SUCCESS : CL_INVALID_ARG_SIZE;
    if (setting->size != (parameter->kind == PARAMETER_VALUE ? parameter->size : sizeof(void *)))
        return CL_INVALID_ARG_SIZE;
    if (!value)
        return parameter->kind == PARAMETER_POINTER ? CL_SUCCESS : CL_INVALID_ARG_VALUE;
    if (parameter->kind == PARAMETER_POINTER || parameter->kind == PARAMETER_IMAGE) {
        setting->memory = *(const cl_mem *)value;
        return setting->memory ? driver_clRetainMemObject(setting->memory) : CL_SUCCESS;
    }
    if (parameter->kind == PARAMETER_SAMPLER)
        value = &(*(const cl_sampler *)value)->flags;
    setting->value = g_aligned_alloc(1, setting->size + 1, WIDEST_ALIGNMENT);
    memcpy(setting->value, value, setting->size);
    return CL_SUCCESS;
}

cl_int driver_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    const KernelParameter *parameter = list_at(kernel->signature->parameters, index);
    Setting setting = {.is_set = true, .size = size};
    const cl_int status =
        parameter ? make_setting(&setting, parameter, value) : CL_INVALID_ARG_INDEX;
    if (status == CL_SUCCESS) {
        setting_clear(&kernel->settings[index]);
        kernel->settings[index] = setting;
    }
    return status;
}

static cl_ulong bytes_in(cl_kernel kernel, Space space)
{
    cl_ulong bytes =
        kernel_bytes_in(kernel->program->executable.compiled, kernel->signature, space);
    for (size_t i = 0; space == SPACE_LOCAL && i < kernel->signature->parameters.count; i++)
        if (kernel->signature->parameters.items[i].space == CL_KERNEL_ARG_ADDRESS_LOCAL)
            bytes += MIN(kernel->settings[i].size, G_MAXUINT32);
    return bytes;
}

cl_int driver_clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t room, void *value,
                              size_t *size)
{
    const Query query = {room, value, size};
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return answer_text(query, kernel->signature->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(query, cl_uint, kernel->signature->parameters.count);
    case CL_KERNEL_ATTRIBUTES:
        return answer_text(query, kernel->signature->attributes);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name,
                                 size_t room, void *value, size_t *size)
{
    const Query query = {room, value, size};
    const KernelParameter *parameter = list_at(kernel->signature->parameters, index);
    if (!parameter)
        return CL_INVALID_ARG_INDEX;
    switch (name) {
    case CL_KERNEL_ARG_NAME:
        return answer_text(query, parameter->name);
    case CL_KERNEL_ARG_TYPE_NAME:
        return answer_text(query, parameter->type_name);
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_address_qualifier, parameter->space);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_access_qualifier, parameter->access);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(query, cl_kernel_arg_type_qualifier, parameter->qualifiers);
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                       cl_kernel_work_group_info name, size_t room, void *value,
                                       size_t *size)
{
    const Query query = {room, value, size};
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return ANSWER(query, size_t, MOST_GROUP_SIZE);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return answer(query, kernel->signature->required_size, 3 * sizeof(size_t));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(query, size_t, 1);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(query, cl_ulong, bytes_in(kernel, SPACE_LOCAL));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(query, cl_ulong, bytes_in(kernel, SPACE_PRIVATE));
    default:
        return CL_INVALID_VALUE;
    }
}

cl_int driver_clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device,
                                      cl_kernel_sub_group_info name, size_t input_size,
                                      const void *input, size_t room, void *value, size_t *size)
{
    const Query query = {room, value, size};
    const size_t width = DEFAULT_SUB_GROUP_SIZE, most = MOST_GROUP_SIZE / width;
    if (name == CL_KERNEL_MAX_NUM_SUB_GROUPS || name == CL_KERNEL_COMPILE_NUM_SUB_GROUPS)
        return ANSWER(query, size_t, name == CL_KERNEL_MAX_NUM_SUB_GROUPS ? most : 0);
    if (!input || !input_size || input_size % sizeof(size_t) || input_size > sizeof(size_t[3]))
        return CL_INVALID_VALUE;
    size_t number = 1;
    for (size_t i = 0; i < input_size / sizeof(size_t); i++)
        number *= ((const size_t *)input)[i];
    const bool fits = number && number <= most;
    const size_t local[] = {fits ? number * width : 0, fits, fits};
    switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return ANSWER(query, size_t, width);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return ANSWER(query, size_t, (number + width - 1) / width);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        return input_size == sizeof number
                   ? answer(query, local, CLAMP(room, sizeof *local, sizeof local))
                   : CL_INVALID_VALUE;
    default:
        return CL_INVALID_VALUE;
    }
}

/* Unless the kernel or the host asks for more, a group is one work-item. */
static cl_int make_grid(Grid *grid, const size_t *required, const size_t *offset,
                        const size_t *global, const size_t *local)
{
    size_t items = 1, groups = 1;
    for (unsigned i = 0; i < 3; i++) {
        const bool is_used = i < grid->dimensions;
        grid->offset[i] = is_used && offset ? offset[i] : 0;
        grid->global[i] = is_used ? global[i] : 1;
        grid->local[i] = !is_used ? 1 : local ? local[i] : required[i] ?: 1;
        items *= MIN(grid->local[i], MOST_GROUP_SIZE + 1);
        if (!items || items > MOST_GROUP_SIZE || grid->global[i] % grid->local[i] ||
            (required[i] && required[i] != grid->local[i]))
            return CL_INVALID_WORK_GROUP_SIZE;
        grid->groups[i] = grid->global[i] / grid->local[i];
        grid->group_size = items;
        if (!g_size_checked_mul(&groups, groups, grid->groups[i]))
            return CL_INVALID_GLOBAL_WORK_SIZE;
    }
    return CL_SUCCESS;
}

static Argument argument_of(const Setting *setting, const KernelParameter *parameter)
{
    cl_mem memory = setting->memory;
    if (memory)
        return (Argument){memory->bytes, memory->size, memory->flags,
                          memory->image.type ? &memory->image : NULL};
    const bool is_local = parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    return (Argument){.bytes = setting->value,
                      .size = is_local || setting->value ? setting->size : 0};
}

cl_int driver_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                     const size_t *offset, const size_t *global,
                                     const size_t *local, WAITS_AND_EVENT)
{
    const cl_ulong start = clock_now();
    const KernelSignature *signature = kernel->signature;
    g_autofree Argument *arguments = g_new(Argument, signature->parameters.count);
    for (size_t i = 0; i < signature->parameters.count; i++) {
        if (!kernel->settings[i].is_set)
            return CL_INVALID_KERNEL_ARGS;
        arguments[i] = argument_of(&kernel->settings[i], &signature->parameters.items[i]);
    }
    Request request = {
        &kernel->program->executable, signature, arguments, {.dimensions = dimensions}};
    const cl_int status = make_grid(&request.grid, signature->required_size, offset, global, local);
    if (status != CL_SUCCESS)
        return status;
    if (bytes_in(kernel, SPACE_LOCAL) > LOCAL_BYTES)
        return CL_OUT_OF_RESOURCES;
    return launch_run(&request) ? completed(event, start) : CL_MEM_OBJECT_ALLOCATION_FAILURE;
}
