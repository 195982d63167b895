#include "checker/api/timeline.h"

#include "checker/api/buffer.h"
#include "checker/api/faults.h"

#include <math.h>

/* A launch with a wild argument must not overflow the clock. */
#define LONGEST_NS 1e15
enum { MOST_REPORTED_COMMANDS = 20000 };

typedef enum { ENGINE_NONE, ENGINE_COMPUTE, ENGINE_COPY, ENGINE_COUNT } Engine;

static struct {
    GQueue waiting; /* commands that have not started, in the order of enqueueing */
    Nanoseconds free_at[ENGINE_COUNT];
    double work_done; /* by kernels, in nanoseconds at full speed */
    json_t *started;
} device;

void timeline_begin(void)
{
    g_queue_clear(&device.waiting);
    json_decref(device.started);
    device = (__typeof__(device)){.started = json_array()};
}

static Nanoseconds real_time(void)
{
    static Nanoseconds last;
    last = MAX(last + 1, g_get_monotonic_time() * 1000);
    return last;
}

void timeline_add(Command *command)
{
    command->times.queued = command->times.submitted = clock_is_on() ? clock_now() : real_time();
    if (clock_is_on())
        g_queue_push_tail(&device.waiting, command);
}

void timeline_flush(const Queue *queue)
{
    for (const GList *node = device.waiting.head; node; node = node->next) {
        Command *command = node->data;
        if (command->queue == queue && !command->times.is_flushed) {
            command->times.is_flushed = true;
            command->times.submitted = clock_now();
        }
    }
}

void timeline_flush_for(Command *command)
{
    if (!clock_is_on() || command->times.is_awaited)
        return;
    command->times.is_awaited = true;
    if (!command->times.is_flushed)
        timeline_flush(command->queue);
    for (size_t i = 0; i < command->waits_for->len; i++)
        timeline_flush_for(command->waits_for->pdata[i]);
}

static size_t bytes_moved(const Command *command)
{
    const Call *call = command->object.made_by;
    if (command->type == CL_COMMAND_NDRANGE_KERNEL || command->touches->len == 0)
        return 0;
    if (command->fills_host || call->up)
        return call->up + call->down + call->mapped_down;
    const Touch *target = &g_array_index(command->touches, Touch, command->touches->len - 1);
    return target->writes ? target->size : 0;
}

/* Fills and copies within the device are kernels of the driver's. */
static Engine engine_of(const Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL)
        return ENGINE_COMPUTE;
    if (!bytes_moved(command))
        return ENGINE_NONE;
    return command->host.size ? ENGINE_COPY : ENGINE_COMPUTE;
}

static Nanoseconds time_at_rate(size_t bytes, const char *rate_name)
{
    const double rate = json_number_value(clock_setting(rate_name));
    return rate > 0 ? llround((double)bytes / rate * NS_PER_SECOND) : 0;
}

Nanoseconds timeline_transfer_time(size_t bytes)
{
    return clock_duration("transfer") + time_at_rate(bytes, "bus_rate");
}

/* How long the next `work` takes, on a device whose speed changes as it goes. */
static Nanoseconds time_for_work(double work)
{
    const double from = device.work_done, to = from + work;
    double time = work, slowness = 1;
    size_t i;
    const json_t *change;
    json_array_foreach (clock_setting("changes"), i, change) {
        const double after = json_decimal(change, "after") * NS_PER_SECOND;
        time += MAX(to - MAX(from, after), 0) * (json_decimal(change, "slowness") - slowness);
        slowness = json_decimal(change, "slowness");
    }
    device.work_done = to;
    return llround(MIN(time, LONGEST_NS));
}

static Nanoseconds duration_of(const Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL)
        return clock_duration("launch") + time_for_work(command->times.work * NS_PER_SECOND);
    if (engine_of(command) == ENGINE_COPY)
        return timeline_transfer_time(bytes_moved(command));
    if (engine_of(command) == ENGINE_COMPUTE)
        return clock_duration("launch") + time_at_rate(bytes_moved(command), "memory_rate");
    return 0;
}

/* When nothing but its engine holds the command up; INT64_MAX if that is not known yet. */
static Nanoseconds ready_at(const Command *command)
{
    if (!command->times.is_flushed)
        return INT64_MAX;
    Nanoseconds ready = command->times.submitted;
    if (engine_of(command) != ENGINE_NONE)
        ready += clock_duration("latency");
    for (size_t i = command->waits_for->len; i-- > 0;) {
        const Times *awaited = &((const Command *)command->waits_for->pdata[i])->times;
        if (!awaited->is_known)
            return INT64_MAX;
        ready = MAX(ready, awaited->end);
    }
    return ready;
}

static json_t *describe(const Command *command)
{
    const Call *call = command->object.made_by;
    const Times *times = &command->times;
    return json_pack("{ss ss so ss* sb sI sf so so so so sb sO*}", "engine",
                     engine_of(command) == ENGINE_COPY ? "copy" : "compute", "name", call->name,
                     "at", call_place(call), "detail", call->detail, "is_own", call->is_own,
                     "bytes", (json_int_t)bytes_moved(command), "work", times->work, "queued",
                     json_seconds(times->queued), "submitted", json_seconds(times->submitted),
                     "start", json_seconds(times->start), "end", json_seconds(times->end),
                     "is_lost", times->is_lost, "arguments", command->numbers);
}

static void start(Command *command, Nanoseconds time)
{
    const double work_before = device.work_done;
    const Nanoseconds duration = duration_of(command);
    command->times.is_known = true;
    command->times.start = time;
    command->times.end = time + duration;
    faults_meet(command, work_before);
    if (command->times.is_lost && duration)
        device.work_done = work_before + (device.work_done - work_before) *
                                             (double)(command->times.end - time) / (double)duration;
    g_queue_remove(&device.waiting, command);
    if (engine_of(command) == ENGINE_NONE)
        return;
    device.free_at[engine_of(command)] = command->times.end;
    if (json_array_size(device.started) < MOST_REPORTED_COMMANDS)
        json_array_append_new(device.started, describe(command));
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

void timeline_catch_up(void)
{
    while (start_next(clock_now()))
        ;
}

void timeline_await(Command *command)
{
    if (!clock_is_on()) {
        command->times.start = real_time();
        return;
    }
    timeline_flush_for(command);
    while (!command->times.is_known && start_next(INT64_MAX))
        ;
    clock_wait_until(command->times.end);
}

void timeline_ran(Command *command)
{
    if (!clock_is_on())
        command->times.end = real_time();
}

void timeline_end_user_event(Command *event)
{
    event->times.is_known = true;
    event->times.end = clock_now();
}

cl_int timeline_status(const Command *command)
{
    timeline_catch_up();
    if (!command->times.is_known)
        return command->times.is_flushed ? CL_SUBMITTED : CL_QUEUED;
    return command->times.end > clock_now() ? CL_RUNNING : CL_COMPLETE;
}

Nanoseconds timeline_next_end(void)
{
    timeline_catch_up();
    Nanoseconds next = INT64_MAX;
    for (Engine engine = 0; engine < ENGINE_COUNT; engine++)
        if (device.free_at[engine] > clock_now())
            next = MIN(next, device.free_at[engine]);
    return next;
}

json_t *timeline_describe(void)
{
    timeline_catch_up();
    return json_incref(device.started);
}
