/* Making buffers and sub-buffers. */
#include "checker/api/entry/entry.h"

void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size)
{
    if (size == 0 && driver.config->has_rules_of_1_2)
        call_refuse(call, CL_INVALID_VALUE, "the size is 0");
    if (!buffer || (size <= buffer->size && offset <= buffer->size - size))
        return;
    const size_t before = driver.config->evidence->count;
    call_refuse(call, CL_INVALID_VALUE,
                "%zu bytes at offset %zu do not fit the buffer, which holds %zu\nSizes and offsets "
                "in OpenCL are in bytes: multiply a count by the size of an element.",
                size, offset, buffer->size);
    Evidence *refusal = list_at(*driver.config->evidence, before);
    if (refusal && !buffer->object.made_by->is_trusted)
        evidence_relate(refusal, buffer->object.made_by->at, "the buffer is made here");
}

static cl_mem make_buffer(Call *call, cl_context handle, const cl_mem_properties *properties,
                          cl_mem_flags flags, size_t size, void *host)
{
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    memory_check_properties(call, properties);
    memory_check_flags(call, flags);
    memory_check_host_pointer(call, flags, host);
    if (size == 0 || size > driver.limits.max_buffer_bytes)
        call_refuse(call, CL_INVALID_BUFFER_SIZE,
                    "a buffer of %zu bytes is not possible; this device's largest has %zu", size,
                    driver.limits.max_buffer_bytes);
    if (host)
        host_require(call, (Range){host, size});
    Buffer model = {.flags = flags, .size = size, .has_properties = properties};
    if (call->status == CL_SUCCESS)
        model.real =
            clCreateBuffer(backend.context, flags & DEVICE_ACCESS, size, NULL, &call->status);
    return (cl_mem)memory_new(call, context, model, host);
}

ENTRY_POINT(cl_mem, clCreateBuffer, cl_context context, cl_mem_flags flags, size_t size, void *host,
            cl_int *error)
{
    BEGIN_CALL(call);
    return call_result(call, make_buffer(call, context, NULL, flags, size, host), error);
}

ENTRY_POINT(cl_mem, clCreateBufferWithProperties, cl_context context,
            const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host,
            cl_int *error)
{
    BEGIN_CALL(call);
    return call_result(call, make_buffer(call, context, properties, flags, size, host), error);
}

ENTRY_POINT(cl_mem, clCreateSubBuffer, cl_mem handle, cl_mem_flags flags,
            cl_buffer_create_type type, const void *details, cl_int *error)
{
    BEGIN_CALL(call);
    Buffer *parent = object_get(call, handle, OBJECT_BUFFER);
    const cl_buffer_region *region = details;
    if (parent && parent->parent)
        call_refuse(call, CL_INVALID_MEM_OBJECT,
                    "the buffer is itself a sub-buffer\nMake each part from the whole buffer.");
    if (!region || type != CL_BUFFER_CREATE_TYPE_REGION)
        call_refuse(call, CL_INVALID_VALUE, "it needs CL_BUFFER_CREATE_TYPE_REGION and a region");
    if (!parent || !region || call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    Buffer model = {.flags = memory_inherit_flags(call, flags, parent),
                    .size = region->size,
                    .parent = parent,
                    .origin = region->origin};
    if (region->size == 0)
        call_refuse(call, CL_INVALID_BUFFER_SIZE, "the size is 0");
    buffer_require(call, parent, region->origin, region->size);
    const size_t alignment = MAX(backend_number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1);
    if (region->origin % alignment)
        call_refuse(call, CL_MISALIGNED_SUB_BUFFER_OFFSET,
                    "the origin must be a multiple of %zu bytes", alignment);
    if (call->status == CL_SUCCESS)
        model.real = clCreateSubBuffer(parent->real, model.flags & DEVICE_ACCESS, type, region,
                                       &call->status);
    return call_result(call, memory_new(call, parent->object.context, model, NULL), error);
}
