#include "checker/api/commands/command.h"
#include "common/errors.h"

#include <string.h>

/* A real queue is finite too. This also bounds the depth of the recursion below. */
enum { MOST_PENDING = 2048, SILENCE_US = 30000, NAP_US = 1000, GARBAGE = 0x55 };

static LIST_OF(Deferred) idle_actions;

static void act_if_idle(void)
{
    while (!pending_commands.length && idle_actions.count) {
        const Deferred last = idle_actions.items[--idle_actions.count];
        last.callback(last.data);
    }
}

void schedule_when_idle(void (*action)(void *data), void *data)
{
    list_add(idle_actions, {action, data});
    act_if_idle();
}

bool schedule_has_work(void)
{
    for (const GList *node = pending_commands.head; node; node = node->next) {
        const Command *command = node->data;
        if (command->run && command->type != CL_COMMAND_UNMAP_MEM_OBJECT)
            return true;
    }
    return false;
}

/* A read that a reset cuts off has already spoilt part of its array. */
static cl_int lose(Command *command)
{
    const Range spoilt = {command->host.start, command->host.size / 2};
    if (command->fills_host && !command->host_has_gaps &&
        command->times.end > command->times.start && copy_check(command)) {
        host_open(command->host);
        memset(spoilt.start, GARBAGE, spoilt.size);
        host_close(command->host);
    }
    context_lose(context_of(&command->object));
    return CL_OUT_OF_RESOURCES;
}

static cl_int execute(Command *command)
{
    if (command->times.is_lost)
        return lose(command);
    PTR_EACH (Command, awaited, command->waits_for)
        if (awaited->status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (!command->run || !copy_check(command))
        return CL_COMPLETE;
    host_open(command->host);
    buffers_check_use(command);
    RUN_HOOK(command_runs, command);
    const cl_int status = command->run(command);
    RUN_HOOK(command_ran, command, status);
    host_close(command->host);
    if (status != CL_SUCCESS)
        call_report(command->object.made_by, CERTAIN, KIND_CRASH,
                    "the device gave up on this command with %s", wb_error_name(status));
    return status;
}

static void finish(Command *command)
{
    const DeviceClock *clock = driver.config->clock;
    submit_for(command);
    if (clock)
        clock->await(command);
    else
        command->times.start = device_time();
    command->status = execute(command);
    if (!clock)
        command->times.end = device_time();
    if (command->fills_host)
        host_allow(command->object.made_by);
    g_clear_pointer(&command->snapshot, g_free);
    g_queue_remove(&pending_commands, command);
    command_notify(command);
    act_if_idle();
}

bool schedule_try(Command *command)
{
    if (command->status <= CL_COMPLETE)
        return true;
    if (command->type == CL_COMMAND_USER)
        return false;
    for (size_t i = command->waits_for->len; i-- > 0;)
        if (!schedule_try(command->waits_for->pdata[i]))
            return false;
    finish(command);
    return true;
}

static bool has_lost_context(const Command *command)
{
    return context_of(&command->object)->is_lost;
}

static void run_where(bool (*wanted)(const Command *))
{
    g_autoptr(GList) commands = g_list_reverse(g_list_copy(pending_commands.head));
    for (const GList *node = commands; node; node = node->next)
        if (!wanted || wanted(node->data))
            schedule_try(node->data);
}

void schedule_run_all(void)
{
    run_where(NULL);
}

void schedule_wait(Call *call, Command *command)
{
    flush_require(call, command);
    submit_for(command);
    /* Only a callback or another thread can finish the user event that is in the way. */
    while (!schedule_try(command)) {
        strict_unlock();
        g_usleep(NAP_US);
        strict_lock();
    }
    if (driver.config->clock)
        strict_run_due_callbacks();
    if (command->times.is_lost) {
        run_where(has_lost_context);
        if (call == command->object.made_by)
            call->status = CL_OUT_OF_RESOURCES;
    }
    if (command->status < 0 && call->status == CL_SUCCESS)
        call->status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
}

cl_int command_enqueue(Call *call, Command *command, bool blocking, Events events)
{
    Queue *queue = command->queue;
    if (!(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) ||
        command->type == CL_COMMAND_BARRIER)
        queue->gate = command;
    command->index = queue->enqueued++;
    command->times.queued = command->times.submitted = device_time();
    if (driver.config->clock)
        driver.config->clock->add(command);
    hazards_check(command);
    if (!blocking)
        copy_watch(command);
    g_queue_push_tail(&pending_commands, command);
    if (pending_commands.length > MOST_PENDING || driver.cannot_wait)
        schedule_try(pending_commands.head->data);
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

static bool has_callback(const Command *command)
{
    return command->callbacks && flush_is_done_for((Command *)command);
}

void strict_submit_for_callbacks(void)
{
    for (const GList *node = pending_commands.head; node; node = node->next)
        if (has_callback(node->data))
            submit_for(node->data);
}

static bool has_due_callback(const Command *command)
{
    return has_callback(command) && driver.config->clock->status(command) == CL_COMPLETE;
}

void strict_run_due_callbacks(void)
{
    run_where(has_due_callback);
}

/* A DeviceClock must not pass the moment that the host is waiting for. */
static void run_first_callback(void)
{
    if (!driver.config->clock) {
        run_where(has_callback);
        return;
    }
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
        if (g_get_monotonic_time() - driver.last_active > SILENCE_US)
            run_first_callback();
        strict_unlock();
    }
    return unused;
}

void schedule_watch_callbacks(void)
{
    static GThread *thread;
    if (!thread)
        thread = g_thread_new("callbacks", serve_callbacks, NULL);
}

void strict_check_free(void *block, size_t size)
{
    Command *user = copies_check_free((Range){block, size});
    if (user)
        schedule_try(user);
}

void schedule_abandon(bool reports)
{
    if (reports && !driver.cannot_wait)
        copies_check_finished();
    g_queue_clear(&pending_commands);
    act_if_idle();
}
