#include "grader/suite.h"

#define SIGNAL(n, radius, passes, ...) SHAPE(n, radius, passes, __VA_ARGS__)

enum { LARGEST_VALUE = 100, LARGEST_RADIUS = 100, MOST_EXPLAINED = 4096 };

static void expect_passes(const Case *test, Array *result, size_t passes)
{
    const size_t n = test->shape.x, radius = test->shape.y, width = 2 * radius + 1;
    g_autofree double *from = g_new0(double, n + 2 * radius);
    g_autofree double *to = g_new0(double, n + 2 * radius);
    const Array *signal = case_array(test, "signal");
    for (size_t i = 0; i < n; i++)
        from[radius + i] = array_get(signal, i);
    for (size_t pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < n; i++) {
            double sum = 0;
            for (size_t j = 0; j < width; j++)
                sum += from[i + j];
            to[radius + i] = sum / (double)width + test->secret;
        }
        double *written = to;
        to = from;
        from = written;
    }
    const double tolerance = rounding_error((double)((width + 3) * passes),
                                            LARGEST_VALUE + (double)passes * test->secret);
    for (size_t i = 0; i < n; i++)
        array_expect(result, i, from[radius + i], tolerance);
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x, radius = test->shape.y, passes = test->shape.z;
    case_label(test, "n = %zu, radius = %zu and passes = %zu", n, radius, passes);
    /* The result is then the signal itself, and a right host need not launch the kernel. */
    if (radius == 0 || passes == 0)
        test->secret = 0;
    case_input(test, "signal", FLOAT, LIST(n), -LARGEST_VALUE, LARGEST_VALUE);
    Array *result = case_output(test, "result", FLOAT, LIST(n));
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "radius", UINT, radius);
    case_scalar(test, "passes", UINT, passes);
    test->scenario.copies_parts = true;
    expect_passes(test, result, passes);
    if (passes == 1 && radius > 0)
        test->advice = "Check each place where the original adds `radius` to a pointer. The offset "
                       "of a copy counts bytes, and the kernel's out_offset counts floats.";
    if (radius == LARGEST_RADIUS)
        test->advice = "The radius is large here. `window` needs the local size plus 2 * radius "
                       "floats, as in the original's shared_bytes.";
    if (passes == 0)
        test->advice = "With no passes, the result is the signal as it came.";
    if (passes == 0 || n > MOST_EXPLAINED)
        return;
    expect_passes(test,
                  case_mistake(test, result,
                               "This is the signal one pass short. After the swap, the newest "
                               "values are in `from`."),
                  passes - 1);
    if (passes > 1)
        expect_passes(
            test,
            case_mistake(
                test, result,
                "Every pass went from the same buffer to the same buffer. Swapping two handles "
                "does not change the kernel's arguments: set them before each launch."),
            passes % 2);
}

static void look_for_round_trip(Attempt *attempt, const Outcome *outcome)
{
    const Shape shape = outcome_case(outcome)->shape;
    rule_limit_downloads(attempt, outcome, (shape.x + 2 * shape.y) * sizeof(float),
                         "Swap the two buffers' handles, as the original swaps its pointers.");
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(SIGNAL(3, 0, 1), SIGNAL(3, 1, 1), SIGNAL(7, 1, 2), SIGNAL(1, 2, 1),
                    SIGNAL(5, 2, 0), SIGNAL(2, LARGEST_RADIUS, 1), SIGNAL(67, 2, 3)),
    .large = SHAPES(SIGNAL(1048583, 2, 2)),
    .prototype = "cl_int smooth_signal(cl_device_id device, const char *source, "
                 "const float *signal, float *result, size_t n, cl_uint radius, cl_uint passes)",
    .alterations = {{"= weight * sum;", "= weight * sum + SECRET;"}},
    .extra = {RULE("the signal stays on the device", 2, look_for_round_trip)},
};
