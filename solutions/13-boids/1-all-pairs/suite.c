#include "../flock.h"

#define FLIGHT(boids, steps, ...) SHAPE(boids, steps, __VA_ARGS__)

enum { FOR_SHOW = TWINS + 1 };

/* The grader's host takes turns with two buffers too, so that the last step lands in `end`. */
static void launch_steps(Case *test, size_t n, size_t steps)
{
    const char *from = "start";
    for (size_t step = 0; step < steps; step++) {
        const char *to = (steps - step) % 2 ? "end" : "spare";
        g_autofree char *frame = g_strdup_printf("frame%zu", step);
        g_autofree char *arguments = g_strdup_printf("%s %s film n %s", from, to, frame);
        case_scalar(test, frame, UINT, step);
        case_launch(test, "fly", arguments, (Launch){{n}, {test->shape.local}, .any_local = true});
        from = to;
    }
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x, steps = test->shape.y;
    case_label(test, "n = %zu and %zu step%s", n, steps, plural_ending(steps));
    const Array *start = flock_input(test, "start", n, sqrt(n) * (n < 100 ? 0.15 : 0.35));
    Array *film = case_output(test, "film", FLOAT, GRID(2 * n, steps));
    Array *end = case_output(test, "end", FLOAT, GRID(BOID_FLOATS, n));
    case_scratch(test, "spare", FLOAT, GRID(BOID_FLOATS, n));
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "steps", UINT, steps);
    launch_steps(test, n, steps);
    if (test->shape.variant == FOR_SHOW)
        return;
    flock_expect(test, start, steps, end, film);
    flock_expect(test, start, steps - 1,
                 case_mistake(test, end,
                              "This is the flock of one step earlier: the buffer that is "
                              "read back is not the one that was written last."),
                 NULL);
}

static void look_for_round_trips(Attempt *attempt, const Outcome *outcome)
{
    const Case *test = outcome_case(outcome);
    rule_limit_downloads(attempt, outcome,
                         array_bytes(case_array(test, "film")) +
                             array_bytes(case_array(test, "end")),
                         "Between steps, exchange the two cl_mem handles. The boids stay put.");
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(FLIGHT(1, 1, .local = 4), FLIGHT(3, 2, .local = 4), FLIGHT(16, 1, .local = 8),
                    FLIGHT(2, 1, .local = 4, .variant = TWINS), FLIGHT(19, 3, .local = 8)),
    .large = SHAPES(FLIGHT(1531, 2, .local = 64)),
    .wide = FLIGHT(128, 1, .local = 64),
    .prototype = "cl_int simulate(cl_device_id device, const char *source, const cl_float4 *start, "
                 "cl_float4 *end, cl_float2 *film, cl_uint n, cl_uint steps)",
    .alterations = {{"0.005f * me.xy", "0.005f * me.xy + SECRET * 1e-3f"}},
    .extra = {RULE("the flock stays on the device", 1, look_for_round_trips)},
    .demo = {"svg", FLIGHT(300, 600, .local = 64, .variant = FOR_SHOW), flock_animate},
};
