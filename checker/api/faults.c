#include "checker/api/faults.h"

#include "checker/api/context.h"
#include "checker/api/killing.h"
#include "checker/api/timeline.h"
#include "grader/protocol/fault.h"
#include "grader/runner/crash.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

static struct {
    size_t next; /* of the case's faults */
    bool awaits_read;
    InjectedFault for_host;
    Nanoseconds for_host_at; /* 0 if there is none */
    json_int_t launches;
    Times last_launch;
} plan;

void faults_begin(void)
{
    plan = (__typeof__(plan)){0};
}

void faults_end(void)
{
    killing_disarm();
}

static void reset_device(Command *command, Nanoseconds time)
{
    command->times.end = time;
    command->times.is_lost = true;
    context_of(&command->object)->is_doomed = true;
}

static const char *watchdog_advice(const Command *command)
{
    if (plan.last_launch.end > command->times.queued)
        return "It was enqueued before the launch ahead of it had ended. If you timed that one "
               "to size this one, you timed only the enqueueing: wait before you read the clock.";
    if (clock_was_asked_for_busy())
        return "Your code reads the processor's time, as clock() does. That stands still while the "
               "host waits, so a launch seems to take no time. Use CLOCK_MONOTONIC.";
    return "Give each launch less to do, and make more of them. The limit is on one launch, not on "
           "the whole job.";
}

static void apply_watchdog(Command *command)
{
    const Nanoseconds limit = clock_duration("watchdog");
    const Nanoseconds needed = command->times.end - command->times.start;
    if (!limit || needed <= limit)
        return;
    reset_device(command, command->times.start + limit);
    if (!json_is_true(clock_setting("may_recover")))
        call_report(command->object.made_by, CERTAIN, KIND_WATCHDOG,
                    "this launch of %s needs %.*f s, and the watchdog resets the device after %g s"
                    "\nThe launch is accepted, but its event ends with an error, the next wait "
                    "fails, and the context is lost. %s",
                    command->object.made_by->detail, needed < limit + NS_PER_SECOND / 10 ? 3 : 1,
                    (double)needed / NS_PER_SECOND, (double)limit / NS_PER_SECOND,
                    watchdog_advice(command));
}

static void meet_launch(Command *command, double work_before)
{
    Times *times = &command->times;
    const double needed = (double)(times->end - times->start), work = times->work * NS_PER_SECOND;
    apply_watchdog(command);
    plan.last_launch = *times;
    const json_t *next = json_array_get(clock_setting("faults"), plan.next);
    const double share = (json_decimal(next, "after") * NS_PER_SECOND - work_before) / work;
    if (!next || work == 0 || share * needed >= (double)(times->end - times->start))
        return;
    const Nanoseconds time = times->start + MAX(llround(share * needed), 1);
    const InjectedFault kind = json_whole(next, "kind");
    plan.next++;
    if (kind == FAULT_RESET) {
        reset_device(command, time);
    } else if (kind == FAULT_RESET_IN_READ) {
        plan.awaits_read = true;
    } else {
        plan.for_host = kind;
        plan.for_host_at = time;
    }
}

void faults_meet(Command *command, double work_before)
{
    Times *times = &command->times;
    if (context_of(&command->object)->is_doomed) {
        reset_device(command, times->start);
    } else if (command->type == CL_COMMAND_NDRANGE_KERNEL) {
        meet_launch(command, work_before);
    } else if (plan.awaits_read && command->fills_host) {
        plan.awaits_read = false;
        reset_device(command, (times->start + times->end + 1) / 2);
    }
}

static ssize_t report_printing(void *unused G_GNUC_UNUSED, const char *text G_GNUC_UNUSED,
                               size_t size)
{
    evidence_add(
        job.evidence, CERTAIN, KIND_UNDEFINED_BEHAVIOUR, place_here(),
        "the handler for SIGINT prints through stdio\nThe signal may come in the middle of "
        "another printf, or of malloc, whose data is then half changed. Only set a flag "
        "here, and print when the loop sees it.");
    return (ssize_t)size;
}

/* Outside the trace's lock, since a handler may do anything. */
static void interrupt(void *unused G_GNUC_UNUSED)
{
    FILE *out = stdout, *errors = stderr;
    FILE *trap = fopencookie(NULL, "w", (cookie_io_functions_t){.write = report_printing});
    if (!trap)
        job_give_up("the runner could not make a stream");
    setbuf(trap, NULL);
    stdout = stderr = trap;
    raise(SIGINT);
    stdout = out;
    stderr = errors;
    fclose(trap);
}

void faults_deliver(void)
{
    if (!clock_setting("faults"))
        return;
    timeline_catch_up();
    if (!plan.for_host_at || plan.for_host_at > clock_now())
        return;
    json_object_set_new(job.reply, "fault_time", json_seconds(plan.for_host_at));
    plan.for_host_at = 0;
    if (plan.for_host == FAULT_INTERRUPT)
        trace_defer(interrupt, NULL);
    else
        killing_arm(plan.for_host);
}

void faults_count_launch(const Call *call)
{
    const json_t *limit = clock_setting("launch_limit");
    if (!limit || ++plan.launches <= json_whole(limit, "most"))
        return;
    call_report(call, CERTAIN, KIND_TOO_MANY_LAUNCHES,
                "the host was stopped after %lld launches\n%s",
                (long long)json_whole(limit, "most"), json_text(limit, "advice"));
    crash_reply_and_exit();
}
