/* Making and releasing buffers. */
#include "checker/api/entry/entry.h"
#include "checker/poison.h"

#define DEVICE_ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)
#define HOST_ACCESS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
#define FROM_HOST (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)

typedef void(CL_CALLBACK *DestructorFunction)(cl_mem, void *);

typedef struct {
    DestructorFunction function;
    cl_mem buffer;
    void *data;
} Destructor;

void buffer_require(Call *call, const Buffer *buffer, size_t offset, size_t size)
{
    if (size == 0)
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

void buffer_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes)
{
    const cl_mem_flags forbidding = CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                    (writes ? CL_MEM_HOST_READ_ONLY : 0);
    if (buffer && buffer->flags & forbidding)
        call_refuse(call, CL_INVALID_OPERATION, "the buffer's CL_MEM_HOST_ flag forbids this");
}

static void mapping_free(void *data)
{
    Mapping *mapping = data;
    if (!mapping->buffer->root->host_pointer)
        g_aligned_free(mapping->host.start);
    g_free(mapping->as_mapped);
    g_free(mapping);
}

static void buffer_clear(void *object)
{
    Buffer *buffer = object;
    g_clear_pointer(&buffer->real, clReleaseMemObject);
    g_clear_pointer(&buffer->mappings, g_ptr_array_unref);
    g_slist_free_full(buffer->destructors, g_free);
    g_free(buffer->as_synchronised);
}

static void check_flags(Call *call, cl_mem_flags flags, const void *host)
{
    const bool contradictory =
        __builtin_popcountll(flags & DEVICE_ACCESS) > 1 ||
        __builtin_popcountll(flags & HOST_ACCESS) > 1 ||
        (flags & CL_MEM_USE_HOST_PTR && flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR));
    if (contradictory || flags & ~(DEVICE_ACCESS | HOST_ACCESS | FROM_HOST | CL_MEM_ALLOC_HOST_PTR))
        call_refuse(call, CL_INVALID_VALUE,
                    "the flags contradict each other, or are not a buffer's\nFor a buffer that "
                    "kernels both read and write, use CL_MEM_READ_WRITE alone.");
    if (host && !(flags & FROM_HOST))
        call_refuse(call, CL_INVALID_HOST_PTR,
                    "it has a host pointer, but no flag says what to do with it\nAdd "
                    "CL_MEM_COPY_HOST_PTR to fill the buffer from there, or pass NULL.");
    if (!host && flags & FROM_HOST)
        call_refuse(call, CL_INVALID_HOST_PTR, "the flags need a host pointer, and it is NULL");
}

static Buffer *buffer_new(const Call *call, Object *context, cl_mem real, cl_mem_flags flags,
                          size_t size)
{
    Buffer *buffer = object_new(call, OBJECT_BUFFER, sizeof *buffer, context, buffer_clear);
    buffer->real = real;
    buffer->flags = flags;
    buffer->size = size;
    buffer->root = buffer;
    return buffer;
}

static cl_mem make_buffer(Call *call, cl_context handle, cl_mem_flags flags, size_t size,
                          void *host, cl_int *error)
{
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    check_flags(call, flags, host);
    if (size == 0 || size > device_limits().max_buffer_bytes)
        call_refuse(call, CL_INVALID_BUFFER_SIZE,
                    "a buffer of %zu bytes is not possible; this device's largest has %zu", size,
                    device_limits().max_buffer_bytes);
    if (host)
        host_require(call, (Range){host, size});
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);

    g_autofree char *contents = host ? g_memdup2(host, size) : g_malloc(size);
    if (!host)
        poison_fill(contents, size, driver.config->poison);
    cl_mem real = clCreateBuffer(backend.context, (flags & DEVICE_ACCESS) | CL_MEM_COPY_HOST_PTR,
                                 size, contents, &call->status);
    if (!real)
        return call_result(call, NULL, error);
    Buffer *buffer = buffer_new(call, context, real, flags, size);
    buffer->mappings = g_ptr_array_new_with_free_func(mapping_free);
    buffer->bytes_up = call->initial_bytes = host ? size : 0;
    call->up = flags & CL_MEM_COPY_HOST_PTR ? size : 0;
    if (flags & CL_MEM_USE_HOST_PTR) {
        buffer->host_pointer = host;
        buffer->as_synchronised = g_steal_pointer(&contents);
    }
    return call_result(call, buffer, error);
}

ENTRY_POINT(cl_mem, clCreateBuffer, cl_context context, cl_mem_flags flags, size_t size, void *host,
            cl_int *error)
{
    BEGIN_CALL(call);
    return make_buffer(call, context, flags, size, host, error);
}

ENTRY_POINT(cl_mem, clCreateBufferWithProperties, cl_context context,
            const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host,
            cl_int *error)
{
    BEGIN_CALL(call);
    if (properties && properties[0])
        call_refuse(call, CL_INVALID_PROPERTY, "OpenCL 3.0 defines no properties for buffers");
    return make_buffer(call, context, flags, size, host, error);
}

ENTRY_POINT(cl_mem, clCreateSubBuffer, cl_mem handle, cl_mem_flags flags,
            cl_buffer_create_type type, const void *details, cl_int *error)
{
    BEGIN_CALL(call);
    Buffer *parent = object_get(call, handle, OBJECT_BUFFER);
    const cl_buffer_region *region = details;
    if (!region || type != CL_BUFFER_CREATE_TYPE_REGION)
        call_refuse(call, CL_INVALID_VALUE, "it needs CL_BUFFER_CREATE_TYPE_REGION and a region");
    if (!parent || !region || call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    cl_uint alignment_bits = 8;
    clGetDeviceInfo(backend.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof alignment_bits,
                    &alignment_bits, NULL);
    if (flags & (FROM_HOST | CL_MEM_ALLOC_HOST_PTR))
        call_refuse(call, CL_INVALID_VALUE, "a sub-buffer takes no _HOST_PTR flag of its own");
    if (region->size == 0)
        call_refuse(call, CL_INVALID_BUFFER_SIZE, "the size is 0");
    buffer_require(call, parent, region->origin, region->size);
    if (region->origin % (alignment_bits / 8))
        call_refuse(call, CL_MISALIGNED_SUB_BUFFER_OFFSET,
                    "the origin must be a multiple of %u bytes", alignment_bits / 8);
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    flags |= parent->flags & ((flags & DEVICE_ACCESS ? 0 : DEVICE_ACCESS) |
                              (flags & HOST_ACCESS ? 0 : HOST_ACCESS));
    cl_int status;
    cl_mem real = clCreateSubBuffer(parent->real, flags & DEVICE_ACCESS, type, region, &status);
    if (!real) {
        call_refuse(call, status,
                    "its flags ask for more than the buffer's, or that is a part too");
        return call_result(call, NULL, error);
    }
    Buffer *buffer = buffer_new(call, parent->object.context, real, flags, region->size);
    buffer->root = parent;
    buffer->origin = region->origin;
    return call_result(call, buffer, error);
}

static void run_destructor(void *data)
{
    const Destructor *destructor = data;
    destructor->function(destructor->buffer, destructor->data);
}

static void destroy(void *released)
{
    Buffer *buffer = released;
    g_clear_pointer(&buffer->real, clReleaseMemObject);
    g_autoptr(GSList) due = g_steal_pointer(&buffer->destructors);
    for (const GSList *node = due; node; node = node->next)
        strict_defer(run_destructor, node->data);
}

ENTRY_POINT(cl_int, clReleaseMemObject, cl_mem handle)
{
    BEGIN_CALL(call);
    Buffer *buffer = object_release(call, handle, OBJECT_BUFFER);
    if (buffer)
        schedule_when_idle(destroy, buffer);
    return call->status;
}

ENTRY_POINT(cl_int, clSetMemObjectDestructorCallback, cl_mem handle, DestructorFunction function,
            void *data)
{
    BEGIN_CALL(call);
    Buffer *buffer = object_get(call, handle, OBJECT_BUFFER);
    if (!function)
        call_refuse(call, CL_INVALID_VALUE, "the callback is NULL");
    if (call->status != CL_SUCCESS)
        return call->status;
    const Destructor destructor = {function, handle, data};
    buffer->destructors =
        g_slist_prepend(buffer->destructors, g_memdup2(&destructor, sizeof destructor));
    return CL_SUCCESS;
}

ENTRY_POINT(cl_int, clGetMemObjectInfo, cl_mem handle, cl_mem_info name, size_t room, void *value,
            size_t *size)
{
    BEGIN_CALL(call);
    const Buffer *buffer = object_get(call, handle, OBJECT_BUFFER);
    if (!buffer)
        return call->status;
    const Query query = {room, value, size};
    char *host = buffer->root->host_pointer;
    switch (name) {
    case CL_MEM_FLAGS:
        return ANSWER(call, query, cl_mem_flags, buffer->flags);
    case CL_MEM_HOST_PTR:
        return ANSWER(call, query, void *, host ? host + buffer->origin : NULL);
    case CL_MEM_CONTEXT:
        return ANSWER(call, query, void *, buffer->object.context);
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, buffer->object.references);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return ANSWER(call, query, void *, buffer->root == buffer ? NULL : buffer->root);
    default:
        if (call->status != CL_SUCCESS)
            return call->status;
        return call_forwarded(call, clGetMemObjectInfo(buffer->real, name, room, value, size));
    }
}
