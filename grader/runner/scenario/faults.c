#include "grader/runner/job/job.h"
#include "grader/runner/scenario/scenario.h"
#include "grader/runner/watch/watch.h"

static struct {
    size_t next; /* of the scenario's faults */
    bool awaits_read;
    FaultKind for_host;
    Nanoseconds for_host_at; /* 0 if there is none */
    unsigned launches;
    Times last_launch;
    bool has_read_processor_time;
    GSList *reset_contexts;
} plan;

void faults_begin(void)
{
    g_slist_free(plan.reset_contexts);
    plan = (__typeof__(plan)){0};
}

void faults_note_processor_time(void)
{
    plan.has_read_processor_time = true;
}

static void reset_device(Command *command, Nanoseconds time)
{
    command->times.end = time;
    command->times.is_lost = true;
    plan.reset_contexts = g_slist_prepend(plan.reset_contexts, command->object.context);
}

static const char *watchdog_advice(const Command *command)
{
    if (plan.last_launch.end > command->times.queued)
        return "It was enqueued before the launch ahead of it had ended. If you timed that one "
               "to size this one, you timed only the enqueueing: wait before you read the clock.";
    if (plan.has_read_processor_time)
        return "Your code reads the processor's time, as clock() does. That stands still while the "
               "host waits, so a launch seems to take no time. Use CLOCK_MONOTONIC.";
    return "Give each launch less to do, and make more of them. The limit is on one launch, not on "
           "the whole job.";
}

static void apply_watchdog(Command *command)
{
    const Nanoseconds limit = to_nanoseconds(job.scenario.watchdog);
    const Nanoseconds needed = command->times.end - command->times.start;
    if (!limit || needed <= limit)
        return;
    reset_device(command, command->times.start + limit);
    if (!job.scenario.may_recover)
        evidence_add(&reply.evidence, CERTAIN, KIND_WATCHDOG, command->object.made_by->at,
                     "this launch of %s needs %.*f s, and the watchdog resets the device after %g s"
                     "\nThe launch is accepted, but its event ends with an error, the next wait "
                     "fails, and the context is lost. %s",
                     command->object.made_by->kernel, needed < limit + NS_PER_SECOND / 10 ? 3 : 1,
                     to_seconds(needed), to_seconds(limit), watchdog_advice(command));
}

static void meet_launch(Command *command, double work_before)
{
    Times *times = &command->times;
    const double needed = (double)(times->end - times->start), work = times->work * NS_PER_SECOND;
    apply_watchdog(command);
    plan.last_launch = *times;
    const InjectedFault *next = list_at(job.scenario.faults, plan.next);
    if (!next || work == 0)
        return;
    const double share = (next->after * NS_PER_SECOND - work_before) / work;
    if (share * needed >= (double)(times->end - times->start))
        return;
    const Nanoseconds time = times->start + MAX(llround(share * needed), 1);
    plan.next++;
    if (next->kind == FAULT_RESET) {
        reset_device(command, time);
    } else if (next->kind == FAULT_RESET_IN_READ) {
        plan.awaits_read = true;
    } else {
        plan.for_host = next->kind;
        plan.for_host_at = time;
    }
}

void faults_meet(Command *command, double work_before)
{
    Times *times = &command->times;
    if (g_slist_find(plan.reset_contexts, command->object.context)) {
        reset_device(command, times->start);
    } else if (command->type == CL_COMMAND_NDRANGE_KERNEL) {
        meet_launch(command, work_before);
    } else if (plan.awaits_read && command->fills_host) {
        plan.awaits_read = false;
        reset_device(command, (times->start + times->end + 1) / 2);
    }
}

void faults_deliver(Nanoseconds now)
{
    if (!plan.for_host_at || plan.for_host_at > now)
        return;
    reply.timeline.fault_time = to_seconds(plan.for_host_at);
    plan.for_host_at = 0;
    if (plan.for_host == FAULT_INTERRUPT)
        strict_defer(signals_interrupt, NULL);
    else
        kill_arm(plan.for_host);
}

void faults_count_launch(const Call *call)
{
    const unsigned most = job.scenario.most_launches;
    if (!most || ++plan.launches <= most)
        return;
    evidence_add(&reply.evidence, CERTAIN, KIND_TOO_MANY_LAUNCHES, call->at,
                 "the host was stopped after %u launches\n%s", most, job.scenario.launches_advice);
    job_abort();
}
