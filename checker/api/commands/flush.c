#include "checker/api/commands/command.h"

static void submit(const Queue *queue)
{
    for (const GList *node = pending_commands.head; node; node = node->next) {
        Command *command = node->data;
        if (command->queue == queue && !command->times.is_submitted) {
            command->times.is_submitted = true;
            command->times.submitted = device_time();
        }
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
    command->times.is_awaited = true;
    if (!command->times.is_submitted)
        submit(command->queue);
    PTR_EACH (Command, awaited, command->waits_for)
        submit_for(awaited);
}

static bool awaits_user(const Command *command)
{
    PTR_EACH (Command, awaited, command->waits_for)
        if (awaited->status == CL_SUBMITTED)
            return true;
    return false;
}

static const Command *first_held_back(Command *command)
{
    const unsigned visit = command_mark_predecessors(command);
    const Command *held = NULL;
    for (const GList *node = pending_commands.tail; node; node = node->prev) {
        const Command *earlier = node->data;
        if (earlier->visit != visit)
            continue;
        /* Whoever ends that event may flush as well. */
        if (awaits_user(earlier))
            return NULL;
        if (earlier->index >= earlier->queue->flushed && !earlier->object.made_by->is_trusted)
            held = earlier;
    }
    return driver.has_failed_call ? NULL : held;
}

bool flush_is_done_for(Command *command)
{
    return !first_held_back(command);
}

void flush_require(const Call *waiter, Command *command)
{
    const Command *held = first_held_back(command);
    if (!held)
        return;
    Evidence *entry = call_report(
        held->object.made_by, CERTAIN, KIND_MISSING_WAIT,
        "nothing flushes the queue of this %s\nA driver may hold a command back until then, and "
        "the wait would never end. A blocking call flushes only its own queue, and asking for a "
        "status flushes none. Call clFlush.",
        held->object.made_by->name);
    evidence_relate(entry, waiter->at, "though this %s waits for it", waiter->name);
}
