#include "checker/simulator/driver/driver.h"
#include "checker/simulator/run/room.h"

#include <string.h>

enum { ACCESS_FLAGS = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY };

cl_mem driver_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                             cl_int *error)
{
    if (!size)
        return made(NULL, CL_INVALID_BUFFER_SIZE, error);
    uint8_t *bytes = flags & CL_MEM_USE_HOST_PTR ? host
                     : machine_has_room(size)    ? g_try_malloc0(size)
                                                 : NULL;
    if (!bytes)
        return made(NULL, CL_MEM_OBJECT_ALLOCATION_FAILURE, error);
    if (flags & CL_MEM_COPY_HOST_PTR)
        memcpy(bytes, host, size);
    const struct _cl_mem buffer = {object_new(), bytes, size, .flags = flags};
    return made(g_memdup2(&buffer, sizeof buffer), CL_SUCCESS, error);
}

static bool holds(cl_mem buffer, size_t offset, size_t size)
{
    return offset <= buffer->size && size <= buffer->size - offset;
}

cl_mem driver_clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *details, cl_int *error)
{
    const cl_buffer_region *region = details;
    if (!holds(parent, region->origin, region->size))
        return made(NULL, CL_INVALID_VALUE, error);
    driver_clRetainMemObject(parent);
    const struct _cl_mem buffer = {object_new(), parent->bytes + region->origin, region->size,
                                   flags & ACCESS_FLAGS ? flags : flags | parent->flags,
                                   .parent = parent};
    return made(g_memdup2(&buffer, sizeof buffer), CL_SUCCESS, error);
}

cl_int driver_clReleaseMemObject(cl_mem buffer)
{
    if (!object_release(buffer))
        return CL_SUCCESS;
    if (buffer->parent)
        driver_clReleaseMemObject(buffer->parent);
    else if (!(buffer->flags & CL_MEM_USE_HOST_PTR))
        g_free(buffer->bytes);
    g_free(buffer);
    return CL_SUCCESS;
}

cl_int driver_clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, size_t room, void *value,
                                 size_t *size)
{
    const Query query = {room, value, size};
    switch (name) {
    case CL_MEM_TYPE:
        return ANSWER(query, cl_mem_object_type, buffer->image.type ?: CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
        return ANSWER(query, cl_mem_flags, buffer->flags);
    case CL_MEM_SIZE:
        return ANSWER(query, size_t, buffer->size);
    case CL_MEM_OFFSET:
        return ANSWER(query, size_t, buffer->parent ? buffer->bytes - buffer->parent->bytes : 0);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int copy(void *to, const void *from, size_t size, cl_event *event)
{
    const cl_ulong start = clock_now();
    memmove(to, from, size);
    return completed(event, start);
}

cl_int driver_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                  size_t offset, size_t size, void *host, WAITS_AND_EVENT)
{
    return holds(buffer, offset, size) ? copy(host, buffer->bytes + offset, size, event)
                                       : CL_INVALID_VALUE;
}

cl_int driver_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                   size_t offset, size_t size, const void *host, WAITS_AND_EVENT)
{
    return holds(buffer, offset, size) ? copy(buffer->bytes + offset, host, size, event)
                                       : CL_INVALID_VALUE;
}

cl_int copy_rows(Rows to, Rows from, const size_t region[3], cl_event *event)
{
    const cl_ulong start = clock_now();
    for (size_t z = 0; z < region[2]; z++)
        for (size_t y = 0; y < region[1]; y++)
            memmove(to.start + z * to.slice_pitch + y * to.row_pitch,
                    from.start + z * from.slice_pitch + y * from.row_pitch, region[0]);
    return completed(event, start);
}

static Rows rows_at(const void *bytes, const size_t *origin, const size_t *region, size_t row_pitch,
                    size_t slice_pitch)
{
    const size_t row = row_pitch ?: region[0], slice = slice_pitch ?: row * region[1];
    return (Rows){(uint8_t *)bytes + origin[0] + origin[1] * row + origin[2] * slice, row, slice};
}

cl_int driver_clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                      const size_t *origin, const size_t *host_origin,
                                      const size_t *region, size_t row, size_t slice,
                                      size_t host_row, size_t host_slice, void *host,
                                      WAITS_AND_EVENT)
{
    return copy_rows(rows_at(host, host_origin, region, host_row, host_slice),
                     rows_at(buffer->bytes, origin, region, row, slice), region, event);
}

cl_int driver_clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                       const size_t *origin, const size_t *host_origin,
                                       const size_t *region, size_t row, size_t slice,
                                       size_t host_row, size_t host_slice, const void *host,
                                       WAITS_AND_EVENT)
{
    return copy_rows(rows_at(buffer->bytes, origin, region, row, slice),
                     rows_at(host, host_origin, region, host_row, host_slice), region, event);
}

cl_int driver_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t size,
                                  WAITS_AND_EVENT)
{
    return holds(from, from_offset, size) && holds(to, to_offset, size)
               ? copy(to->bytes + to_offset, from->bytes + from_offset, size, event)
               : CL_INVALID_VALUE;
}

cl_int driver_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                  size_t pattern_size, size_t offset, size_t size, WAITS_AND_EVENT)
{
    if (!holds(buffer, offset, size) || !pattern_size || size % pattern_size)
        return CL_INVALID_VALUE;
    const cl_ulong start = clock_now();
    uint8_t *bytes = buffer->bytes + offset;
    memcpy(bytes, pattern, MIN(pattern_size, size));
    for (size_t done = pattern_size; done < size; done *= 2)
        memcpy(bytes + done, bytes, MIN(done, size - done));
    return completed(event, start);
}

void *driver_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                cl_map_flags flags, size_t offset, size_t size, WAITS_AND_EVENT,
                                cl_int *error)
{
    return holds(buffer, offset, size)
               ? made(buffer->bytes + offset, completed(event, clock_now()), error)
               : made(NULL, CL_INVALID_VALUE, error);
}

cl_int driver_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *mapped,
                                      WAITS_AND_EVENT)
{
    return completed(event, clock_now());
}
