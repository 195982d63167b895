/* Finds two commands that use one buffer with nothing to order them. */
#include "checker/api/commands/command.h"

static bool covers(const BufferAccess *access, const BufferAccess *other)
{
    return access->is_exact && access->size >= other->size;
}

/* A user event may be set by a callback, which orders commands in a way that cannot be seen. */
static bool waits_for_user(const Command *command)
{
    PTR_EACH (const Command, awaited, command->waits_for)
        if (awaited->status > CL_COMPLETE &&
            (awaited->type == CL_COMMAND_USER ||
             (awaited == command->queue->gate && waits_for_user(awaited))))
            return true;
    return false;
}

static void report(const Command *command, const Command *earlier, Certainty certainty)
{
    Evidence *entry = call_report(
        command->object.made_by, certainty, KIND_MISSING_WAIT,
        "nothing makes this %s wait\n%s Put the earlier command's event in the later one's wait "
        "list.",
        command->object.made_by->name,
        command->queue == earlier->queue
            ? "An out-of-order queue may run its commands in any order, or at once."
            : "Commands in different queues may run in any order, or at once.");
    evidence_relate(entry, earlier->object.made_by->at, "for this %s, which uses the same buffer",
                    earlier->object.made_by->name);
}

static bool compare(const Command *command, const Command *earlier)
{
    LIST_EACH (a, command->accesses) {
        LIST_EACH (b, earlier->accesses) {
            if (!(a->writes || b->writes) || !accesses_overlap(a, b))
                continue;
            const bool surely = (a->is_exact && b->is_exact) || covers(a, b) || covers(b, a);
            report(command, earlier, surely && !waits_for_user(command) ? CERTAIN : SUSPECTED);
            return true;
        }
    }
    return false;
}

void hazards_check(Command *command)
{
    const unsigned visit = command_mark_predecessors(command);
    for (const GList *node = pending_commands.tail; node; node = node->prev) {
        const Command *earlier = node->data;
        if (earlier->visit != visit && compare(command, earlier))
            return;
    }
}
