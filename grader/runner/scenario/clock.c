#include "grader/runner/scenario/scenario.h"

#include "grader/runner/job/job.h"

/* After so many polls in a row, each takes a share of the time that all have taken. */
enum { POLL_NS = 50, PATIENT_POLLS = 100, HURRY_SHARE = 64 };

static struct {
    bool is_on;
    const clbook_observers *observers;
    Nanoseconds now, busy, polling_since;
    Nanoseconds next_news; /* when a command ends, as it seemed at the last poll */
    unsigned polls;
} host;

bool clock_is_on(void)
{
    return host.is_on;
}

Nanoseconds clock_now(void)
{
    return host.now;
}

Nanoseconds clock_busy(void)
{
    faults_note_processor_time();
    return host.busy;
}

static void wait_until(Nanoseconds time)
{
    host.now = MAX(host.now, time);
    if (job.scenario.faults.count) {
        timeline_catch_up(host.now);
        faults_deliver(host.now);
    }
}

static void spend(Nanoseconds duration)
{
    host.busy += duration;
    wait_until(host.now + duration);
}

void clock_work(const char *label, Nanoseconds duration)
{
    if (!host.is_on || duration <= 0)
        return;
    if (reply.timeline.work.count < LONGEST_HISTORY)
        list_add(reply.timeline.work,
                 {g_strdup(label), to_seconds(host.now), to_seconds(host.now + duration)});
    host.polls = 0;
    spend(duration);
    strict_run_due_callbacks();
}

void clock_sleep(Nanoseconds duration)
{
    strict_submit_for_callbacks();
    wait_until(host.now + duration);
    strict_run_due_callbacks();
}

void clock_poll(void)
{
    strict_note_activity();
    if (host.now >= host.next_news)
        host.polls = 0;
    if (host.polls++ == 0)
        host.polling_since = host.now;
    host.next_news = timeline_next_end(host.now);
    spend(POLL_NS);
    if (host.polls > PATIENT_POLLS) {
        strict_submit_for_callbacks();
        spend(CLAMP(host.next_news - host.now, 0, (host.now - host.polling_since) / HURRY_SHARE));
    }
    strict_run_due_callbacks();
}

void clock_enter(const Call *call)
{
    if (!host.is_on)
        return;
    if (g_str_has_prefix(call->name, "clEnqueue") || g_str_equal(call->name, "clFinish") ||
        g_str_equal(call->name, "clWaitForEvents"))
        host.polls = 0;
    spend(to_nanoseconds(job.scenario.clock.call));
}

void clock_leave(const Call *call)
{
    if (call->status == CL_SUCCESS && g_str_equal(call->name, "clBuildProgram"))
        clock_work(call->name, to_nanoseconds(job.scenario.clock.build));
    if (call->initial_bytes)
        clock_work(call->name, timeline_transfer_time(call->initial_bytes));
}

static void add(Command *command)
{
    if (command->type == CL_COMMAND_NDRANGE_KERNEL && host.observers->launch_seconds)
        command->times.work = host.observers->launch_seconds(command->object.made_by->group_items);
    timeline_add(command);
}

static void await(Command *command)
{
    timeline_settle(command);
    wait_until(command->times.end);
}

static cl_int status(const Command *command)
{
    timeline_catch_up(host.now);
    if (!command->times.is_settled)
        return command->times.is_submitted ? CL_SUBMITTED : CL_QUEUED;
    return command->times.end > host.now ? CL_RUNNING : CL_COMPLETE;
}

const DeviceClock *clock_begin(const clbook_observers *observers)
{
    static const DeviceClock clock = {clock_now, add, await, clock_poll, status};
    host = (__typeof__(host)){job.scenario.has_clock, .observers = observers};
    timeline_begin();
    faults_begin();
    return host.is_on ? &clock : NULL;
}

void clock_end(void)
{
    timeline_catch_up(host.now);
    reply.timeline.total = to_seconds(host.now);
    kill_disarm();
    host.is_on = false;
}
