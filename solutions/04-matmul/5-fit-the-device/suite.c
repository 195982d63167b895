#include "../product.h"
#include "checker/poison.h"
#include "grader/judge/criteria/criteria.h"

/* shape.variant picks one of these, and shape.local is the largest side that fits it. */
static const struct {
    int device_items, kernel_items, local_bytes;
    int later_items; /* the limit of another kernel, in a second call */
} devices[] = {
    {256, 256, 32768}, {128, 128, 32768}, {256, 64, 32768}, {256, 256, 2047},   {256, 256, 128},
    {1, 1, 32768},     {256, 63, 32768},  {128, 128, 127},  {16, 16, 32768, 4},
};

static void make_case(Case *test)
{
    const int which = test->shape.variant;
    g_autofree char *more =
        g_strdup_printf(" and limits of %d work-item%s and %d bytes", devices[which].kernel_items,
                        devices[which].kernel_items == 1 ? "" : "s", devices[which].local_bytes);
    multiply_matrices(test, more);
    case_scalar(test, "later_items", INT, devices[which].later_items);
    if (devices[which].later_items)
        test->advice =
            "Here the function is then called again, with a source whose kernel has a lower limit. "
            "Ask for the limits in every call, and keep no side in a static variable.";
    case_setting(test, "max_group_size", devices[which].device_items);
    case_setting(test, "kernel_max_group_size", devices[which].kernel_items);
    case_setting(test, "local_bytes", devices[which].local_bytes);
}

static const json_t *smaller_launch(const Outcome *outcome, size_t side)
{
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call) {
        if (*json_text(call, "detail") && json_whole(call, "status") == 0 &&
            (size_t)json_whole(call, "group_items") < side * side)
            return call;
    }
    return NULL;
}

static void judge_sides(Attempt *attempt, const Criterion *criterion G_GNUC_UNUSED)
{
    for (size_t i = 0; i < suite.small.count; i++) {
        const size_t side = suite.small.shapes[i].local;
        g_autoptr(Case) test = attempt_case(attempt, suite.small.shapes[i], true);
        const Run run = {test, RUNNER_CHECKED, .with_host = true, .poison = poison_word(i)};
        g_autoptr(Outcome) outcome = attempt_run(attempt, run);
        if (!outcome)
            return;
        /* A tile that covers the whole result is large enough. */
        const size_t wanted = MIN(side, MAX(test->shape.x, test->shape.y));
        const json_t *launch = smaller_launch(outcome, wanted);
        if (!launch)
            continue;
        Finding *finding = attempt_finding_at(
            attempt, outcome, launch, KIND_TOO_MUCH_TRAFFIC,
            "the groups have %lld work-item%s, where groups of %zu x %zu would fit",
            json_whole(launch, "group_items"), json_whole(launch, "group_items") == 1 ? "" : "s",
            side, side);
        finding_advise(finding,
                       "Halving the side doubles the reads from global memory, so take the largest "
                       "that fits. A size that equals a limit does fit. Seen with %s.",
                       test->label);
        attempt_fail(attempt, NULL, finding);
        return;
    }
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES({2, 17, 3, 16, 0}, {9, 2, 3, 8, 1}, {3, 9, 2, 8, 2}, {2, 8, 9, 8, 3},
               {5, 9, 6, 4, 4}, {5, 3, 2, 4, 6}, {3, 2, 3, 2, 7}, {3, 2, 2, 2, 8}, {2, 3, 2, 1, 5}),
    .large = SHAPES({WIDE_PRODUCT, 16, 0}),
    .prototype = "cl_int multiply(cl_device_id device, const char *source, cl_uint m, cl_uint n, "
                 "cl_uint k, const float *a, const float *b, float *c)",
    .alterations = {{"= sum;", "= sum + SECRET;"}},
    .needs_its_queries = true,
    .extra = {{"takes the largest tile that fits", 4, PART_HOST, .judge = judge_sides}},
};
