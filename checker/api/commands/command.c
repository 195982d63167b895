#include "checker/api/commands/command.h"

GQueue pending_commands;

void command_drop_buffers(Command *command)
{
    LIST_EACH (access, command->accesses) {
        evidence_clear(&access->if_written);
        object_drop(g_steal_pointer(&access->buffer));
    }
    g_clear_pointer(&command->accesses.items, g_free);
    command->accesses.count = 0;
}

void command_strip(Command *command)
{
    g_ptr_array_set_size(command->waits_for, 0);
    g_clear_pointer(&command->details, command->free_details);
    command_drop_buffers(command);
}

static void event_destroy(void *object)
{
    Command *command = object;
    command_strip(command);
    g_ptr_array_unref(command->waits_for);
    g_slist_free_full(command->callbacks, g_free);
    object_drop(command->queue);
}

static Command *event_new(const Call *call, Object *context, cl_command_type type)
{
    static const ObjectMethods methods = {.destroy = event_destroy};
    Command *command = object_new(call, OBJECT_EVENT, sizeof *command, context, &methods);
    command->type = type;
    command->waits_for = g_ptr_array_new_with_free_func(object_drop);
    command->free_details = g_free;
    command->in_all.data = command->in_queue.data = command->in_copies.data = command;
    return command;
}

Command *user_event_new(const Call *call, Object *context)
{
    Command *event = event_new(call, context, CL_COMMAND_USER);
    event->status = CL_SUBMITTED;
    driver.open_user_events++;
    return event;
}

GPtrArray *events_get(Call *call, cl_uint count, const cl_event *events, const Object *partner,
                      cl_int invalid)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(object_drop);
    if ((count == 0) != (events == NULL)) {
        call_refuse(call, invalid,
                    "the list of events and its length disagree\nAn empty list is 0 and NULL.");
        return found;
    }
    host_require(call, (Range){(char *)events, count * sizeof(cl_event)});
    for (cl_uint i = 0; i < count && call->status == CL_SUCCESS; i++) {
        if (!events[i])
            call_refuse(call, invalid == CL_INVALID_VALUE ? CL_INVALID_EVENT : invalid,
                        "event %u of the list is NULL", i);
        else
            g_ptr_array_add(found,
                            object_hold(object_get_with(call, events[i], OBJECT_EVENT, partner)));
        if (call->status == CL_INVALID_EVENT && invalid == CL_INVALID_EVENT_WAIT_LIST)
            call->status = invalid;
    }
    return found;
}

Command *command_new(Call *call, cl_command_queue handle, cl_command_type type, Events events)
{
    Queue *queue = object_get(call, handle, OBJECT_QUEUE);
    g_autoptr(GPtrArray) waits =
        events_get(call, events.count, events.waits, (Object *)queue, CL_INVALID_EVENT_WAIT_LIST);
    if (call->status != CL_SUCCESS)
        return NULL;
    Command *command = event_new(call, queue->object.context, type);
    call->command = object_hold(command);
    command->object.references = 0;
    command->queue = object_hold(queue);
    command->status = CL_QUEUED;
    if (queue->gate)
        g_ptr_array_add(command->waits_for, object_hold(queue->gate));
    PTR_EACH (Command, awaited, waits)
        g_ptr_array_add(command->waits_for, object_hold(awaited));
    return command;
}

void command_add_access(Command *command, BufferAccess access)
{
    object_hold(access.buffer);
    access.command = command;
    list_add(command->accesses, access);
}

void command_add_box(Command *command, const Box *box, bool writes)
{
    command_add_access(command, (BufferAccess){.buffer = box->buffer,
                                               .offset = box_start(box),
                                               .size = box_span(box),
                                               .writes = writes,
                                               .is_exact = !box_has_gaps(box)});
}

void command_set_host(Command *command, const Box *box, bool fills)
{
    command->host = box_range(box);
    command->host_has_gaps = box_has_gaps(box);
    command->fills_host = fills;
}

bool command_is_pending(const Command *command)
{
    return command->status > CL_COMPLETE;
}

bool command_is_mapping(const Command *command)
{
    return command->type == CL_COMMAND_MAP_BUFFER || command->type == CL_COMMAND_MAP_IMAGE ||
           command->type == CL_COMMAND_UNMAP_MEM_OBJECT;
}

GPtrArray *command_predecessors(Command *command, size_t oldest)
{
    static size_t visit;
    GPtrArray *found = g_ptr_array_new();
    command->visit = ++visit;
    if (command_is_pending(command))
        g_ptr_array_add(found, command);
    for (size_t i = 0; i < found->len; i++) {
        PTR_EACH (Command, awaited, ((Command *)found->pdata[i])->waits_for) {
            if (awaited->visit == visit || !command_is_pending(awaited) ||
                awaited->object.made_by->number < oldest)
                continue;
            awaited->visit = visit;
            g_ptr_array_add(found, awaited);
        }
    }
    return found;
}

bool has_user_event(const GPtrArray *predecessors)
{
    PTR_EACH (const Command, command, predecessors)
        if (command->type == CL_COMMAND_USER)
            return true;
    return false;
}

bool accesses_overlap(const BufferAccess *a, const BufferAccess *b)
{
    const size_t a_start = a->buffer->origin + a->offset, b_start = b->buffer->origin + b->offset;
    return a->buffer->root == b->buffer->root && a_start < b_start + b->size &&
           b_start < a_start + a->size;
}

Nanoseconds device_time(void)
{
    static Nanoseconds last;
    if (driver.config->clock)
        return driver.config->clock->now();
    last = MAX(last + 1, g_get_monotonic_time() * 1000);
    return last;
}
