#include "suites/06-long-kernels/lamp.h"

enum { LATER_HALF_FIRST = 1 };
/* The longest job is a whole number of slices of most round sizes. */
enum { LONGEST_JOB = 120000, FEWEST_IN_A_SLICE = 120 };

static void launch_slice(Case *test, const char *arguments)
{
    case_launch(test, "shine", arguments,
                (Launch){{test->shape.x}, {test->shape.local}, .any_local = true});
}

/* The real kernel gets z samples, which in the small shapes are few enough for the simulator. */
static void make_case(Case *test)
{
    const size_t samples = test->secret ? test->shape.y : test->shape.z, half = samples / 2;
    lamp_case(test, samples, SAMPLE_SECONDS);
    case_scalar(test, "zero", UINT, 0);
    case_scalar(test, "half", UINT, half);
    case_scalar(test, "rest", UINT, samples - half);
    const char *halves[] = {"sensors light n zero half", "sensors light n half rest"};
    const bool is_reversed = test->shape.variant == LATER_HALF_FIRST;
    launch_slice(test, halves[is_reversed]);
    launch_slice(test, halves[!is_reversed]);
    if (samples == LONGEST_JOB)
        lamp_most_launches(test, LONGEST_JOB / FEWEST_IN_A_SLICE);
    if (samples == 1)
        test->advice = "A job of one sample needs a launch too.";
    if (test->secret || samples >= test->shape.y)
        return;
    test->advice = is_reversed
                       ? "The grader runs the later half of the samples first. A launch adds to "
                         "what is in light, even when `first` is 0."
                       : "The grader runs the kernel twice, on half of the samples each time. The "
                         "second launch must add to what the first left in light, and start at "
                         "sample `first`.";
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, 30011, 7, 4}, {5, 1201, 40, 4}, {2, 1, 2, 4},
                    {1, LONGEST_JOB, 6, 4, LATER_HALF_FIRST}, {67, 15013, 9, 32}),
    .large = SHAPES({131, 30011, 30011, 64}),
    .prototype = "cl_int integrate(" LAMP_PARAMETERS ")",
    .alterations = LAMP_ALTERATIONS,
    .diagnose = lamp_diagnose,
    .extra = {RULE("slicing costs under 3%", 2, lamp_look_at_overhead)},
};
