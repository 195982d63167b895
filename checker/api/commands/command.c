#include "checker/api/commands/command.h"

GQueue pending_commands;

static void command_clear(void *object)
{
    Command *command = object;
    g_ptr_array_unref(command->waits_for);
    g_free(command->accesses.items);
    g_slist_free_full(command->callbacks, g_free);
    g_free(command->snapshot);
    g_free(command->details);
}

static Command *event_new(const Call *call, Object *context, cl_command_type type)
{
    Command *command = object_new(call, OBJECT_EVENT, sizeof *command, context, command_clear);
    command->type = type;
    command->waits_for = g_ptr_array_new();
    return command;
}

Command *user_event_new(const Call *call, Object *context)
{
    Command *event = event_new(call, context, CL_COMMAND_USER);
    event->status = CL_SUBMITTED;
    return event;
}

GPtrArray *events_get(Call *call, cl_uint count, const cl_event *events, const Object *partner,
                      cl_int invalid)
{
    GPtrArray *found = g_ptr_array_new();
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
            g_ptr_array_add(found, object_get_with(call, events[i], OBJECT_EVENT, partner));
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
    command->object.references = 0;
    command->queue = queue;
    command->status = CL_QUEUED;
    if (queue->gate)
        g_ptr_array_add(command->waits_for, queue->gate);
    g_ptr_array_extend(command->waits_for, waits, NULL, NULL);
    return command;
}

static void mark_predecessors(Command *command, unsigned visit)
{
    if (command->visit == visit || command->status <= CL_COMPLETE)
        return;
    command->visit = visit;
    PTR_EACH (Command, awaited, command->waits_for)
        mark_predecessors(awaited, visit);
}

unsigned command_mark_predecessors(Command *command)
{
    static unsigned visit;
    mark_predecessors(command, ++visit);
    return visit;
}

bool accesses_overlap(const BufferAccess *a, const BufferAccess *b)
{
    const size_t a_start = a->buffer->origin + a->offset, b_start = b->buffer->origin + b->offset;
    return a->buffer->root == b->buffer->root && a_start < b_start + b->size &&
           b_start < a_start + a->size;
}

typedef struct {
    EventFunction function;
    cl_event event;
    cl_int status;
    void *data;
} EventCallback;

static void run_callback(void *data)
{
    const EventCallback *callback = data;
    callback->function(callback->event, callback->status, callback->data);
}

void command_notify(Command *command)
{
    if (command->status > CL_COMPLETE)
        return;
    g_autoptr(GSList) due = g_steal_pointer(&command->callbacks);
    for (const GSList *node = due; node; node = node->next) {
        EventCallback *callback = node->data;
        if (command->status < 0)
            callback->status = command->status;
        strict_defer(run_callback, callback);
    }
}

void command_add_callback(Command *command, cl_int status, EventFunction function, void *data)
{
    const EventCallback callback = {function, (cl_event)command, status, data};
    command->callbacks = g_slist_append(command->callbacks, g_memdup2(&callback, sizeof callback));
    command->object.answers_queries = true;
    command_notify(command);
}

Nanoseconds device_time(void)
{
    static Nanoseconds last;
    if (driver.config->clock)
        return driver.config->clock->now();
    last = MAX(last + 1, g_get_monotonic_time() * 1000);
    return last;
}
