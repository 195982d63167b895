#include "grader/suite.h"

#define BATCHES(n, batches, ...) SHAPE(n, batches, __VA_ARGS__)

static void make_case(Case *test)
{
    const size_t n = test->shape.x, batches = test->shape.y;
    case_label(test, "n = %zu, batches = %zu", n, batches);
    const Array *samples = case_input(test, "samples", SHORT, GRID(n, batches), -2000, 2000);
    Array *volts = case_output(test, "volts", FLOAT, GRID(n, batches));
    for (size_t i = 0; i < volts->length; i++)
        array_expect(volts, i, array_get(samples, i) / 8 + test->secret, 0);
    case_scalar(test, "n", UINT, (double)n);
    case_scalar(test, "batches", UINT, (double)batches);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(BATCHES(3, 1), BATCHES(5, 2), BATCHES(67, 5)),
    .large = SHAPES(BATCHES(4099, 259)),
    .prototype =
        "cl_int to_volts(cl_device_id device, const char *source, const cl_short *samples, "
        "float *volts, size_t n, size_t batches)",
    .alterations = {{"in[i] * 0.125f", "in[i] * 0.125f + SECRET"}},
};
