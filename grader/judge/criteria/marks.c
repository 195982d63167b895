/* Marks for how a kernel uses memory, from the simulator's counts. */
#include "grader/judge/criteria/criteria.h"

#include "checker/advice/costs.h"
#include "checker/poison.h"
#include "grader/judge/build/diagnostics.h"

static bool same_shape(Shape a, Shape b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.local == b.local && a.variant == b.variant;
}

/* Marks on one shape share a run. Returns NULL if the kernel is faulty on it. */
static const Outcome *measure(Attempt *attempt, Shape shape)
{
    const Outcome *last = attempt->last_outcome;
    if (last && last->run.measure && same_shape(last->run.test->shape, shape))
        return last;
    g_autoptr(Case) test = attempt_case(attempt, shape, false);
    const Run run = {.test = test,
                     .runner = RUNNER_SIMULATOR,
                     .poison = poison_word(0),
                     .is_quiet = true,
                     .measure = true};
    g_autoptr(Outcome) outcome = attempt_run(attempt, run);
    Finding *fault = outcome ? kernel_fault(attempt, outcome) : NULL;
    if (fault)
        attempt_fail(attempt, outcome, fault);
    if (!outcome || fault)
        return NULL;
    return attempt_keep(attempt, g_steal_pointer(&test), g_steal_pointer(&outcome));
}

void judge_mark(Attempt *attempt, const Criterion *criterion)
{
    const Threshold *mark = criterion->data;
    const Outcome *outcome = measure(attempt, mark->shape);
    if (!outcome)
        return;
    const json_t *traffic = json_object_get(outcome->reply, "traffic");
    const double measured = cost_total(traffic, mark->metric);
    if (measured <= mark->full)
        return;
    attempt->credit =
        measured < mark->none ? (mark->none - measured) / (mark->none - mark->full) : 0;
    Finding *finding = cost_finding(traffic, mark->metric, mark->full, outcome->run.test->label);
    remark_locate(&finding->at, &attempt->student.submission->files[PART_KERNEL], finding->at.line);
    finding_advise(finding, "%s", mark->advice);
    attempt_fail(attempt, NULL, finding);
}
