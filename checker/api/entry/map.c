/* Mapping. The host gets a copy, which goes back to the device only at the unmap. */
#include "checker/api/entry/entry.h"
#include "checker/poison.h"

static cl_int run_map(Command *command)
{
    Mapping *mapping = command->details;
    mapping->is_active = true;
    if (mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION) {
        if (mapping->is_copy)
            poison_fill(command->host.start, command->host.size, driver.config->poison);
        return CL_SUCCESS;
    }
    const cl_int status = storage_copy(&mapping->device, &mapping->host);
    if (mapping->flags == CL_MAP_READ && mapping->is_copy)
        mapping->as_mapped = digest_of(command->host);
    return status;
}

static cl_int run_unmap(Command *command)
{
    Mapping *mapping = command->details;
    mapping_retire(mapping);
    if (mapping->flags != CL_MAP_READ)
        return storage_copy(&mapping->host, &mapping->device);
    if (mapping->is_active && mapping->is_copy && digest_of(command->host) != mapping->as_mapped)
        call_report(mapping->made_by, SUSPECTED, KIND_API_MISUSE,
                    "the host writes to memory that it mapped with CL_MAP_READ\nThe flag says what "
                    "the host will do. Without CL_MAP_WRITE, nothing goes back to the device.");
    return CL_SUCCESS;
}

static void describe(Command *command, Mapping *mapping, bool writes, cl_int (*run)(Command *))
{
    command_add_box(command, &mapping->device, writes);
    command->run = run;
    command->details = g_rc_box_acquire(mapping);
    command->free_details = mapping_release;
}

static void require_no_other_writer(Call *call, const Box *wanted)
{
    for (const GList *node = wanted->buffer->root->mappings.head; node; node = node->next) {
        const Mapping *mapping = node->data;
        if (!mapping->returned_by && mapping->flags != CL_MAP_READ &&
            boxes_overlap(wanted, &mapping->device))
            call_refuse(call, CL_INVALID_OPERATION,
                        "these bytes are already mapped for writing\nUse the pointer that you "
                        "have, or unmap it first.");
    }
}

/* Returns the host's side of the mapping. */
static Box enqueue_map(Call *call, Command *command, const Box *device, bool blocking,
                       cl_map_flags flags, Events events)
{
    const bool reads = flags & CL_MAP_READ, writes = flags != CL_MAP_READ;
    if (flags > CL_MAP_WRITE_INVALIDATE_REGION)
        call_refuse(call, CL_INVALID_VALUE,
                    "the flags contradict each other, or are not CL_MAP_ flags");
    memory_require_host_access(call, device->buffer, reads, writes);
    if (writes && call->status == CL_SUCCESS)
        require_no_other_writer(call, device);
    Mapping *mapping = call->status ? NULL : mapping_new(call, device, flags);
    if (!mapping) {
        call->status = call->status ?: CL_MAP_FAILURE;
        return (Box){0};
    }
    if (writes)
        transfer_count(call, device, false);
    if (reads)
        transfer_count(call, device, true);
    call->mapped_up = writes ? box_bytes(device) : 0;
    call->mapped_down = reads ? box_bytes(device) : 0;
    describe(command, mapping, false, run_map);
    const Box host = mapping->host;
    command_set_host(command, &host, true);
    if (command_enqueue(call, command, blocking, events) != CL_SUCCESS)
        mapping_retire(mapping);
    return host;
}

ENTRY_POINT(void *, clEnqueueMapBuffer, cl_command_queue queue, cl_mem handle, cl_bool blocking,
            cl_map_flags flags, size_t offset, size_t size, cl_uint count, const cl_event *waits,
            cl_event *event, cl_int *error)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_MAP_BUFFER, events);
    Buffer *buffer = object_get_with(call, handle, OBJECT_BUFFER, (Object *)command);
    if (size == 0)
        call_refuse(call, CL_INVALID_VALUE, "the size is 0");
    buffer_require(call, buffer, offset, size);
    const Box device = box_straight(buffer, offset, size);
    const Box host = enqueue_map(call, command, &device, blocking, flags, events);
    return call_result(call, host.host ? box_range(&host).start : NULL, error);
}

ENTRY_POINT(void *, clEnqueueMapImage, cl_command_queue queue, cl_mem handle, cl_bool blocking,
            cl_map_flags flags, const size_t *origin, const size_t *region, size_t *row_pitch,
            size_t *slice_pitch, cl_uint count, const cl_event *waits, cl_event *event,
            cl_int *error)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_MAP_IMAGE, events);
    Buffer *image = object_get_with(call, handle, OBJECT_IMAGE, (Object *)command);
    const Box device = image_box(call, image, origin, region);
    const cl_mem_object_type type = image ? image->image.type : 0;
    const bool layers_are_rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const bool has_slices = type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    if (!row_pitch || (!slice_pitch && (has_slices || layers_are_rows)))
        call_refuse(call, CL_INVALID_VALUE,
                    "there is no room for a pitch\nThe driver chooses how the rows lie, and says "
                    "so there.");
    const Box host = enqueue_map(call, command, &device, blocking, flags, events);
    if (!row_pitch || call->status != CL_SUCCESS)
        return call_result(call, NULL, error);
    *row_pitch = host.row_pitch;
    if (slice_pitch)
        *slice_pitch = has_slices ? host.slice_pitch : layers_are_rows ? host.row_pitch : 0;
    return call_result(call, box_range(&host).start, error);
}

static Mapping *find_mapping(Call *call, const Buffer *buffer, const void *pointer)
{
    bool is_mapped = false;
    for (GList *node = buffer ? buffer->root->mappings.head : NULL; node; node = node->next) {
        Mapping *mapping = node->data;
        if (mapping->device.buffer != buffer || mapping->returned_by)
            continue;
        if (box_range(&mapping->host).start == pointer)
            return mapping;
        is_mapped = true;
    }
    if (is_mapped)
        call_refuse(
            call, CL_INVALID_VALUE,
            "this is not the pointer that the map returned\nAn assignment such as `mapped = "
            "data` overwrites the pointer, and copies nothing. Copy into it, with memcpy or a "
            "loop, and give it back unchanged.");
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
    Mapping *mapping = find_mapping(call, memory_get(call, handle, (Object *)command), pointer);
    if (call->status != CL_SUCCESS || !mapping)
        return call->status;
    call_keep(&mapping->returned_by, call);
    const bool writes = mapping->flags != CL_MAP_READ;
    describe(command, mapping, writes, run_unmap);
    /* Memory that is the host's own is its own again once a read-only mapping is over. */
    if (mapping->is_copy || writes)
        command_set_host(command, &mapping->host, false);
    mapping = g_rc_box_acquire(mapping);
    command_enqueue(call, command, false, events);
    if (mapping->is_copy) {
        host_forbid(box_range(&mapping->host), UNMAPPED, call);
        schedule_note_garbage(box_bytes(&mapping->host));
    }
    mapping_release(mapping);
    return call->status;
}
