/* Events' callbacks, and running the commands that a host may be waiting for through them. */
#include "checker/api/commands/command.h"

#include <unistd.h>

/* A host that is never silent may still have a thread that waits, so there is a second limit. */
enum { SILENCE_US = 30000, PATIENCE_NS = NS_PER_SECOND, STALL_US = 2000000 };

typedef struct {
    EventFunction function;
    Command *event;
    cl_int status;
    void *data;
} EventCallback;

static void run_callback(void *data)
{
    const EventCallback *callback = data;
    callback->function((cl_event)callback->event, callback->status, callback->data);
    strict_lock();
    object_drop(callback->event);
    strict_unlock();
}

void command_notify(Command *command)
{
    if (program_has_ended())
        return;
    g_autoptr(GSList) all = g_steal_pointer(&command->callbacks);
    for (const GSList *node = all; node; node = node->next) {
        EventCallback *callback = node->data;
        if (callback->status < command->status) {
            command->callbacks = g_slist_append(command->callbacks, callback);
            continue;
        }
        if (command->status < 0)
            callback->status = command->status;
        command->object.is_lent = true;
        callback->event = object_hold(command);
        strict_defer(run_callback, callback);
    }
}

void command_add_callback(Command *command, cl_int status, EventFunction function, void *data)
{
    const EventCallback callback = {function, NULL, status, data};
    command->callbacks = g_slist_append(command->callbacks, g_memdup2(&callback, sizeof callback));
    command_notify(command);
}

static bool awaits_destruction(const Object *object)
{
    return object->destructors && !object->references;
}

static bool delays_destructor(const Command *command)
{
    LIST_EACH (access, command->accesses)
        for (const Buffer *buffer = access->buffer; buffer; buffer = buffer->parent)
            if (awaits_destruction(&buffer->object))
                return true;
    return awaits_destruction(command->object.context);
}

static bool has_callback(Command *command)
{
    return (command->callbacks || delays_destructor(command)) && flush_is_done_for(command);
}

void strict_submit_for_callbacks(void)
{
    for (const GList *node = pending_commands.head; node; node = node->next)
        if (has_callback(node->data))
            submit_for(node->data);
}

static bool has_due_callback(Command *command)
{
    return has_callback(command) && driver.config->clock->status(command) == CL_COMPLETE;
}

void strict_run_due_callbacks(void)
{
    schedule_run_where(has_due_callback);
}

static bool has_overdue_callback(Command *command)
{
    return command->times.is_submitted && device_time() - command->times.submitted > PATIENCE_NS &&
           has_callback(command);
}

/* A DeviceClock must not pass the moment that the host is waiting for. */
static void run_first_callback(void)
{
    strict_submit_for_callbacks();
    for (const GList *node = pending_commands.head; node; node = node->next)
        if (has_callback(node->data) && schedule_try(node->data))
            return;
}

/* Most drivers start a command in the end, flushed or not. So the program goes on, and is told. */
static void flush_for_callbacks(void)
{
    for (const GList *node = pending_commands.head; node; node = node->next) {
        Command *command = node->data;
        if (!command->callbacks || flush_is_done_for(command))
            continue;
        call_report(command->object.made_by, SUSPECTED, KIND_MISSING_WAIT,
                    "this %s has a callback, but the program falls silent with no flush\nA driver "
                    "may hold a command back until then, and a wait for the callback would never "
                    "end. Call clFlush on each queue that the command depends on.",
                    command->object.made_by->name)
            ->is_warning = true;
        schedule_try(command);
        return;
    }
}

static void *serve_callbacks(void *unused)
{
    for (;;) {
        g_usleep(SILENCE_US / 4);
        strict_lock();
        const bool is_silent = g_get_monotonic_time() - driver.last_active > SILENCE_US;
        if (!driver.config->clock)
            schedule_run_where(is_silent ? has_callback : has_overdue_callback);
        else if (is_silent)
            run_first_callback();
        if (driver.config->is_whole_program && !driver.is_finished &&
            g_get_monotonic_time() - driver.last_returned > STALL_US)
            flush_for_callbacks();
        strict_unlock();
    }
    return unused;
}

void callbacks_watch(void)
{
    /* A child process has none of its parent's threads. */
    static pid_t served;
    if (served != getpid())
        g_thread_unref(g_thread_new("callbacks", serve_callbacks, NULL));
    served = getpid();
}
