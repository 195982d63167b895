/* Whether the host and the device take proper turns with a buffer. */
#include "checker/api/commands/command.h"

#include <string.h>

/* Of memory given with CL_MEM_USE_HOST_PTR. Every launch compares it, so it must be quick. */
enum { MOST_WATCHED = 4 << 20, MOST_WATCHED_LAUNCHES = 32 };

static void check_not_mapped(const Command *command, BufferAccess *access)
{
    const char *noun = object_noun(access->buffer->object.type);
    for (const GList *node = access->buffer->root->mappings.head; node; node = node->next) {
        const Mapping *mapping = node->data;
        /* The whole buffer counts as mapped, whatever part of it is. */
        const BufferAccess mapped = {.buffer = mapping->device.buffer,
                                     .size = mapping->device.buffer->size};
        const bool only_reads = mapping->flags == CL_MAP_READ;
        if (!mapping->is_active || !accesses_overlap(access, &mapped) ||
            (!access->writes && only_reads))
            continue;
        const Call *call = command->object.made_by;
        Evidence *entry = evidence_add(
            only_reads ? evidence_if_written(access) : driver.config->evidence, CERTAIN,
            KIND_API_MISUSE, call->at,
            "%s uses %s %s that is still mapped\nWhile it is mapped, the %s is the host's. "
            "Only clEnqueueUnmapMemObject gives it, and what you wrote, back to the device.",
            call->name, access->buffer->image.type ? "an" : "a", noun, noun);
        evidence_relate(entry, mapping->made_by->at, "it is mapped here");
    }
}

static Range host_range_of(Buffer *root)
{
    const Box whole = box_whole(root), host = host_storage_of(&whole);
    return box_range(&host);
}

void buffer_watch_host_pointer(Buffer *root)
{
    const size_t size = MIN(host_range_of(root).size, MOST_WATCHED);
    root->as_synchronised = (Range){g_memdup2(root->host_pointer, size), size};
}

void buffers_note_copy(const Command *command)
{
    LIST_EACH (access, command->accesses) {
        const Buffer *root = access->buffer->root;
        const Range watched = {root->host_pointer, root->as_synchronised.size};
        if (!ranges_overlap(watched, command->host))
            continue;
        const char *start = MAX(watched.start, command->host.start);
        const char *end =
            MIN(watched.start + watched.size, command->host.start + command->host.size);
        memcpy(root->as_synchronised.start + (start - watched.start), start, end - start);
    }
}

static void check_host_pointer(const Command *command, const BufferAccess *access)
{
    Buffer *root = access->buffer->root;
    const Range watched = {root->host_pointer, root->as_synchronised.size};
    if (!host_is_there(host_range_of(root))) {
        Evidence *entry =
            call_report(root->object.made_by, CERTAIN, KIND_MISSING_WAIT,
                        "the memory given with CL_MEM_USE_HOST_PTR is gone\nIt is the "
                        "buffer's storage, so it must last as long as the buffer.");
        evidence_relate(entry, command->object.made_by->at, "when this command needs it");
        return;
    }
    host_open(watched);
    if (memcmp(watched.start, root->as_synchronised.start, watched.size) != 0)
        call_report(root->object.made_by, SUSPECTED, KIND_MISSING_WAIT,
                    "the host changes the memory given with CL_MEM_USE_HOST_PTR without mapping "
                    "it\nA device may work on a copy of its own. Map the buffer, change it, and "
                    "unmap it.");
    host_close(watched);
}

/* In a whole program, a change counts only if it is real and no later command takes it up. */
static void watch_for_unseen(const Command *command, BufferAccess *access)
{
    Buffer *root = access->buffer->root;
    const bool may_write = access->writes && command->type == CL_COMMAND_NDRANGE_KERNEL;
    if (!driver.config->is_whole_program) {
        if (may_write)
            call_keep(&root->unseen_launch, command->object.made_by);
    } else if (!may_write || root->watched_launches < MOST_WATCHED_LAUNCHES) {
        call_keep(&root->unseen_launch, NULL);
        access->may_go_unseen = may_write && !root->bytes_down;
        root->watched_launches += may_write;
    }
}

void buffers_check_use(Command *command)
{
    if (command_is_mapping(command))
        return;
    LIST_EACH (access, command->accesses) {
        check_not_mapped(command, access);
        if (!access->buffer->root->host_pointer || program_has_ended())
            continue;
        watch_for_unseen(command, access);
        if (command->type == CL_COMMAND_NDRANGE_KERNEL)
            check_host_pointer(command, access);
    }
}

static void check_whole(const Buffer *buffer, const Call *transfer, size_t bytes)
{
    if (!transfer || !bytes || bytes >= buffer->size || driver.config->allows_partial_copies)
        return;
    const size_t ratio = buffer->size % bytes ? 0 : buffer->size / bytes;
    const bool counts_elements = buffer->scalar_size
                                     ? ratio == buffer->scalar_size || ratio == buffer->element_size
                                     : ratio == 4 || ratio == 8;
    call_report(transfer, SUSPECTED, KIND_API_MISUSE,
                "%s covers %zu byte%s, but the buffer holds %zu\n%s", transfer->name, bytes,
                bytes == 1 ? "" : "s", buffer->size,
                counts_elements
                    ? "Sizes in OpenCL are in bytes: multiply the count by the size of an element."
                : ratio == 2 ? "That is only half of it. Compare this size with the one that the "
                               "buffer was made with."
                             : "The rest of the buffer is left out.");
}

static void report_left_mapped(const Call *map)
{
    if (!map || map->is_trusted)
        return;
    const bool is_harmless = driver.config->is_whole_program;
    Evidence *entry = call_report(map, is_harmless ? SUSPECTED : CERTAIN, KIND_LEAK,
                                  "this mapping is never unmapped\nEach map needs its own "
                                  "clEnqueueUnmapMemObject before the buffer is released.");
    entry->is_warning = is_harmless;
}

static void report_unseen(const Buffer *root)
{
    Evidence *entry =
        call_report(root->object.made_by, SUSPECTED, KIND_MISSING_WAIT,
                    "a kernel writes this CL_MEM_USE_HOST_PTR buffer, but the host never maps "
                    "it\nA device may work on a copy of its own, which even clFinish does not "
                    "bring back. Your memory is up to date only after a map has finished.");
    entry->is_warning = driver.config->is_whole_program;
    if (entry->is_warning)
        evidence_relate(entry, root->unseen_launch->at,
                        "so your array lacks this launch's results");
}

void buffer_check_finished(const Buffer *root)
{
    check_whole(root, root->last_upload, root->bytes_up);
    check_whole(root, root->last_download, root->bytes_down);
    if (root->unseen_launch && !root->bytes_down)
        report_unseen(root);
    report_left_mapped(root->left_mapped);
    for (const GList *node = root->mappings.head; node; node = node->next) {
        const Mapping *mapping = node->data;
        if (!mapping->returned_by)
            report_left_mapped(mapping->made_by);
    }
}

void buffers_check_finished(void)
{
    for (const GList *node = objects_all()->head; node; node = node->next) {
        const Buffer *buffer = node->data;
        const ObjectType type = buffer->object.type;
        if ((type == OBJECT_BUFFER || type == OBJECT_IMAGE) && buffer->root == buffer)
            buffer_check_finished(buffer);
    }
}
