#include "../product.h"

#define FITTED(m, n, k, side, device) PRODUCT(m, n, k, .local = (side), .variant = (device))

/* A shape's device is one of these, and its side is the largest that fits there. */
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
                        plural_ending(devices[which].kernel_items), devices[which].local_bytes);
    multiply_matrices(test, more);
    case_scalar(test, "later_items", INT, devices[which].later_items);
    if (devices[which].later_items)
        test->advice =
            "Here the function is then called again, with a source whose kernel has a lower limit. "
            "Ask for the limits in every call, and keep no side in a static variable.";
    test->scenario.limits = (DeviceLimits){.max_group_size = devices[which].device_items,
                                           .kernel_max_group_size = devices[which].kernel_items,
                                           .local_bytes = devices[which].local_bytes};
}

static bool takes_largest_side(Attempt *attempt, const Outcome *outcome)
{
    const Case *test = outcome_case(outcome);
    /* A tile that covers the whole result is large enough. */
    const size_t side = test->shape.local, wanted = MIN(side, MAX(test->shape.x, test->shape.y));
    LIST_EACH (call, outcome_calls(outcome))
        if (*call->kernel && call->status == 0 && call->group_items < wanted * wanted)
            return rule_fail(
                attempt, outcome, call->at, KIND_TOO_MUCH_TRAFFIC,
                "the groups have %zu work-item%s, where groups of %zu x %zu would fit\nHalving the "
                "side doubles the reads from global memory, so take the largest that fits. A size "
                "that equals a limit does fit. Seen with %s.",
                call->group_items, plural_ending(call->group_items), side, side, test->label);
    return true;
}

static void try_each_device(Attempt *attempt)
{
    for (size_t i = 0; i < suite.small.count; i++) {
        const Outcome *outcome = trial_small(attempt, i);
        if (!outcome || !takes_largest_side(attempt, outcome))
            return;
    }
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(FITTED(2, 17, 3, 16, 0), FITTED(9, 2, 3, 8, 1), FITTED(3, 9, 2, 8, 2),
                    FITTED(2, 8, 9, 8, 3), FITTED(5, 9, 6, 4, 4), FITTED(5, 3, 2, 4, 6),
                    FITTED(3, 2, 3, 2, 7), FITTED(3, 2, 2, 2, 8), FITTED(2, 3, 2, 1, 5)),
    .large = SHAPES(WIDE_PRODUCT(.local = 16, .variant = 0)),
    .prototype = "cl_int multiply(cl_device_id device, const char *source, cl_uint m, cl_uint n, "
                 "cl_uint k, const float *a, const float *b, float *c)",
    .alterations = {{"= sum;", "= sum + SECRET;"}},
    .needs_its_queries = true,
    .extra = {TRIALS("takes the largest tile that fits", 4, try_each_device)},
};
