/* Events: waiting, polling, callbacks and times. */
#include "checker/api/entry/entry.h"

/* The device's timer has a start of its own, long ago. */
#define DEVICE_EPOCH ((cl_ulong)7000000 * NS_PER_SECOND)

/* A host is polling once it has asked so often, or for so long. */
enum { LOOP_POLLS = 50, LOOP_US = 20000 };
/* One that asks this often is not going to flush. */
enum { ENDLESS_POLLS = 1000 };

ENTRY_POINT(cl_int, clSetEventCallback, cl_event event, cl_int status, EventFunction function,
            void *data)
{
    BEGIN_CALL(call);
    Command *command = object_get(call, event, OBJECT_EVENT);
    if (!function || status < CL_COMPLETE || status > CL_SUBMITTED)
        call_refuse(call, CL_INVALID_VALUE, "the callback is NULL, or the status is unknown");
    if (call->status != CL_SUCCESS)
        return call->status;
    command_add_callback(command, status, function, data);
    callbacks_watch();
    return CL_SUCCESS;
}

ENTRY_POINT(cl_int, clWaitForEvents, cl_uint count, const cl_event *events)
{
    BEGIN_CALL(call);
    if (count == 0)
        call_refuse(call, CL_INVALID_VALUE, "the list of events is empty");
    g_autoptr(GPtrArray) awaited = events_get(call, count, events, NULL, CL_INVALID_VALUE);
    PTR_EACH (const Object, event, awaited)
        if (!call->status && event->context != ((const Object *)awaited->pdata[0])->context)
            call_refuse(call, CL_INVALID_CONTEXT, "the events belong to different contexts");
    if (call->status != CL_SUCCESS)
        return call->status;
    PTR_EACH (const Command, command, awaited)
        if (command->queue)
            queue_flush(command->queue);
    for (size_t i = awaited->len; i-- > 0;)
        schedule_wait(call, awaited->pdata[i]);
    return call->status;
}

ENTRY_POINT(cl_event, clCreateUserEvent, cl_context handle, cl_int *error)
{
    BEGIN_CALL(call);
    Object *context = object_get(call, handle, OBJECT_CONTEXT);
    return call_result(call, call->status ? NULL : user_event_new(call, context), error);
}

ENTRY_POINT(cl_int, clSetUserEventStatus, cl_event event, cl_int status)
{
    BEGIN_CALL(call);
    Command *command = object_get(call, event, OBJECT_EVENT);
    if (command && command->type != CL_COMMAND_USER)
        call_refuse(call, CL_INVALID_EVENT, "this is not a user event");
    if (status > CL_COMPLETE)
        call_refuse(call, CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
    if (command && command->status != CL_SUBMITTED)
        call_refuse(call, CL_INVALID_OPERATION, "the status can be set only once");
    if (call->status != CL_SUCCESS || !command)
        return call->status;
    command->status = status;
    driver.open_user_events--;
    driver.ended_user_events++;
    command->times.is_settled = true;
    command->times.end = device_time();
    command_notify(command);
    return CL_SUCCESS;
}

static cl_int status_by_clock(const DeviceClock *clock, Command *command)
{
    clock->poll();
    if (command->status <= CL_COMPLETE || command->type == CL_COMMAND_USER)
        return command->status;
    if (clock->status(command) != CL_COMPLETE)
        return clock->status(command);
    schedule_try(command);
    return command->status;
}

static bool is_polled_in_a_loop(Command *command)
{
    const int64_t now = g_get_monotonic_time();
    if (command->polls++ == 0)
        command->first_polled = now;
    return command->polls >= LOOP_POLLS || now - command->first_polled > LOOP_US;
}

/* Asking a few times is no wait, but asking in a loop is. */
static cl_int poll_status(const Call *call, Command *command)
{
    const bool loops = is_polled_in_a_loop(command);
    const bool spins = command->polls % ENDLESS_POLLS == 0;
    if (command->polls == ENDLESS_POLLS)
        flush_require(call, command);
    if (spins || (loops && flush_is_done_for(command))) {
        submit_for(command);
        if (!driver.config->clock)
            schedule_try(command);
    }
    return driver.config->clock ? status_by_clock(driver.config->clock, command) : command->status;
}

ENTRY_POINT(cl_int, clGetEventInfo, cl_event event, cl_event_info name, size_t room, void *value,
            size_t *size)
{
    BEGIN_CALL(call);
    Command *command = object_get(call, event, OBJECT_EVENT);
    if (!command)
        return call->status;
    const Query query = {room, value, size};
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
        return call_answer_object(call, query, command->queue);
    case CL_EVENT_CONTEXT:
        return call_answer_object(call, query, command->object.context);
    case CL_EVENT_COMMAND_TYPE:
        return ANSWER(call, query, cl_command_type,
                      g_str_equal(command->object.made_by->name, "clEnqueueTask") ? CL_COMMAND_TASK
                                                                                  : command->type);
    case CL_EVENT_REFERENCE_COUNT:
        return ANSWER(call, query, cl_uint, command->object.references);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
        return ANSWER(call, query, cl_int, poll_status(call, command));
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}

static void require_times(Call *call, const Command *command)
{
    if (!command->queue || !(command->queue->properties & CL_QUEUE_PROFILING_ENABLE)) {
        call_refuse(call, CL_PROFILING_INFO_NOT_AVAILABLE,
                    "the queue keeps no times\nMake it with CL_QUEUE_PROFILING_ENABLE.");
    } else if (command->status != CL_COMPLETE && call->status == CL_SUCCESS) {
        call->status = CL_PROFILING_INFO_NOT_AVAILABLE;
        call_report(call, SUSPECTED, KIND_MISSING_WAIT,
                    "%s fails, because the command has not finished\nAn event has its times only "
                    "once it is complete. Wait for it first.",
                    call->name);
    }
}

ENTRY_POINT(cl_int, clGetEventProfilingInfo, cl_event event, cl_profiling_info name, size_t room,
            void *value, size_t *size)
{
    BEGIN_CALL(call);
    const Command *command = object_get(call, event, OBJECT_EVENT);
    if (!command)
        return call->status;
    require_times(call, command);
    const Query query = {room, value, size};
    switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
        return ANSWER(call, query, cl_ulong, DEVICE_EPOCH + command->times.queued);
    case CL_PROFILING_COMMAND_SUBMIT:
        return ANSWER(call, query, cl_ulong, DEVICE_EPOCH + command->times.submitted);
    case CL_PROFILING_COMMAND_START:
        return ANSWER(call, query, cl_ulong, DEVICE_EPOCH + command->times.start);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
        return ANSWER(call, query, cl_ulong, DEVICE_EPOCH + command->times.end);
    default:
        return call_forwarded(call, CL_INVALID_VALUE);
    }
}
