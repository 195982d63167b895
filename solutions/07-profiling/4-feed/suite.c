#include "../figures.h"

enum { LANES = 1 << 21, FEW = 3 };
static const double call_seconds = 2e-6, step_limit = 140e-6;

/* The shape is n and the steps. */
static void make_case(Case *test)
{
    const size_t n = test->shape.x, steps = test->shape.y;
    case_label(test, "n = %zu and %zu step%s", n, steps, steps == 1 ? "" : "s");
    test->hides_inputs = true;
    const Array *outside = case_input(test, "outside", FLOAT, LIST(steps), -10, 30);
    Array *surface = case_output(test, "surface", FLOAT, LIST(steps));
    Array *wall = case_in_out(test, "wall", FLOAT, LIST(n), 10, 20);
    Array *stale = case_mistake(test, surface,
                                "Each of these is from before its step's launch. Enqueue the read "
                                "after the launch.");
    const double tolerance = rounding_error(8.0 * steps, 40 + 2 * test->secret);
    for (size_t i = 0; i < n; i++) {
        double layer = array_get(wall, i);
        for (size_t step = 0; step < steps; step++) {
            if (i == 0)
                array_expect(stale, step, layer, tolerance);
            layer += (array_get(outside, step) + test->secret - layer) / ((double)i + 2);
            if (i == 0)
                array_expect(surface, step, layer, tolerance);
        }
        array_expect(wall, i, layer, tolerance);
    }
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "steps", UINT, steps);
    case_clock(test, (Clock){.call = call_seconds,
                             .latency = 50e-6,
                             .launch = 5e-6,
                             .transfer = 10e-6,
                             .bus_rate = 1e9});
    case_kernel_cost(test, "warm", (KernelCost){.step = 100e-6 / LANES, .lanes = LANES});
}

/* The first of the calls that wait, if there are more than a few. */
static const json_t *repeated_wait(const Outcome *outcome)
{
    const json_t *call, *first = NULL;
    size_t i, waits = 0;
    json_array_foreach (outcome_calls(outcome), i, call) {
        if (span_seconds(call) > 2 * call_seconds &&
            !g_str_has_prefix(json_text(call, "name"), "clCreate") && waits++ == 0)
            first = call;
    }
    return waits > FEW ? first : NULL;
}

static const char *advice_for(const Outcome *outcome, const json_t **culprit)
{
    const double total = timeline_total(outcome);
    const json_t *command, *launch = NULL;
    size_t i;
    json_array_foreach (timeline_commands(outcome), i, command) {
        if (!*json_text(command, "detail"))
            continue;
        *culprit = launch = launch ? launch : command;
        if (command_between(command, "queued", "submitted") > FEW * step_limit)
            return "These launches lie in the queue, unflushed, while the host works out the "
                   "weather. Call clFlush in each step, and the device works meanwhile.";
    }
    if (json_decimal(launch, "queued") > total / 8)
        return "The host works for a long time before the first launch. Enqueue each step as soon "
               "as its weather is known, so that host and device work at the same time.";
    const json_t *wait = repeated_wait(outcome);
    *culprit = wait ? wait : launch;
    if (wait)
        return "The host waits here again and again. Each wait empties the queue, and the device "
               "then stands idle until the next command reaches it. Wait once, at the end.";
    return "Each step needs one call of weather, one launch and one small read, and no wait.";
}

static void look_at_pace(Attempt *attempt, const Outcome *outcome)
{
    const double total = timeline_total(outcome), steps = (double)outcome->run.test->shape.y;
    if (total <= steps * step_limit)
        return;
    const json_t *culprit = NULL;
    const char *advice = advice_for(outcome, &culprit);
    Finding *finding = attempt_finding_at(
        attempt, outcome, culprit, KIND_TOO_SLOW,
        "with %s, a step takes %.0f us, and the limit is %.0f. Kernels run for %.0f%% of the time",
        outcome->run.test->label, 1e6 * total / steps, 1e6 * step_limit,
        100 * timeline_busy(outcome, "compute") / total);
    finding_advise(finding, "%s", advice);
    finding_advise(finding, "`make profile CH=7 EX=4` draws this run.");
    attempt_fail(attempt, NULL, finding);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 1}, {5, 3}, {67, 24}),
    .large = SHAPES({100003, 37}),
    .prototype = "cl_int warm_wall(cl_device_id device, const char *source, float *wall, size_t n, "
                 "float (*weather)(cl_uint step), cl_uint steps, float *surface)",
    .alterations = {{"outside - wall[i]", "outside + SECRET - wall[i]"}},
    .extra = {RULE("keeps the device fed", 6, look_at_pace)},
};
