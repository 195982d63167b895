#include "checker/api/commands/command.h"
#include "common/errors.h"

#include <string.h>

/* A real queue is finite too. */
enum { MOST_PENDING = 2048, MOST_GARBAGE = 256 << 20, NAP_US = 1000, SPOILT = 0x55 };

static size_t pending_work, garbage;

static bool is_work(const Command *command)
{
    return command->run && command->type != CL_COMMAND_UNMAP_MEM_OBJECT;
}

bool schedule_has_work(void)
{
    return pending_work > 0;
}

/* A read that a reset cuts off has already spoilt part of its array. */
static cl_int lose(Command *command)
{
    const Range spoilt = {command->host.start, command->host.size / 2};
    if (command->fills_host && !command->host_has_gaps &&
        command->times.end > command->times.start && copy_check(command)) {
        host_open(command->host);
        memset(spoilt.start, SPOILT, spoilt.size);
        host_close(command->host);
    }
    context_lose(context_of(&command->object));
    return CL_OUT_OF_RESOURCES;
}

static cl_int execute(Command *command)
{
    if (command->times.is_lost)
        return lose(command);
    PTR_EACH (const Command, awaited, command->waits_for)
        if (awaited->status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    if (!command->run)
        return CL_COMPLETE;
    /* Once a program has ended, no launch may get other data than it was meant to. */
    if (!copy_check(command))
        return program_has_ended() ? CL_OUT_OF_HOST_MEMORY : CL_COMPLETE;
    buffers_check_use(command);
    writes_watch(command);
    host_open(command->host);
    RUN_HOOK(command_runs, command);
    const cl_int status = command->run(command);
    buffers_note_copy(command);
    writes_confirm(command);
    RUN_HOOK(command_ran, command, status);
    host_close(command->host);
    if (status != CL_SUCCESS)
        call_report(command->object.made_by, CERTAIN, KIND_CRASH,
                    "the device gave up on this command with %s", wb_error_name(status));
    return status;
}

static void dequeue(Command *command)
{
    g_queue_unlink(&pending_commands, &command->in_all);
    g_queue_unlink(&command->queue->pending, &command->in_queue);
    if (command->queue->gate == command)
        command->queue->gate = NULL;
    pending_work -= is_work(command);
    if (!pending_commands.length)
        garbage = 0;
    hazards_forget(command);
    copy_forget(command);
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
    dequeue(command);
    command_notify(command);
    command_strip(command);
    object_drop(command);
}

static Command *last_pending_wait(Command *command)
{
    const GPtrArray *waits = command->waits_for;
    for (; command->waits_done < waits->len; command->waits_done++) {
        Command *awaited = waits->pdata[waits->len - 1 - command->waits_done];
        if (command_is_pending(awaited))
            return awaited;
    }
    return NULL;
}

static bool is_blocked(const Command *command)
{
    return command->blocked_until > driver.ended_user_events;
}

/* A chain behind a user event may be of any length, so this is no recursion. */
bool schedule_try(Command *command)
{
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    if (command_is_pending(command))
        g_ptr_array_add(path, command);
    while (path->len) {
        Command *last = path->pdata[path->len - 1], *awaited = last_pending_wait(last);
        if (last->type == CL_COMMAND_USER || is_blocked(last)) {
            PTR_EACH (Command, blocked, path)
                blocked->blocked_until = driver.ended_user_events + 1;
            return false;
        }
        if (awaited)
            g_ptr_array_add(path, awaited);
        else
            finish(g_ptr_array_remove_index(path, path->len - 1));
    }
    return true;
}

void schedule_run_where(bool (*wanted)(Command *command))
{
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(object_drop);
    for (const GList *node = pending_commands.tail; node; node = node->prev)
        g_ptr_array_add(commands, object_hold(node->data));
    PTR_EACH (Command, command, commands)
        if (command_is_pending(command) && !is_blocked(command) && (!wanted || wanted(command)))
            schedule_try(command);
}

void schedule_note_garbage(size_t bytes)
{
    garbage += bytes;
    if (garbage <= MOST_GARBAGE)
        return;
    garbage = 0;
    schedule_run_where(NULL);
}

static bool has_lost_context(Command *command)
{
    return context_of(&command->object)->is_lost;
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
        schedule_run_where(has_lost_context);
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
    copy_watch(command, blocking);
    object_hold(command);
    g_queue_push_tail_link(&pending_commands, &command->in_all);
    g_queue_push_tail_link(&queue->pending, &command->in_queue);
    pending_work += is_work(command);
    if ((pending_commands.length > MOST_PENDING || driver.cannot_wait) &&
        !schedule_try(pending_commands.head->data))
        schedule_try(queue->pending.head->data);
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

void strict_check_free(void *block, size_t size)
{
    Command *user = copies_check_free((Range){block, size});
    if (user)
        schedule_try(user);
}

/* Its array may be gone by now. */
static void cancel_download(Command *command)
{
    if (!command->fills_host || command_is_mapping(command))
        return;
    pending_work -= is_work(command);
    command->run = NULL;
}

void schedule_finish(bool reports)
{
    if (reports && !driver.cannot_wait)
        copies_check_finished();
    if (driver.config->is_whole_program) {
        for (const GList *node = pending_commands.head; node; node = node->next)
            cancel_download(node->data);
        schedule_run_where(NULL);
        return;
    }
    /* A DeviceClock may still look at the commands, but buffers' destructors are due. */
    while (pending_commands.head) {
        Command *command = pending_commands.head->data;
        dequeue(command);
        command_drop_buffers(command);
    }
}
