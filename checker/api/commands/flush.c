#include "checker/api/commands/command.h"

static void submit(const Queue *queue)
{
    const Nanoseconds now = device_time();
    for (const GList *node = queue->pending.tail; node; node = node->prev) {
        Command *command = node->data;
        if (command->times.is_submitted)
            return;
        command->times.is_submitted = true;
        command->times.submitted = now;
        command->status = CL_SUBMITTED;
        command_notify(command);
    }
}

void queue_flush(Queue *queue)
{
    queue->flushed = queue->enqueued;
    submit(queue);
}

void submit_for(Command *command)
{
    if (command->times.is_awaited)
        return;
    g_autoptr(GPtrArray) needed = command_predecessors(command, 0);
    PTR_EACH (Command, earlier, needed) {
        earlier->times.is_awaited = true;
        if (earlier->queue && !earlier->times.is_submitted)
            submit(earlier->queue);
    }
}

static bool is_held_back(const Command *command)
{
    return command_is_pending(command) && command->index >= command->queue->flushed &&
           !command->object.made_by->is_trusted;
}

static const Command *first_held_back(Command *command)
{
    g_autoptr(GPtrArray) needed = command_predecessors(command, 0);
    /* Whoever ends a user event may flush as well. */
    if (driver.has_failed_call || has_user_event(needed))
        return NULL;
    const Command *held = NULL;
    PTR_EACH (const Command, earlier, needed) {
        const Call *call = earlier->object.made_by;
        if (is_held_back(earlier) && (!held || call->number < held->object.made_by->number))
            held = earlier;
    }
    return held;
}

bool flush_is_done_for(Command *command)
{
    /* The usual case needs no search. */
    if (!driver.open_user_events && !driver.has_failed_call && is_held_back(command))
        return false;
    return !first_held_back(command);
}

void flush_require(const Call *waiter, Command *command)
{
    const Command *held = first_held_back(command);
    /* Another thread may yet flush what it has enqueued. */
    if (!held || !pthread_equal(held->object.made_by->thread, waiter->thread))
        return;
    Evidence *entry = call_report(
        held->object.made_by, CERTAIN, KIND_MISSING_WAIT,
        "nothing flushes the queue of this %s\nA driver may hold a command back until then, and "
        "the wait would never end. A blocking call flushes only its own queue, and asking for a "
        "status flushes none. Call clFlush.",
        held->object.made_by->name);
    evidence_relate(entry, waiter->at, "though this %s waits for it", waiter->name);
}
