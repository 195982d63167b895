/* Random inputs, and a check of the whole result that costs far less than the multiply. */
#include "bench/matmul.h"

#include <float.h>
#include <math.h>

static double dot(const float *row, const double *vector, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += row[i] * vector[i];
    return sum;
}

static double norm(const float *row, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += (double)row[i] * row[i];
    return sqrt(sum);
}

/* Each addition is off by up to 2^-24 of the sum so far, in a random direction. This is about ten
 * times what k of them come to along a row of sums with the given norm. */
static double addition_tolerance(size_t k, double sums_norm)
{
    return 4 * (FLT_EPSILON / 2) * sqrt(k) * sums_norm;
}

/* Allows for rounding each product, and for sums that grow large and then cancel. */
static void prepare_tolerance(Problem *problem)
{
    const MatmulShape shape = problem->shape;
    g_autofree double *b_norms = g_new(double, shape.k);
    for (size_t i = 0; i < shape.k; i++)
        b_norms[i] = norm(problem->b + i * shape.n, shape.n);
    problem->tolerance = g_new(double, shape.m);
    for (size_t row = 0; row < shape.m; row++) {
        double sum = 0, squares = 0;
        for (size_t i = 0; i < shape.k; i++) {
            const double products = fabsf(problem->a[row * shape.k + i]) * b_norms[i];
            sum += products;
            squares += products * products;
        }
        const double underflow = (double)shape.k * shape.n * 0x1p-150;
        problem->tolerance[row] =
            12 * (FLT_EPSILON / 2) * sum + addition_tolerance(shape.k, sqrt(squares)) + underflow;
    }
}

/* Freivalds' check: if c is a * b, then c * weights is a * (b * weights). */
static void prepare_check(Problem *problem, GRand *random)
{
    const MatmulShape shape = problem->shape;
    problem->weights = g_new(double, shape.n);
    for (size_t i = 0; i < shape.n; i++)
        problem->weights[i] =
            g_rand_double_range(random, 0.5, 1) * (g_rand_boolean(random) ? 1 : -1);

    g_autofree double *weighted_b = g_new(double, shape.k);
    for (size_t i = 0; i < shape.k; i++)
        weighted_b[i] = dot(problem->b + i * shape.n, problem->weights, shape.n);
    problem->expected = g_new(double, shape.m);
    for (size_t i = 0; i < shape.m; i++)
        problem->expected[i] = dot(problem->a + i * shape.k, weighted_b, shape.k);
}

bool problem_init(Problem *problem, const RtDevice *device, MatmulShape shape, const DataKind *data,
                  RtError *error)
{
    *problem = (Problem){.device = device, .shape = shape};
    if (!matmul_fits(device, shape, error))
        return false;

    g_autoptr(GRand) random = g_rand_new();
    const size_t floats[] = {shape.m * shape.k, shape.k * shape.n, shape.m * shape.n};
    problem->a = g_try_new(float, floats[0]);
    problem->b = g_try_new(float, floats[1]);
    problem->c = g_try_new(float, floats[2]);
    if (!problem->a || !problem->b || !problem->c)
        return rt_fail(error, "the host has too little memory for the matrices");
    data_fill(data, shape, random, problem->a, problem->b);
    prepare_check(problem, random);
    prepare_tolerance(problem);

    const float *contents[] = {problem->a, problem->b, NULL};
    cl_mem *buffers[] = {&problem->device_a, &problem->device_b, &problem->device_c};
    for (int i = 0; i < 3; i++) {
        *buffers[i] = rt_buffer(device, floats[i] * sizeof(float), contents[i], error);
        if (!*buffers[i])
            return false;
    }
    return true;
}

void problem_clear(Problem *problem)
{
    g_clear_pointer(&problem->device_a, clReleaseMemObject);
    g_clear_pointer(&problem->device_b, clReleaseMemObject);
    g_clear_pointer(&problem->device_c, clReleaseMemObject);
    g_free(problem->a);
    g_free(problem->b);
    g_free(problem->c);
    g_free(problem->weights);
    g_free(problem->expected);
    g_free(problem->tolerance);
}

static size_t result_bytes(const Problem *problem)
{
    return problem->shape.m * problem->shape.n * sizeof(float);
}

bool problem_poison(Problem *problem, RtError *error)
{
    /* Not clEnqueueFillBuffer, which in NVIDIA's driver faults on the largest buffers. */
    memset(problem->c, 0xff, result_bytes(problem));
    return rt_check(clEnqueueWriteBuffer(problem->device->queue, problem->device_c, CL_TRUE, 0,
                                         result_bytes(problem), problem->c, 0, NULL, NULL),
                    "filling c", error);
}

bool problem_fetch(Problem *problem, RtError *error)
{
    return rt_check(clEnqueueReadBuffer(problem->device->queue, problem->device_c, CL_TRUE, 0,
                                        result_bytes(problem), problem->c, 0, NULL, NULL),
                    "reading c", error);
}

bool problem_check(const Problem *problem, RtError *error)
{
    const MatmulShape shape = problem->shape;
    for (size_t row = 0; row < shape.m; row++) {
        const float *results = problem->c + row * shape.n;
        const double sum = dot(results, problem->weights, shape.n);
        const double tolerance =
            problem->tolerance[row] + addition_tolerance(shape.k, norm(results, shape.n));
        if (!isfinite(sum) || fabs(sum - problem->expected[row]) > tolerance)
            return rt_fail(error, "wrong answer: row %zu has the weighted sum %.9g, not %.9g", row,
                           sum, problem->expected[row]);
    }
    return true;
}

bool contender_wait(const Problem *problem, RtError *error)
{
    return rt_check(clFinish(problem->device->queue), "waiting for the device", error);
}

bool contender_fetch(Problem *problem, void *state G_GNUC_UNUSED, RtError *error)
{
    return problem_fetch(problem, error);
}
