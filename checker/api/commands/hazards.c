/* Finds two commands that use one buffer with nothing to order them. */
#include "checker/api/commands/command.h"

static bool spans(const BufferAccess *access, const BufferAccess *other)
{
    const size_t start = access->buffer->origin + access->offset;
    const size_t other_start = other->buffer->origin + other->offset;
    return start <= other_start && start + access->size >= other_start + other->size;
}

static bool covers(const BufferAccess *access, const BufferAccess *other)
{
    return access->is_exact && spans(access, other);
}

/* A user event may be set by a callback, which orders commands in a way that cannot be seen. */
static bool waits_for_user(Command *command)
{
    g_autoptr(GPtrArray) needed = command_predecessors(command, 0);
    return has_user_event(needed);
}

static void report(BufferAccess *later, BufferAccess *earlier)
{
    const Call *call = later->command->object.made_by, *other = earlier->command->object.made_by;
    const bool is_unordered = !waits_for_user(later->command);
    const bool surely = is_unordered && ((later->is_exact && earlier->is_exact) ||
                                         covers(later, earlier) || covers(earlier, later));
    EvidenceList *list = later->writes && earlier->writes
                             ? driver.config->evidence
                             : evidence_if_written(later->writes ? later : earlier);
    Evidence *entry = evidence_add(
        list, surely ? CERTAIN : SUSPECTED, KIND_MISSING_WAIT, call->at,
        "nothing makes this %s wait\n%s Put the earlier command's event in the later one's wait "
        "list.",
        call->name,
        later->command->queue == earlier->command->queue
            ? "An out-of-order queue may run its commands in any order, or at once."
            : "Commands in different queues may run in any order, or at once.");
    evidence_relate(entry, other->at, "for this %s, which uses the same %s", other->name,
                    object_noun(later->buffer->object.type));
    if (is_unordered && !surely)
        RUN_HOOK(may_clash, later, earlier, entry);
}

static size_t number_of(const BufferAccess *access)
{
    return access->command->object.made_by->number;
}

static bool queue_orders(const Command *command, const Command *earlier)
{
    return command->queue == earlier->queue &&
           !(command->queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
}

/* Marks what the command waits for, only as far back as matters. */
static void mark_predecessors(Command *command)
{
    size_t oldest = SIZE_MAX;
    LIST_EACH (access, command->accesses)
        for (const GList *node = access->buffer->root->accesses.head; node; node = node->next) {
            const BufferAccess *earlier = node->data;
            if (!queue_orders(command, earlier->command) && accesses_overlap(access, earlier))
                oldest = MIN(oldest, number_of(earlier));
        }
    g_ptr_array_unref(command_predecessors(command, oldest));
}

/* Whatever would clash with the earlier access clashes with this one too. */
static bool stands_for(const BufferAccess *access, const BufferAccess *earlier)
{
    return (access->writes || !earlier->writes) && spans(access, earlier);
}

/* Returns the latest access that clashes with this one, and drops those that it stands for. */
static BufferAccess *latest_clash(const BufferAccess *access)
{
    GQueue *accesses = &access->buffer->root->accesses;
    BufferAccess *latest = NULL;
    for (GList *node = accesses->head, *next; node; node = next) {
        next = node->next;
        BufferAccess *earlier = node->data;
        if (!accesses_overlap(access, earlier))
            continue;
        const bool is_ordered = queue_orders(access->command, earlier->command) ||
                                earlier->command->visit == access->command->visit;
        if (is_ordered && stands_for(access, earlier))
            g_queue_delete_link(accesses, node);
        else if (!is_ordered && (access->writes || earlier->writes))
            latest = earlier;
    }
    return latest;
}

void hazards_check(Command *command)
{
    mark_predecessors(command);
    BufferAccess *later = NULL, *earlier = NULL;
    LIST_EACH (access, command->accesses) {
        BufferAccess *clash = latest_clash(access);
        if (clash && (!earlier || number_of(clash) > number_of(earlier))) {
            later = access;
            earlier = clash;
        }
    }
    if (earlier)
        report(later, earlier);
    LIST_EACH (access, command->accesses)
        g_queue_push_tail(&access->buffer->root->accesses, access);
}

void hazards_forget(Command *command)
{
    LIST_EACH (access, command->accesses)
        g_queue_remove(&access->buffer->root->accesses, access);
}

EvidenceList *evidence_if_written(BufferAccess *access)
{
    const bool is_sure = driver.config->trusts_const || access->buffer->image.type ||
                         access->command->type != CL_COMMAND_NDRANGE_KERNEL;
    return is_sure ? driver.config->evidence : &access->if_written;
}

void writes_watch(Command *command)
{
    LIST_EACH (access, command->accesses)
        if (access->if_written.count || access->may_go_unseen)
            access->before = storage_digest(access->buffer);
}

void writes_confirm(Command *command)
{
    LIST_EACH (access, command->accesses) {
        if ((!access->if_written.count && !access->may_go_unseen) ||
            storage_digest(access->buffer) == access->before)
            continue;
        if (access->may_go_unseen)
            call_keep(&access->buffer->root->unseen_launch, command->object.made_by);
        evidence_append(driver.config->evidence, access->if_written);
        access->if_written = (EvidenceList){0};
    }
}
