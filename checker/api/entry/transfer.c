/* Reading, writing, copying and filling buffers. A plain transfer is a rectangle of one row. */
#include "checker/api/entry/entry.h"

/* One side of a transfer. */
typedef struct {
    size_t origin[3], row_pitch, slice_pitch;
} Side;

typedef struct {
    Buffer *buffer, *target; /* only a copy has a target */
    Side here, there;        /* in the buffer; in the host's memory or the target */
    size_t region[3];
    char *host;
} Transfer;

static size_t start_of(const Side *side)
{
    return side->origin[0] + side->origin[1] * side->row_pitch +
           side->origin[2] * side->slice_pitch;
}

static size_t span_of(const Side *side, const size_t region[3])
{
    return region[0] + (region[1] - 1) * side->row_pitch + (region[2] - 1) * side->slice_pitch;
}

static size_t bytes_of(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

static Transfer straight(size_t offset, size_t there_offset, size_t size)
{
    return (Transfer){.here = {{offset}, size, size},
                      .there = {{there_offset}, size, size},
                      .region = {size, 1, 1}};
}

static Side side_of(Call *call, const size_t *origin, const size_t region[3], size_t row_pitch,
                    size_t slice_pitch)
{
    Side side = {.row_pitch = row_pitch ? row_pitch : region[0]};
    side.slice_pitch = slice_pitch ? slice_pitch : side.row_pitch * region[1];
    if (!origin || side.row_pitch < region[0] || side.slice_pitch < side.row_pitch * region[1])
        call_refuse(call, CL_INVALID_VALUE,
                    "an origin is NULL, or a pitch is less than the region\nWidths, pitches and "
                    "the first number of an origin are in bytes.");
    else
        host_require(call, (Range){(char *)origin, sizeof side.origin});
    if (origin && call->status == CL_SUCCESS)
        memcpy(side.origin, origin, sizeof side.origin);
    return side;
}

static Transfer rectangle(Call *call, const size_t *origin, const size_t *there_origin,
                          const size_t *region, const size_t pitches[4])
{
    Transfer transfer = {0};
    if (region)
        memcpy(transfer.region, region, sizeof transfer.region);
    if (bytes_of(transfer.region) == 0)
        call_refuse(call, CL_INVALID_VALUE, "the region is empty\nA flat one has a depth of 1.");
    transfer.here = side_of(call, origin, transfer.region, pitches[0], pitches[1]);
    transfer.there = side_of(call, there_origin, transfer.region, pitches[2], pitches[3]);
    return transfer;
}

static BufferAccess access_of(Call *call, Buffer *buffer, const Side *side, const size_t region[3],
                              bool writes)
{
    const size_t span = span_of(side, region);
    buffer_require(call, buffer, start_of(side), span);
    return (BufferAccess){buffer, start_of(side), span, writes, span == bytes_of(region)};
}

static cl_int move_row(const Command *command, size_t here, size_t there, size_t size)
{
    const Transfer *transfer = command->details;
    cl_mem real = transfer->buffer->real;
    if (transfer->target)
        return clEnqueueCopyBuffer(backend.queue, real, transfer->target->real, here, there, size,
                                   0, NULL, NULL);
    if (command->fills_host)
        return clEnqueueReadBuffer(backend.queue, real, CL_TRUE, here, size, transfer->host + there,
                                   0, NULL, NULL);
    return clEnqueueWriteBuffer(backend.queue, real, CL_TRUE, here, size, transfer->host + there, 0,
                                NULL, NULL);
}

static cl_int run_transfer(Command *command)
{
    const Transfer *transfer = command->details;
    const Side *here = &transfer->here, *there = &transfer->there;
    cl_int error = CL_SUCCESS;
    for (size_t z = 0; z < transfer->region[2]; z++)
        for (size_t y = 0; y < transfer->region[1] && error == CL_SUCCESS; y++)
            error = move_row(command, start_of(here) + y * here->row_pitch + z * here->slice_pitch,
                             start_of(there) + y * there->row_pitch + z * there->slice_pitch,
                             transfer->region[0]);
    return error;
}

static void count_bytes(Call *call, Buffer *root, bool reads, const Transfer *transfer)
{
    const size_t bytes = bytes_of(transfer->region);
    /* A rectangle leaves bytes out on purpose. */
    const size_t covered = transfer->region[0] == bytes ? bytes : root->size;
    *(reads ? &call->down : &call->up) = bytes;
    *(reads ? &root->bytes_down : &root->bytes_up) += covered;
    *(reads ? &root->last_download : &root->last_upload) = call;
}

static cl_int enqueue_transfer(Call *call, cl_command_queue queue, cl_command_type type,
                               cl_mem buffer, bool blocking, Transfer transfer, const void *host,
                               Events events)
{
    const bool reads = type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT;
    Command *command = command_new(call, queue, type, events);
    transfer.buffer = object_get_with(call, buffer, OBJECT_BUFFER, (Object *)command);
    transfer.host = (char *)host;
    buffer_require_host_access(call, transfer.buffer, reads, !reads);
    const BufferAccess access =
        access_of(call, transfer.buffer, &transfer.here, transfer.region, !reads);
    if (!host)
        return call_refuse(call, CL_INVALID_VALUE, "the host pointer is NULL");
    const Range range = {transfer.host + start_of(&transfer.there),
                         span_of(&transfer.there, transfer.region)};
    host_require(call, range);
    if (call->status != CL_SUCCESS)
        return call->status;
    count_bytes(call, transfer.buffer->root, reads, &transfer);
    list_add(command->accesses, access);
    command->host = range;
    command->host_has_gaps = range.size != bytes_of(transfer.region);
    command->fills_host = reads;
    command->run = run_transfer;
    command->details = g_memdup2(&transfer, sizeof transfer);
    return command_enqueue(call, command, blocking, events);
}

ENTRY_POINT(cl_int, clEnqueueReadBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
            size_t offset, size_t size, void *host, cl_uint count, const cl_event *waits,
            cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_transfer(call, queue, CL_COMMAND_READ_BUFFER, buffer, blocking,
                            straight(offset, 0, size), host, (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueWriteBuffer, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
            size_t offset, size_t size, const void *host, cl_uint count, const cl_event *waits,
            cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_transfer(call, queue, CL_COMMAND_WRITE_BUFFER, buffer, blocking,
                            straight(offset, 0, size), host, (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueReadBufferRect, cl_command_queue queue, cl_mem buffer,
            cl_bool blocking, const size_t *origin, const size_t *host_origin, const size_t *region,
            size_t row_pitch, size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
            void *host, cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const size_t pitches[] = {row_pitch, slice_pitch, host_row_pitch, host_slice_pitch};
    return enqueue_transfer(call, queue, CL_COMMAND_READ_BUFFER_RECT, buffer, blocking,
                            rectangle(call, origin, host_origin, region, pitches), host,
                            (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueWriteBufferRect, cl_command_queue queue, cl_mem buffer,
            cl_bool blocking, const size_t *origin, const size_t *host_origin, const size_t *region,
            size_t row_pitch, size_t slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
            const void *host, cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const size_t pitches[] = {row_pitch, slice_pitch, host_row_pitch, host_slice_pitch};
    return enqueue_transfer(call, queue, CL_COMMAND_WRITE_BUFFER_RECT, buffer, blocking,
                            rectangle(call, origin, host_origin, region, pitches), host,
                            (Events){count, waits, event});
}

static cl_int enqueue_copy(Call *call, cl_command_queue queue, cl_command_type type, cl_mem source,
                           cl_mem target, Transfer transfer, Events events)
{
    Command *command = command_new(call, queue, type, events);
    transfer.buffer = object_get_with(call, source, OBJECT_BUFFER, (Object *)command);
    transfer.target = object_get_with(call, target, OBJECT_BUFFER, (Object *)command);
    const BufferAccess from =
        access_of(call, transfer.buffer, &transfer.here, transfer.region, false);
    const BufferAccess to =
        access_of(call, transfer.target, &transfer.there, transfer.region, true);
    if (call->status == CL_SUCCESS && from.is_exact && to.is_exact && accesses_overlap(&from, &to))
        call_refuse(call, CL_MEM_COPY_OVERLAP, "the source and the target overlap");
    if (call->status != CL_SUCCESS)
        return call->status;
    list_add(command->accesses, from);
    list_add(command->accesses, to);
    command->run = run_transfer;
    command->details = g_memdup2(&transfer, sizeof transfer);
    return command_enqueue(call, command, false, events);
}

ENTRY_POINT(cl_int, clEnqueueCopyBuffer, cl_command_queue queue, cl_mem source, cl_mem target,
            size_t source_offset, size_t target_offset, size_t size, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    return enqueue_copy(call, queue, CL_COMMAND_COPY_BUFFER, source, target,
                        straight(source_offset, target_offset, size),
                        (Events){count, waits, event});
}

ENTRY_POINT(cl_int, clEnqueueCopyBufferRect, cl_command_queue queue, cl_mem source, cl_mem target,
            const size_t *origin, const size_t *target_origin, const size_t *region,
            size_t row_pitch, size_t slice_pitch, size_t target_row_pitch,
            size_t target_slice_pitch, cl_uint count, const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const size_t pitches[] = {row_pitch, slice_pitch, target_row_pitch, target_slice_pitch};
    return enqueue_copy(call, queue, CL_COMMAND_COPY_BUFFER_RECT, source, target,
                        rectangle(call, origin, target_origin, region, pitches),
                        (Events){count, waits, event});
}

typedef struct {
    size_t size;
    char bytes[sizeof(cl_long16)];
} Pattern;

static cl_int run_fill(Command *command)
{
    const Pattern *pattern = command->details;
    const BufferAccess *access = list_at(command->accesses, 0);
    return clEnqueueFillBuffer(backend.queue, access->buffer->real, pattern->bytes, pattern->size,
                               access->offset, access->size, 0, NULL, NULL);
}

ENTRY_POINT(cl_int, clEnqueueFillBuffer, cl_command_queue queue, cl_mem handle, const void *bytes,
            size_t pattern_size, size_t offset, size_t size, cl_uint count, const cl_event *waits,
            cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_FILL_BUFFER, events);
    Buffer *buffer = object_get_with(call, handle, OBJECT_BUFFER, (Object *)command);
    /* Unlike a transfer, a fill may be empty. */
    if (size)
        buffer_require(call, buffer, offset, size);
    if (!bytes || __builtin_popcountll(pattern_size) != 1 || pattern_size > sizeof(cl_long16) ||
        offset % pattern_size || size % pattern_size)
        return call_refuse(call, CL_INVALID_VALUE,
                           "the pattern does not fit\nIts size is a power of two up to 128, and "
                           "the offset and size, in bytes, are multiples of it.");
    if (call->status != CL_SUCCESS)
        return call->status;
    if (!size)
        return command_enqueue(call, command, false, events);
    Pattern *pattern = command->details = g_new(Pattern, 1);
    pattern->size = pattern_size;
    memcpy(pattern->bytes, bytes, pattern_size);
    buffer->root->bytes_up += size;
    buffer->root->last_upload = call;
    list_add(command->accesses, {buffer, offset, size, true, true});
    command->run = run_fill;
    return command_enqueue(call, command, false, events);
}

/* Only a hint about where buffers should live. */
ENTRY_POINT(cl_int, clEnqueueMigrateMemObjects, cl_command_queue queue, cl_uint buffer_count,
            const cl_mem *buffers, cl_mem_migration_flags flags G_GNUC_UNUSED, cl_uint count,
            const cl_event *waits, cl_event *event)
{
    BEGIN_CALL(call);
    const Events events = {count, waits, event};
    Command *command = command_new(call, queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, events);
    if (!buffers || !buffer_count)
        return call_refuse(call, CL_INVALID_VALUE, "the list of buffers is empty");
    for (cl_uint i = 0; i < buffer_count; i++)
        object_get_with(call, buffers[i], OBJECT_BUFFER, (Object *)command);
    return call->status ? call->status : command_enqueue(call, command, false, events);
}
