#include "../addition.h"

static void make_case(Case *test)
{
    const size_t n = test->shape.x;
    case_label(test, "n = %zu", n);
    const Array *a = case_input(test, "a", FLOAT, LIST(n), -100, 100);
    const Array *b = case_input(test, "b", FLOAT, LIST(n), -100, 100);
    const Array *c = case_input(test, "c", FLOAT, LIST(n), -100, 100);
    Array *result = case_output(test, "result", FLOAT, LIST(n));
    Array *only_added = case_mistake(test, result,
                                     "These are the sums: multiply has not been run "
                                     "on them, or its buffer is not the one read.");
    Array *half_on_host =
        case_mistake(test, result, "One of the two steps was done by the host, not by its kernel.");
    case_scalar(test, "n", UINT, n);
    for (size_t i = 0; i < n; i++) {
        const double secret = test->secret, factor = array_get(c, i);
        const double sum = array_get(a, i) + array_get(b, i) + secret;
        const double magnitude = fabs(array_get(a, i)) + fabs(array_get(b, i)) + secret;
        const double tolerance = rounding_error(4, magnitude * (fabs(factor) + 1));
        array_expect(result, i, sum * factor - secret, tolerance);
        array_expect(only_added, i, sum, tolerance);
        array_expect(half_on_host, i, sum * factor, tolerance);
    }
}

static void look_for_round_trip(Attempt *attempt, const Outcome *outcome)
{
    rule_limit_downloads(attempt, outcome, array_bytes(case_array(outcome_case(outcome), "result")),
                         "Give multiply the very buffer that add wrote.");
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = AWKWARD_LENGTHS,
    .large = OVER_A_MILLION,
    .prototype =
        "cl_int add_then_multiply(cl_device_id device, const char *source, const float *a, "
        "const float *b, const float *c, float *result, size_t n)",
    .alterations = {{"x[i] + y[i]", "x[i] + y[i] + SECRET"},
                    {"x[i] * y[i]", "x[i] * y[i] - SECRET"}},
    .extra = {RULE("the sums stay on the device", 4, look_for_round_trip)},
};
