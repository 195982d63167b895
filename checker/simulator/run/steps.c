#include "checker/simulator/run/steps.h"

#include "checker/simulator/run/launch.h"
#include "checker/simulator/run/report.h"

enum {
    BATCH_STEPS = 4096,
    SHARED_BATCH_STEPS = 65536, /* between additions to the count that threads share */
    /* Past a limit, the kernel is watched for a while, to find the loop that it never leaves. */
    WATCHED_TURNS = 2000,
    WATCHED_STEPS = 20000,
};

SIM_THREAD_LOCAL uint64_t sim_tally;
SIM_THREAD_LOCAL uint32_t sim_batch;

static SIM_THREAD_LOCAL struct {
    const Site *outermost;
    unsigned turns;
    uint64_t from; /* the count at the end of the first group that was past the limit */
} watch;

void steps_begin(void)
{
    sim_tally = 0;
    sim_batch = BATCH_STEPS;
    watch.outermost = NULL;
    watch.turns = watch.from = 0;
}

uint64_t steps_allowed(void)
{
    const uint64_t limit = job.options.total_steps ?: G_MAXINT64;
    return limit - MIN(job.progress.steps, limit);
}

/* Returns the launch's steps. Only a worker that is alone knows them all. */
static uint64_t add_up(Worker *self)
{
    if (self->steps < SHARED_BATCH_STEPS)
        return launch.attempt.is_shared ? 0 : launch.attempt.steps + self->steps;
    const uint64_t steps = atomic_fetch_add(&launch.attempt.steps, self->steps) + self->steps;
    self->steps = 0;
    if (launch.attempt.course != RUNNING)
        worker_leave();
    launch_review(steps);
    return steps;
}

static _Noreturn void stop_endless(const Worker *self)
{
    launch_be_alone();
    g_autofree char *name = name_work_item(self->group, self->item->lane);
    evidence_add(&launch.attempt.evidence, CERTAIN, KIND_TIMEOUT,
                 (Place){.line = watch.outermost ? (int)watch.outermost->line : 0},
                 "%s is still in this loop, long after a right kernel would have finished\n"
                 "Check that the loop's counter moves towards its end on every turn. An unsigned "
                 "counter is never below zero, and a work-item cannot wait in a loop for another.",
                 name);
    g_clear_pointer(&name, g_free);
    launch.attempt.progress.is_stopped = true;
    launch_stop();
}

static void watch_loop(const Worker *self, const Site *loop)
{
    launch_be_alone();
    sim_batch = 0;
    const Site *known = watch.outermost;
    if (!known || loop->height > known->height ||
        (loop->height == known->height && loop->line < known->line))
        watch.outermost = loop;
    if (++watch.turns == WATCHED_TURNS)
        stop_endless(self);
}

void sim_loop(uint64_t tally, unsigned site)
{
    Worker *self = worker;
    sim_tally += tally;
    steps_settle(self, self->item);
    const uint64_t item_limit = job.options.item_steps ?: G_MAXINT64;
    if (add_up(self) > steps_allowed() || self->item->steps > item_limit)
        watch_loop(self, &launch.code->sites.items[site]);
}

void steps_end_group(Worker *self)
{
    const uint64_t steps = add_up(self);
    if (steps <= steps_allowed())
        return;
    launch_be_alone();
    sim_batch = 0;
    watch.from = watch.from ?: steps;
    if (steps > watch.from + WATCHED_STEPS)
        stop_endless(self);
}
