/* Events' callbacks, and running the commands that a host may be waiting for through them. */
#include "checker/api/commands/command.h"

#include <unistd.h>

/* A host that is never silent may still have a thread that waits, so there is a second limit. */
enum { SILENCE_US = 30000, PATIENCE_NS = NS_PER_SECOND };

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
    if (command_is_pending(command) || program_has_ended())
        return;
    g_autoptr(GSList) due = g_steal_pointer(&command->callbacks);
    for (const GSList *node = due; node; node = node->next) {
        EventCallback *callback = node->data;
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

static bool delays_destructor(const Command *command)
{
    LIST_EACH (access, command->accesses)
        for (const Buffer *buffer = access->buffer; buffer; buffer = buffer->parent)
            if (buffer->object.destructors && !buffer->object.references)
                return true;
    return false;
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
