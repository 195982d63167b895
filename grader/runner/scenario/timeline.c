#include "grader/runner/scenario/scenario.h"

#include "grader/runner/job/job.h"

#include <string.h>

/* A launch with a wild argument must not overflow the clock. */
#define LONGEST_NS 1e15

/* For a command that takes no time. */
#define NO_ENGINE ((Engine)(ENGINE_COPY + 1))

static struct {
    GQueue waiting; /* commands that have not started, in the order of enqueueing */
    Nanoseconds free_at[NO_ENGINE + 1];
    double work_done; /* by kernels, in nanoseconds at full speed */
} device;

void timeline_begin(void)
{
    g_queue_clear(&device.waiting);
    device = (__typeof__(device)){0};
}

/* An integer argument, of any width; 1 if there is none by that name. */
static double number_named(const NDRange *launch, const char *name)
{
    const Argument *argument = launch_argument_named(launch, name);
    if (!argument)
        return 1;
    cl_ulong number = 0;
    if (argument->bytes)
        memcpy(&number, argument->bytes, MIN(argument->size, sizeof number));
    return (double)GUINT64_FROM_LE(number);
}

static double work_of(const NDRange *launch)
{
    double items = 1;
    for (cl_uint i = 0; i < launch->dimensions; i++)
        items *= (double)launch->global[i];
    double work = 0;
    LIST_EACH (cost, job.scenario.kernel_costs)
        if (g_str_equal(cost->kernel, launch->kernel->name))
            work = cost->step * MAX(items, (double)cost->least_items) *
                   number_named(launch, cost->argument);
    return work;
}

void timeline_add(Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL)
        command->times.work += work_of(command->details);
    g_queue_push_tail(&device.waiting, command);
}

static size_t bytes_moved(const Command *command)
{
    const Call *call = command->object.made_by;
    if (command->type == CL_COMMAND_NDRANGE_KERNEL || command->accesses.count == 0)
        return 0;
    if (command->fills_host || call->up)
        return call->up + call->down + call->mapped_down;
    const BufferAccess *target = list_end(command->accesses) - 1;
    return target->writes ? target->size : 0;
}

/* Fills and copies within the device are kernels of the driver's. */
static Engine engine_of(const Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL)
        return ENGINE_COMPUTE;
    if (!bytes_moved(command))
        return NO_ENGINE;
    return command->host.size ? ENGINE_COPY : ENGINE_COMPUTE;
}

static Nanoseconds time_at_rate(size_t bytes, double rate)
{
    return rate > 0 ? to_nanoseconds((double)bytes / rate) : 0;
}

Nanoseconds timeline_transfer_time(size_t bytes)
{
    return to_nanoseconds(job.scenario.clock.transfer) +
           time_at_rate(bytes, job.scenario.clock.bus_rate);
}

/* How long the next `work` takes, on a device whose speed changes as it goes. */
static Nanoseconds time_for_work(double work)
{
    const double from = device.work_done, to = from + work;
    double time = work, slowness = 1;
    LIST_EACH (change, job.scenario.speed_changes) {
        const double after = change->after * NS_PER_SECOND;
        time += MAX(to - MAX(from, after), 0) * (change->slowness - slowness);
        slowness = change->slowness;
    }
    device.work_done = to;
    return llround(MIN(time, LONGEST_NS));
}

static Nanoseconds duration_of(const Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL)
        return to_nanoseconds(job.scenario.clock.launch) +
               time_for_work(command->times.work * NS_PER_SECOND);
    if (engine_of(command) == ENGINE_COPY)
        return timeline_transfer_time(bytes_moved(command));
    if (engine_of(command) == ENGINE_COMPUTE)
        return to_nanoseconds(job.scenario.clock.launch) +
               time_at_rate(bytes_moved(command), job.scenario.clock.memory_rate);
    return 0;
}

/* When nothing but its engine holds the command up; INT64_MAX if that is not known yet. */
static Nanoseconds ready_at(const Command *command)
{
    if (!command->times.is_submitted)
        return INT64_MAX;
    Nanoseconds ready = command->times.submitted;
    if (engine_of(command) != NO_ENGINE)
        ready += to_nanoseconds(job.scenario.clock.latency);
    for (size_t i = command->waits_for->len; i-- > 0;) {
        const Times *awaited = &((const Command *)command->waits_for->pdata[i])->times;
        if (!awaited->is_settled)
            return INT64_MAX;
        ready = MAX(ready, awaited->end);
    }
    return ready;
}

static NamedNumbers uint_arguments(const NDRange *launch)
{
    NamedNumbers numbers = {0};
    for (cl_uint i = 0; i < launch->kernel->count; i++) {
        const Parameter *parameter = &launch->kernel->parameters[i];
        if (g_str_equal(parameter->type, "uint"))
            list_add(numbers, {g_strdup(parameter->name), number_named(launch, parameter->name)});
    }
    return numbers;
}

static TimedCommand describe(const Command *command)
{
    const Call *call = command->object.made_by;
    const Times *times = &command->times;
    return (TimedCommand){.engine = engine_of(command),
                          .name = g_strdup(call->name),
                          .at = call->at,
                          .is_own = call->is_trusted,
                          .bytes = bytes_moved(command),
                          .kernel = g_strdup(call->kernel),
                          .arguments =
                              call->kernel ? uint_arguments(command->details) : (NamedNumbers){0},
                          .work = times->work,
                          .queued = to_seconds(times->queued),
                          .submitted = to_seconds(times->submitted),
                          .start = to_seconds(times->start),
                          .end = to_seconds(times->end),
                          .is_lost = times->is_lost};
}

static void start(Command *command, Nanoseconds time)
{
    const double work_before = device.work_done;
    const Nanoseconds duration = duration_of(command);
    command->times.is_settled = true;
    command->times.start = time;
    command->times.end = time + duration;
    faults_meet(command, work_before);
    if (command->times.is_lost && duration)
        device.work_done = work_before + (device.work_done - work_before) *
                                             (double)(command->times.end - time) / (double)duration;
    g_queue_remove(&device.waiting, command);
    if (engine_of(command) == NO_ENGINE)
        return;
    device.free_at[engine_of(command)] = command->times.end;
    if (reply.timeline.commands.count < LONGEST_HISTORY)
        list_add(reply.timeline.commands, describe(command));
}

/* Starts the command that is next, unless that is after `limit`. The host cannot reach into the
 * past, so all that starts up to its present time is final. */
static bool start_next(Nanoseconds limit)
{
    Command *next = NULL;
    Nanoseconds earliest = INT64_MAX;
    for (const GList *node = device.waiting.head; node; node = node->next) {
        const Nanoseconds time = MAX(ready_at(node->data), device.free_at[engine_of(node->data)]);
        if (time < earliest) {
            earliest = time;
            next = node->data;
        }
    }
    if (!next || earliest > limit)
        return false;
    start(next, earliest);
    return true;
}

void timeline_catch_up(Nanoseconds now)
{
    while (start_next(now))
        ;
}

void timeline_settle(const Command *command)
{
    while (!command->times.is_settled && start_next(INT64_MAX))
        ;
}

Nanoseconds timeline_next_end(Nanoseconds now)
{
    timeline_catch_up(now);
    Nanoseconds next = INT64_MAX;
    for (Engine engine = 0; engine < NO_ENGINE; engine++)
        if (device.free_at[engine] > now)
            next = MIN(next, device.free_at[engine]);
    return next;
}
