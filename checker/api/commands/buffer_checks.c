/* Whether the host and the device take proper turns with a buffer. */
#include "checker/api/commands/command.h"

#include <string.h>

static void check_not_mapped(const Command *command, const BufferAccess *access)
{
    PTR_EACH (const Mapping, mapping, access->buffer->root->mappings) {
        /* The whole buffer counts as mapped, whatever part of it is. */
        const BufferAccess mapped = {mapping->buffer, 0, mapping->buffer->size, false, true};
        if (!mapping->is_active || !accesses_overlap(access, &mapped) ||
            (!access->writes && mapping->flags == CL_MAP_READ))
            continue;
        Evidence *entry = call_report(
            command->object.made_by, CERTAIN, KIND_API_MISUSE,
            "%s uses a buffer that is still mapped\nWhile it is mapped, the buffer is the host's. "
            "Only clEnqueueUnmapMemObject gives it, and what you wrote, back to the device.",
            command->object.made_by->name);
        evidence_relate(entry, mapping->made_by->at, "it is mapped here");
    }
}

static void check_host_pointer(const Command *command, const BufferAccess *access)
{
    Buffer *root = access->buffer->root;
    const Range host = {root->host_pointer, root->size};
    if (access->writes)
        root->unseen_launch = command->object.made_by;
    if (strict_usable_size(host) < host.size) {
        Evidence *entry =
            call_report(root->object.made_by, CERTAIN, KIND_MISSING_WAIT,
                        "the memory given with CL_MEM_USE_HOST_PTR is gone\nIt is the "
                        "buffer's storage, so it must last as long as the buffer.");
        evidence_relate(entry, command->object.made_by->at, "when this command needs it");
        return;
    }
    host_open(host);
    if (memcmp(host.start, root->as_synchronised, host.size) != 0)
        call_report(root->object.made_by, SUSPECTED, KIND_MISSING_WAIT,
                    "the host changes the memory given with CL_MEM_USE_HOST_PTR without mapping "
                    "it\nA device may work on a copy of its own. Map the buffer, change it, and "
                    "unmap it.");
    host_close(host);
}

void buffers_check_use(const Command *command)
{
    if (command->type == CL_COMMAND_MAP_BUFFER || command->type == CL_COMMAND_UNMAP_MEM_OBJECT)
        return;
    LIST_EACH (access, command->accesses) {
        check_not_mapped(command, access);
        if (access->buffer->root->host_pointer && command->type == CL_COMMAND_NDRANGE_KERNEL)
            check_host_pointer(command, access);
    }
}

static void check_whole(const Buffer *buffer, const Call *transfer, size_t bytes)
{
    if (!transfer || bytes >= buffer->size || driver.config->allows_partial_copies)
        return;
    const size_t ratio = buffer->size % bytes ? 0 : buffer->size / bytes;
    call_report(transfer, SUSPECTED, KIND_API_MISUSE,
                "%s covers %zu byte%s, but the buffer holds %zu\n%s", transfer->name, bytes,
                bytes == 1 ? "" : "s", buffer->size,
                ratio == 2 || ratio == 4 || ratio == 8
                    ? "Sizes in OpenCL are in bytes: multiply the count by the size of an element."
                    : "The rest of the buffer is left out.");
}

static void check_finished_with(const Buffer *buffer)
{
    check_whole(buffer, buffer->last_upload, buffer->bytes_up);
    check_whole(buffer, buffer->last_download, buffer->bytes_down);
    if (buffer->unseen_launch && !buffer->bytes_down)
        call_report(buffer->object.made_by, SUSPECTED, KIND_MISSING_WAIT,
                    "a kernel writes this CL_MEM_USE_HOST_PTR buffer, but the host never maps "
                    "it\nA device may work on a copy of its own, which even clFinish does not "
                    "bring back. Your memory is up to date only after a map has finished.");
    PTR_EACH (const Mapping, mapping, buffer->mappings)
        if (!mapping->is_returned && !mapping->made_by->is_trusted)
            call_report(mapping->made_by, CERTAIN, KIND_LEAK,
                        "this mapping is never unmapped\nEach map needs its own "
                        "clEnqueueUnmapMemObject before the buffer is released.");
}

void buffers_check_finished(void)
{
    PTR_EACH (const Buffer, buffer, all_objects)
        if (buffer->object.type == OBJECT_BUFFER && buffer->root == buffer)
            check_finished_with(buffer);
}
