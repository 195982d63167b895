/* The memory behind a mapping, and how long it lasts. */
#include "checker/api/commands/command.h"

#include <stdlib.h>
#include <unistd.h>

enum { ALIGNMENT = 128, MOST_RETIRED = 64, MOST_RETIRED_BYTES = 64 << 20 };

static GQueue retired;
static size_t retired_bytes;

Box host_storage_of(const Box *device)
{
    const Buffer *buffer = device->buffer;
    Box host = *device;
    host.buffer = NULL;
    host.host = buffer->root->host_pointer + buffer->origin;
    if (buffer->image.type) {
        host.row_pitch = buffer->image.row_pitch;
        host.slice_pitch = buffer->image.slice_pitch;
    }
    return host;
}

Mapping *mapping_new(const Call *call, const Box *device, cl_map_flags flags)
{
    Buffer *root = device->buffer->root;
    const size_t size = box_bytes(device), page = (size_t)getpagesize();
    void *copy = NULL;
    if (!root->host_pointer && posix_memalign(&copy, size < page ? ALIGNMENT : page, size) != 0)
        return NULL;
    Mapping *mapping = g_rc_box_new(Mapping);
    *mapping = (Mapping){.device = *device,
                         .host = copy ? box_packed(copy, device->region) : host_storage_of(device),
                         .flags = flags,
                         .is_copy = copy};
    call_keep(&mapping->made_by, call);
    g_queue_push_tail(&root->mappings, mapping);
    return mapping;
}

static void mapping_clear(void *data)
{
    Mapping *mapping = data;
    if (mapping->is_copy && mapping->returned_by)
        host_allow(mapping->returned_by);
    if (mapping->is_copy)
        free(mapping->host.host);
    call_keep(&mapping->made_by, NULL);
    call_keep(&mapping->returned_by, NULL);
}

void mapping_release(void *mapping)
{
    g_rc_box_release_full(mapping, mapping_clear);
}

static void release_oldest(void)
{
    Mapping *oldest = g_queue_pop_head(&retired);
    retired_bytes -= box_bytes(&oldest->host);
    mapping_release(oldest);
}

void mapping_retire(Mapping *mapping)
{
    if (!g_queue_remove(&mapping->device.buffer->root->mappings, mapping))
        return;
    while (retired.length >= MOST_RETIRED || retired_bytes > MOST_RETIRED_BYTES)
        release_oldest();
    g_queue_push_tail(&retired, mapping);
    retired_bytes += box_bytes(&mapping->host);
}

void mappings_end(void)
{
    while (retired.length)
        release_oldest();
}
