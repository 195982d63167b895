#include "checker/api/core/storage.h"

#include "checker/poison.h"

#include <string.h>

/* Reading and writing take the same arguments. */
#define READ_OR_WRITE(reads, What, ...)                                       \
    ((reads) ? clEnqueueRead##What(backend.queue, __VA_ARGS__, 0, NULL, NULL) \
             : clEnqueueWrite##What(backend.queue, __VA_ARGS__, 0, NULL, NULL))

static cl_int transfer_pixels(const Box *device, const Box *host, bool reads)
{
    const Image *image = &device->buffer->image;
    const size_t origin[] = {device->origin[0] / image->pixel_size, device->origin[1],
                             device->origin[2]};
    const size_t region[] = {device->region[0] / image->pixel_size, device->region[1],
                             device->region[2]};
    const size_t slice_pitch = image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? host->row_pitch
                               : region[2] > 1                            ? host->slice_pitch
                                                                          : 0;
    return READ_OR_WRITE(reads, Image, device->buffer->real, CL_TRUE, origin, region,
                         host->row_pitch, slice_pitch, box_range(host).start);
}

static cl_int transfer(const Box *device, const Box *host, bool reads)
{
    cl_mem real = device->buffer->real;
    const Range range = box_range(host);
    if (device->buffer->image.type)
        return transfer_pixels(device, host, reads);
    if (!box_has_gaps(device) && !box_has_gaps(host))
        return READ_OR_WRITE(reads, Buffer, real, CL_TRUE, box_start(device), range.size,
                             range.start);
    return READ_OR_WRITE(reads, BufferRect, real, CL_TRUE, device->origin, (size_t[3]){0},
                         device->region, device->row_pitch, device->slice_pitch, host->row_pitch,
                         host->slice_pitch, range.start);
}

static bool is_straight(const Box *box)
{
    return !box->buffer->image.type && !box_has_gaps(box);
}

cl_int storage_copy(const Box *from, const Box *to)
{
    if (!from->buffer || !to->buffer)
        return from->buffer ? transfer(from, to, true) : transfer(to, from, false);
    if (is_straight(from) && is_straight(to))
        return clEnqueueCopyBuffer(backend.queue, from->buffer->real, to->buffer->real,
                                   box_start(from), box_start(to), box_bytes(from), 0, NULL, NULL);
    g_autofree char *bytes = g_try_malloc(box_bytes(from));
    const Box read = box_packed(bytes, from->region), written = box_packed(bytes, to->region);
    const cl_int status = bytes ? transfer(from, &read, true) : CL_OUT_OF_HOST_MEMORY;
    return status == CL_SUCCESS ? transfer(to, &written, false) : status;
}

cl_int storage_poison(Buffer *buffer)
{
    const uint32_t word = driver.config->poison;
    const size_t filled = buffer->image.type ? 0 : buffer->size - buffer->size % sizeof word;
    const cl_int status = filled ? clEnqueueFillBuffer(backend.queue, buffer->real, &word,
                                                       sizeof word, 0, filled, 0, NULL, NULL)
                                 : CL_SUCCESS;
    if (status != CL_SUCCESS || filled == buffer->size)
        return status;
    const Box rest =
        filled ? box_straight(buffer, filled, buffer->size - filled) : box_whole(buffer);
    g_autofree char *bytes = g_try_malloc(box_bytes(&rest));
    if (!bytes)
        return CL_OUT_OF_HOST_MEMORY;
    poison_fill(bytes, box_bytes(&rest), word);
    const Box host = box_packed(bytes, rest.region);
    return transfer(&rest, &host, false);
}

/* Each step can be undone, so a change to one word always shows. */
static uint64_t mix(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 32;
}

uint64_t digest_of(Range range)
{
    uint64_t digest = 0, word;
    size_t done = 0;
    for (; done + sizeof word <= range.size; done += sizeof word) {
        memcpy(&word, range.start + done, sizeof word);
        digest = mix(digest, word);
    }
    for (; done < range.size; done++)
        digest = mix(digest, (unsigned char)range.start[done]);
    return digest;
}

uint64_t storage_digest(Buffer *buffer)
{
    const Box whole = box_whole(buffer);
    g_autofree char *bytes = g_try_malloc(buffer->size);
    const Box host = box_packed(bytes, whole.region);
    return bytes && transfer(&whole, &host, true) == CL_SUCCESS ? digest_of(box_range(&host)) : 0;
}
