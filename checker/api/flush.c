#include "checker/api/flush.h"

#include "checker/api/schedule.h"
#include "checker/api/timeline.h"

void queue_flush(Queue *queue)
{
    queue->flushed = queue->enqueued;
    timeline_flush(queue);
}

static bool awaits_user(const Command *command)
{
    for (size_t i = 0; i < command->waits_for->len; i++)
        if (((const Command *)command->waits_for->pdata[i])->status == CL_SUBMITTED)
            return true;
    return false;
}

static const Command *first_held_back(Command *command)
{
    const unsigned visit = command_mark_predecessors(command);
    const Command *held = NULL;
    for (const GList *node = schedule_pending()->tail; node; node = node->prev) {
        const Command *earlier = node->data;
        if (earlier->visit != visit)
            continue;
        /* Whoever ends that event may flush as well. */
        if (awaits_user(earlier))
            return NULL;
        if (earlier->place >= earlier->queue->flushed && !earlier->object.made_by->is_own)
            held = earlier;
    }
    return calls_have_failed() ? NULL : held;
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
    json_t *entry = call_report(
        held->object.made_by, CERTAIN, KIND_MISSING_WAIT,
        "nothing flushes the queue of this %s\nA driver may hold a command back until then, and "
        "the wait would never end. A blocking call flushes only its own queue, and asking for a "
        "status flushes none. Call clFlush.",
        held->object.made_by->name);
    evidence_relate(entry, call_place(waiter), "though this %s waits for it", waiter->name);
}
