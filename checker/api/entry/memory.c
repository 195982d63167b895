/* What buffers and images have in common: flags, contents, references and queries. */
#include "checker/api/entry/entry.h"

#define HOST_ACCESS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
#define FROM_HOST (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)
#define STORAGE (FROM_HOST | CL_MEM_ALLOC_HOST_PTR)

static ObjectType type_of(cl_mem handle)
{
    return object_is(handle, OBJECT_IMAGE) ? OBJECT_IMAGE : OBJECT_BUFFER;
}

Buffer *memory_get(Call *call, cl_mem handle, const Object *partner)
{
    return object_get_with(call, handle, type_of(handle), partner);
}

void memory_check_flags(Call *call, cl_mem_flags flags)
{
    const bool contradictory =
        __builtin_popcountll(flags & DEVICE_ACCESS) > 1 ||
        __builtin_popcountll(flags & HOST_ACCESS) > 1 ||
        (flags & CL_MEM_USE_HOST_PTR && flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR));
    if (contradictory || flags & ~(DEVICE_ACCESS | HOST_ACCESS | STORAGE))
        call_refuse(call, CL_INVALID_VALUE,
                    "the flags contradict each other, or are not a buffer's\nFor a buffer that "
                    "kernels both read and write, use CL_MEM_READ_WRITE alone.");
}

void memory_check_host_pointer(Call *call, cl_mem_flags flags, const void *host)
{
    if (host && !(flags & FROM_HOST))
        call_refuse(call, CL_INVALID_HOST_PTR,
                    "it has a host pointer, but no flag says what to do with it\nAdd "
                    "CL_MEM_COPY_HOST_PTR to fill the buffer from there, or pass NULL.");
    if (!host && flags & FROM_HOST)
        call_refuse(call, CL_INVALID_HOST_PTR, "the flags need a host pointer, and it is NULL");
}

void memory_check_properties(Call *call, const cl_mem_properties *properties)
{
    if (properties && properties[0])
        call_refuse(call, CL_INVALID_PROPERTY, "OpenCL 3.0 defines no properties for memory");
}

cl_mem_flags memory_inherit_flags(Call *call, cl_mem_flags flags, const Buffer *parent)
{
    memory_check_flags(call, flags);
    if (flags & STORAGE)
        call_refuse(call, CL_INVALID_VALUE,
                    "it shares a buffer's bytes, so it takes no _HOST_PTR flag of its own");
    flags |= parent->flags & (STORAGE | (flags & DEVICE_ACCESS ? 0 : DEVICE_ACCESS) |
                              (flags & HOST_ACCESS ? 0 : HOST_ACCESS));
    const cl_mem_flags lifted = parent->flags & ~flags;
    if (lifted & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY) ||
        (lifted & HOST_ACCESS && !(flags & CL_MEM_HOST_NO_ACCESS)))
        call_refuse(call, CL_INVALID_VALUE, "its flags ask for more than the buffer's allow");
    return flags;
}

void memory_require_host_access(Call *call, const Buffer *buffer, bool reads, bool writes)
{
    const cl_mem_flags forbidding = CL_MEM_HOST_NO_ACCESS | (reads ? CL_MEM_HOST_WRITE_ONLY : 0) |
                                    (writes ? CL_MEM_HOST_READ_ONLY : 0);
    if (buffer && buffer->flags & forbidding)
        call_refuse(call, CL_INVALID_OPERATION, "the %s's CL_MEM_HOST_ flag forbids this",
                    object_noun(buffer->object.type));
}

static void memory_destroy(void *object)
{
    Buffer *buffer = object, *root = buffer->root;
    for (GList *node = root->mappings.head, *next; node; node = next) {
        next = node->next;
        Mapping *mapping = node->data;
        if (mapping->device.buffer != buffer)
            continue;
        if (!mapping->returned_by)
            call_keep(&root->left_mapped, mapping->made_by);
        mapping_retire(mapping);
    }
    g_clear_pointer(&buffer->real, clReleaseMemObject);
    g_clear_pointer(&buffer->as_synchronised.start, g_free);
    g_queue_clear(&buffer->accesses);
    object_drop(buffer->parent);
}

static void memory_forget(void *object)
{
    Buffer *buffer = object;
    if (!driver.is_finished && buffer->root == buffer)
        buffer_check_finished(buffer);
    call_keep(&buffer->unseen_launch, NULL);
    call_keep(&buffer->left_mapped, NULL);
    call_keep(&buffer->last_upload, NULL);
    call_keep(&buffer->last_download, NULL);
}

static cl_int fill(Buffer *buffer, void *host)
{
    if (!host)
        return storage_poison(buffer);
    /* The host's rows lie as they would if that memory were the storage. */
    buffer->host_pointer = host;
    const Box whole = box_whole(buffer), source = host_storage_of(&whole);
    if (buffer->flags & CL_MEM_USE_HOST_PTR)
        buffer_watch_host_pointer(buffer);
    else
        buffer->host_pointer = NULL;
    return storage_copy(&source, &whole);
}

Buffer *memory_new(Call *call, Object *context, Buffer model, void *host)
{
    static const ObjectMethods methods = {memory_destroy, memory_forget};
    if (call->status != CL_SUCCESS)
        return NULL;
    Buffer *buffer = object_new(call, model.image.type ? OBJECT_IMAGE : OBJECT_BUFFER,
                                sizeof *buffer, context, &methods);
    model.object = buffer->object;
    model.root = model.parent ? model.parent->root : buffer;
    *buffer = model;
    if (object_hold(buffer->parent))
        return buffer;
    buffer->bytes_up = call->initial_bytes = host ? buffer->size : 0;
    call->up = buffer->flags & CL_MEM_COPY_HOST_PTR ? buffer->size : 0;
    call->status = fill(buffer, host);
    if (call->status == CL_SUCCESS)
        return buffer;
    object_release(call, buffer, buffer->object.type);
    return NULL;
}

ENTRY_POINT(cl_int, clRetainMemObject, cl_mem handle)
{
    BEGIN_CALL(call);
    object_retain(call, handle, type_of(handle));
    return call->status;
}

ENTRY_POINT(cl_int, clReleaseMemObject, cl_mem handle)
{
    BEGIN_CALL(call);
    object_release(call, handle, type_of(handle));
    const Buffer *buffer = (const Buffer *)handle;
    if (call->status == CL_SUCCESS && !buffer->object.references && buffer->object.holds)
        schedule_note_garbage(buffer->size);
    return call->status;
}

ENTRY_POINT(cl_int, clSetMemObjectDestructorCallback, cl_mem handle,
            void(CL_CALLBACK *function)(cl_mem, void *), void *data)
{
    BEGIN_CALL(call);
    callbacks_watch();
    return object_add_destructor(call, handle, type_of(handle), function, data);
}

static cl_uint map_count(const Buffer *buffer)
{
    cl_uint count = 0;
    for (const GList *node = buffer->root->mappings.head; node; node = node->next) {
        const Mapping *mapping = node->data;
        count += mapping->device.buffer == buffer && !mapping->returned_by;
    }
    return count;
}

ENTRY_POINT(cl_int, clGetMemObjectInfo, cl_mem handle, cl_mem_info name, size_t room, void *value,
            size_t *size)
{
    BEGIN_CALL(call);
    const Buffer *buffer = memory_get(call, handle, NULL);
    if (!buffer)
        return call->status;
    const Query query = {room, value, size};
    char *host = buffer->root->host_pointer;
    switch (name) {
    case CL_MEM_TYPE:
        return ANSWER(call, query, cl_mem_object_type, buffer->image.type ?: CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
        return ANSWER(call, query, cl_mem_flags, buffer->flags);
    case CL_MEM_SIZE:
        return ANSWER(call, query, size_t, buffer->size);
    case CL_MEM_HOST_PTR:
        return ANSWER(call, query, void *, host ? host + buffer->origin : NULL);
    case CL_MEM_MAP_COUNT:
        return ANSWER(call, query, cl_uint, map_count(buffer));
    case CL_MEM_CONTEXT:
        return call_answer_object(call, query, buffer->object.context);
    case CL_MEM_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, buffer->object.references);
    case CL_MEM_ASSOCIATED_MEMOBJECT:
        return call_answer_object(call, query, buffer->parent);
    case CL_MEM_OFFSET:
        return ANSWER(call, query, size_t, buffer->image.type ? 0 : buffer->origin);
    case CL_MEM_USES_SVM_POINTER:
        return ANSWER(call, query, cl_bool, CL_FALSE);
    case CL_MEM_PROPERTIES:
        return call_answer_properties(call, query,
                                      (Properties){&(cl_properties){0}, buffer->has_properties});
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}

ENTRY_POINT(cl_int, clGetPipeInfo, cl_mem handle G_GNUC_UNUSED, cl_pipe_info name G_GNUC_UNUSED,
            size_t room G_GNUC_UNUSED, void *value G_GNUC_UNUSED, size_t *size G_GNUC_UNUSED)
{
    BEGIN_CALL(call);
    return call_refuse(call, CL_INVALID_MEM_OBJECT, "this device has no pipes");
}

/* Only a hint about where they should live. */
ENTRY_POINT(cl_int, clEnqueueMigrateMemObjects, cl_command_queue queue, cl_uint buffer_count,
            const cl_mem *buffers, cl_mem_migration_flags flags, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, events);
    if (!buffers || !buffer_count)
        return call_refuse(call, CL_INVALID_VALUE, "the list of buffers is empty");
    if (flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED))
        call_refuse(call, CL_INVALID_VALUE, "the flags are not CL_MIGRATE_ flags");
    for (cl_uint i = 0; i < buffer_count; i++)
        memory_get(call, buffers[i], (Object *)command);
    return call->status ? call->status : command_enqueue(call, command, false, events);
}
