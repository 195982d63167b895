/* Mapping. The host gets a copy, which goes back to the device only at the unmap. */
#include "checker/api/entry/entry.h"
#include "checker/poison.h"

enum { MAPPING_ALIGNMENT = 128 };

static Mapping *mapping_of(const Command *command)
{
    return *(Mapping **)command->details;
}

static void note_synchronised(const Mapping *mapping)
{
    Buffer *root = mapping->buffer->root;
    if (root->host_pointer)
        memcpy(root->as_synchronised + (mapping->host.start - root->host_pointer),
               mapping->host.start, mapping->host.size);
}

static cl_int run_map(Command *command)
{
    Mapping *mapping = mapping_of(command);
    const Range host = mapping->host;
    mapping->is_active = true;
    if (mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION) {
        if (!mapping->buffer->root->host_pointer)
            poison_fill(host.start, host.size, driver.config->poison);
        return CL_SUCCESS;
    }
    g_autofree char *contents = g_malloc(host.size);
    const cl_int error = clEnqueueReadBuffer(backend.queue, mapping->buffer->real, CL_TRUE,
                                             mapping->offset, host.size, contents, 0, NULL, NULL);
    memcpy(host.start, contents, host.size);
    note_synchronised(mapping);
    if (mapping->flags == CL_MAP_READ)
        mapping->as_mapped = g_steal_pointer(&contents);
    return error;
}

static cl_int run_unmap(Command *command)
{
    Mapping *mapping = mapping_of(command);
    const Range host = mapping->host;
    mapping->is_active = false;
    if (mapping->flags != CL_MAP_READ) {
        note_synchronised(mapping);
        return clEnqueueWriteBuffer(backend.queue, mapping->buffer->real, CL_TRUE, mapping->offset,
                                    host.size, host.start, 0, NULL, NULL);
    }
    if (mapping->as_mapped && host.size == command->host.size &&
        memcmp(mapping->as_mapped, host.start, host.size) != 0)
        call_report(mapping->made_by, SUSPECTED, KIND_API_MISUSE,
                    "the host writes to memory that it mapped with CL_MAP_READ\nThe flag says what "
                    "the host will do. Without CL_MAP_WRITE, nothing goes back to the device.");
    return CL_SUCCESS;
}

static Mapping *mapping_new(const Call *call, Buffer *buffer, cl_map_flags flags, size_t offset,
                            size_t size)
{
    Buffer *root = buffer->root;
    char *start = root->host_pointer ? root->host_pointer + buffer->origin + offset
                                     : g_aligned_alloc(size, 1, MAPPING_ALIGNMENT);
    Mapping *mapping = g_new(Mapping, 1);
    *mapping = (Mapping){
        .buffer = buffer, .offset = offset, .host = {start, size}, .flags = flags, .made_by = call};
    g_ptr_array_add(root->mappings, mapping);
    return mapping;
}

static void describe(Command *command, Mapping *mapping, bool writes, cl_int (*run)(Command *))
{
    list_add(command->accesses,
             {mapping->buffer, mapping->offset, mapping->host.size, writes, true});
    command->host = mapping->host;
    command->run = run;
    command->details = g_memdup2(&mapping, sizeof mapping);
}

static void require_no_other_writer(Call *call, BufferAccess wanted)
{
    PTR_EACH (const Mapping, mapping, wanted.buffer->root->mappings) {
        const BufferAccess mapped = {mapping->buffer, mapping->offset, mapping->host.size, true,
                                     true};
        if (!mapping->is_returned && mapping->flags != CL_MAP_READ &&
            accesses_overlap(&wanted, &mapped))
            call_refuse(call, CL_INVALID_OPERATION,
                        "these bytes are already mapped for writing\nUse the pointer that you "
                        "have, or unmap it first.");
    }
}

ENTRY_POINT(void *, clEnqueueMapBuffer, cl_command_queue queue, cl_mem handle, cl_bool blocking,
            cl_map_flags flags, size_t offset, size_t size, cl_uint count, const cl_event *waits,
            cl_event *event, cl_int *error)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_MAP_BUFFER, events);
    Buffer *buffer = object_get_with(call, handle, OBJECT_BUFFER, (Object *)command);
    const bool reads = flags & CL_MAP_READ, writes = flags != CL_MAP_READ;
    if (flags > CL_MAP_WRITE_INVALIDATE_REGION)
        call_refuse(call, CL_INVALID_VALUE,
                    "the flags contradict each other, or are not CL_MAP_ flags");
    buffer_require(call, buffer, offset, size);
    buffer_require_host_access(call, buffer, reads, writes);
    if (writes && call->status == CL_SUCCESS)
        require_no_other_writer(call, (BufferAccess){buffer, offset, size, true, true});
    if (call->status != CL_SUCCESS)
        return call_result(call, NULL, error);

    Mapping *mapping = mapping_new(call, buffer, flags, offset, size);
    if (writes) {
        buffer->root->bytes_up += size;
        buffer->root->last_upload = call;
    }
    if (reads) {
        buffer->root->bytes_down += size;
        buffer->root->last_download = call;
    }
    call->mapped_up = writes ? size : 0;
    call->mapped_down = reads ? size : 0;
    describe(command, mapping, false, run_map);
    command->fills_host = true;
    command_enqueue(call, command, blocking, events);
    return call_result(call, mapping->host.start, error);
}

static Mapping *find_mapping(Call *call, const Buffer *buffer, const void *pointer)
{
    for (size_t i = 0; buffer && i < buffer->root->mappings->len; i++) {
        Mapping *mapping = buffer->root->mappings->pdata[i];
        if (mapping->buffer == buffer && mapping->host.start == pointer && !mapping->is_returned)
            return mapping;
    }
    call_refuse(call, CL_INVALID_VALUE,
                "this pointer is not a mapping of this buffer, or was unmapped already");
    return NULL;
}

ENTRY_POINT(cl_int, clEnqueueUnmapMemObject, cl_command_queue queue, cl_mem handle, void *pointer,
            cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_UNMAP_MEM_OBJECT, events);
    const Buffer *buffer = object_get_with(call, handle, OBJECT_BUFFER, (Object *)command);
    Mapping *mapping = find_mapping(call, buffer, pointer);
    if (call->status != CL_SUCCESS || !mapping)
        return call->status;
    mapping->is_returned = true;
    const bool writes = mapping->flags != CL_MAP_READ;
    describe(command, mapping, writes, run_unmap);
    /* Memory that is the host's own is its own again once a read-only mapping is over. */
    if (buffer->root->host_pointer && !writes)
        command->host = (Range){0};
    command_enqueue(call, command, false, events);
    if (!buffer->root->host_pointer)
        host_forbid(mapping->host, UNMAPPED, call);
    return call->status;
}
