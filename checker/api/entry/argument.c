/* Kernels' arguments. */
#include "checker/api/entry/entry.h"

void arguments_copy(Argument *to, const Argument *from, cl_uint count)
{
    for (cl_uint i = 0; i < count; i++) {
        to[i] = from[i];
        to[i].set_by = NULL;
        call_keep(&to[i].set_by, from[i].set_by);
        to[i].bytes = g_memdup2(from[i].bytes, from[i].size);
    }
}

void arguments_clear(Argument *arguments, cl_uint count)
{
    for (cl_uint i = 0; i < count; i++) {
        call_keep(&arguments[i].set_by, NULL);
        g_free(arguments[i].bytes);
        arguments[i] = (Argument){0};
    }
}

cl_int kernel_pass(const Kernel *kernel, cl_uint index, const Argument *argument)
{
    const void *value = argument->buffer    ? (const void *)&argument->buffer->real
                        : argument->sampler ? (const void *)&argument->sampler->real
                                            : argument->bytes;
    return clSetKernelArg(kernel->real, index, argument->size, value);
}

/* What `value` points to, for a parameter that takes an object. */
static const void *handle_at(Call *call, const Parameter *parameter, ObjectType type,
                             const void *value, size_t size)
{
    const char *handle_type = type == OBJECT_SAMPLER ? "cl_sampler" : "cl_mem";
    if (size != sizeof(void *))
        call_refuse(call, CL_INVALID_ARG_SIZE,
                    "`%s %s` is %s %s, so its size is sizeof(%s), not %zu\nThe size is that of the "
                    "handle, not of the data. Indices start at 0.",
                    parameter->type, parameter->name, type == OBJECT_IMAGE ? "an" : "a",
                    object_noun(type), handle_type, size);
    if (!value && type != OBJECT_BUFFER)
        call_refuse(call, CL_INVALID_ARG_VALUE, "the value of `%s` is NULL", parameter->name);
    if (call->status == CL_SUCCESS && object_is(value, type)) {
        call->status = CL_INVALID_ARG_VALUE;
        call_report(call, CERTAIN, KIND_API_MISUSE,
                    "%s is given the %s itself for `%s`, and needs its address\nThe last argument "
                    "always points to the value, also when that is a %s. Put & before it.",
                    call->name, object_noun(type), parameter->name, handle_type);
    }
    const void *handle = NULL;
    if (value && call->status == CL_SUCCESS)
        memcpy(&handle, value, sizeof handle);
    return handle;
}

static void check_image(Call *call, const Parameter *parameter, const Buffer *image)
{
    /* In the order of the CL_MEM_OBJECT_ values. */
    static const char *const types[] = {"image2d_t", "image3d_t",       "image2d_array_t",
                                        "image1d_t", "image1d_array_t", "image1d_buffer_t"};
    const char *type = types[image->image.type - CL_MEM_OBJECT_IMAGE2D];
    if (!g_str_has_suffix(parameter->type, type) && g_str_has_prefix(parameter->type, "image"))
        call_refuse(call, CL_INVALID_ARG_VALUE, "`%s` is an %s, and this is an %s", parameter->name,
                    parameter->type, type);
    const bool reads = parameter->access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    if (image->flags & (reads ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY))
        call_refuse(call, CL_INVALID_ARG_VALUE,
                    "the kernel %s `%s`, but the image was made with %s\nThe flag says what "
                    "kernels may do with it, not what the host may.",
                    reads ? "reads" : "writes", parameter->name,
                    reads ? "CL_MEM_WRITE_ONLY" : "CL_MEM_READ_ONLY");
}

static void *take_object(Call *call, const Kernel *kernel, const Parameter *parameter,
                         ObjectType type, const void *value, size_t size)
{
    const void *handle = handle_at(call, parameter, type, value, size);
    if (call->status != CL_SUCCESS || (!handle && type == OBJECT_BUFFER))
        return NULL;
    void *object = object_get_with(call, handle, type, &kernel->object);
    if (object && type == OBJECT_IMAGE)
        check_image(call, parameter, object);
    return object;
}

static void take_value(Call *call, const Kernel *kernel, cl_uint index, const void *value,
                       Argument *argument)
{
    const Parameter *parameter = &kernel->parameters[index];
    if (!value) {
        call_refuse(call, CL_INVALID_ARG_VALUE, "the value of `%s` is NULL", parameter->name);
        return;
    }
    /* The real kernel knows the size, but must not read an array that is too short. */
    const bool fits = argument->size <= backend_number(CL_DEVICE_MAX_PARAMETER_SIZE);
    g_autofree char *zeros = fits ? g_malloc0(argument->size + 1) : NULL;
    if (!fits || clSetKernelArg(kernel->real, index, argument->size, zeros) != CL_SUCCESS)
        call_refuse(
            call, CL_INVALID_ARG_SIZE,
            "`%s %s` is not %zu bytes wide\nPass a variable of the matching cl_ type, such "
            "as cl_uint for uint or cl_float for float. A size_t or a double is wider than those.",
            parameter->type, parameter->name, argument->size);
    host_require(call, (Range){(char *)value, argument->size});
    argument->bytes = (char *)value;
}

/* A typedef hides the type's name, and then only the value tells. */
static bool takes_sampler(const Parameter *parameter, const void *value, size_t size)
{
    const void *handle = NULL;
    if (parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE && !parameter->scalar_size && value &&
        size == sizeof handle && strict_usable_size((Range){(char *)value, size}) == size)
        memcpy(&handle, value, size);
    return g_str_equal(parameter->type, "sampler_t") || object_is(handle, OBJECT_SAMPLER);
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
    call->parameter = parameter->name;
    Argument argument = {.set_by = call, .size = size};
    if (takes_sampler(parameter, value, size))
        argument.sampler = take_object(call, kernel, parameter, OBJECT_SAMPLER, value, size);
    else if (parameter->access != CL_KERNEL_ARG_ACCESS_NONE)
        argument.buffer = take_object(call, kernel, parameter, OBJECT_IMAGE, value, size);
    else if (parameter->space == CL_KERNEL_ARG_ADDRESS_PRIVATE)
        take_value(call, kernel, index, value, &argument);
    else if (parameter->space != CL_KERNEL_ARG_ADDRESS_LOCAL)
        argument.buffer = take_object(call, kernel, parameter, OBJECT_BUFFER, value, size);
    else if (value || size == 0)
        call_refuse(call, value ? CL_INVALID_ARG_VALUE : CL_INVALID_ARG_SIZE,
                    "`%s` is local memory, which takes its size in bytes and a NULL value",
                    parameter->name);
    if (call->status != CL_SUCCESS)
        return call->status;
    arguments_clear(&kernel->arguments[index], 1);
    arguments_copy(&kernel->arguments[index], &argument, 1);
    return CL_SUCCESS;
}
