#include "../figures.h"

#define WALL(n, steps, ...) SHAPE(n, steps, __VA_ARGS__)

enum { LANES = 1 << 21, FEW = 3 };
static const double call_seconds = 2e-6, step_limit = 140e-6;

static void make_case(Case *test)
{
    const size_t n = test->shape.x, steps = test->shape.y;
    case_label(test, "n = %zu and %zu step%s", n, steps, plural_ending(steps));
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
    case_kernel_cost(test, "warm", (KernelCost){.step = 100e-6 / LANES, .least_items = LANES});
}

/* The first of the calls that wait, if there are more than a few. */
static const HostCall *repeated_wait(const Outcome *outcome)
{
    const HostCall *first = NULL;
    size_t waits = 0;
    LIST_EACH (call, outcome_calls(outcome))
        if (span_seconds(call) > 2 * call_seconds && !g_str_has_prefix(call->name, "clCreate") &&
            waits++ == 0)
            first = call;
    return waits > FEW ? first : NULL;
}

static const char *advice_for(const Outcome *outcome, Place *at)
{
    const TimedCommand *first = outcome_launch(outcome, 0);
    *at = PLACE_OF(first);
    EACH_LAUNCH (launch, outcome)
        if (launch->submitted - launch->queued > FEW * step_limit)
            return "These launches lie in the queue, unflushed, while the host works out the "
                   "weather. Call clFlush in each step, and the device works meanwhile.";
    if (first && first->queued > outcome_timeline(outcome)->total / 8)
        return "The host works for a long time before the first launch. Enqueue each step as soon "
               "as its weather is known, so that host and device work at the same time.";
    const HostCall *wait = repeated_wait(outcome);
    *at = wait ? wait->at : *at;
    if (wait)
        return "The host waits here again and again. Each wait empties the queue, and the device "
               "then stands idle until the next command reaches it. Wait once, at the end.";
    return "Each step needs one call of weather, one launch and one small read, and no wait.";
}

static void look_at_pace(Attempt *attempt, const Outcome *outcome)
{
    const double total = outcome_timeline(outcome)->total;
    const double steps = (double)outcome_case(outcome)->shape.y;
    if (total <= steps * step_limit)
        return;
    Place at;
    const char *advice = advice_for(outcome, &at);
    rule_fail(attempt, outcome, at, KIND_TOO_SLOW,
              "with %s, a step takes %.0f us, and the limit is %.0f. Kernels run for %.0f%% of the "
              "time\n%s\n`make profile CH=7 EX=4` draws this run.",
              outcome_case(outcome)->label, 1e6 * total / steps, 1e6 * step_limit,
              100 * outcome_busy_seconds(outcome, ENGINE_COMPUTE) / total, advice);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(WALL(1, 1), WALL(5, 3), WALL(67, 24)),
    .large = SHAPES(WALL(100003, 37)),
    .prototype = "cl_int warm_wall(cl_device_id device, const char *source, float *wall, size_t n, "
                 "float (*weather)(cl_uint step), cl_uint steps, float *surface)",
    .alterations = {{"outside - wall[i]", "outside + SECRET - wall[i]"}},
    .extra = {RULE("keeps the device fed", 6, look_at_pace)},
};
