#include "checker/api/command.h"

#include "checker/api/flush.h"
#include "checker/api/schedule.h"

static void command_clear(void *object)
{
    Command *command = object;
    g_ptr_array_unref(command->waits_for);
    g_array_unref(command->touches);
    g_slist_free_full(command->callbacks, g_free);
    g_free(command->promised);
    g_free(command->details);
    json_decref(command->numbers);
}

static Command *event_new(const Call *call, Object *context, cl_command_type type)
{
    Command *command = object_new(call, OBJECT_EVENT, sizeof *command, context, command_clear);
    command->type = type;
    command->waits_for = g_ptr_array_new();
    command->touches = g_array_new(FALSE, FALSE, sizeof(Touch));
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

void command_touch(Command *command, Touch touch)
{
    g_array_append_val(command->touches, touch);
}

static void mark_predecessors(Command *command, unsigned visit)
{
    if (command->visit == visit || command->status <= CL_COMPLETE)
        return;
    command->visit = visit;
    for (size_t i = 0; i < command->waits_for->len; i++)
        mark_predecessors(command->waits_for->pdata[i], visit);
}

unsigned command_mark_predecessors(Command *command)
{
    static unsigned visit;
    mark_predecessors(command, ++visit);
    return visit;
}

cl_int command_enqueue(Call *call, Command *command, bool blocking, Events events)
{
    Queue *queue = command->queue;
    if (!(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
        command->type == CL_COMMAND_BARRIER)
        queue->gate = command;
    command->place = queue->enqueued++;
    schedule_add(command, blocking);
    if (blocking) {
        queue_flush(queue);
        schedule_wait(call, command);
    }
    if (events.event && call->status == CL_SUCCESS) {
        command->object.references = 1;
        *events.event = (cl_event)command;
    }
    return call->status;
}
