#include "tests/matmul/trial.h"
#include "kernels/matmul/internal.h"

#include <check.h>
#include <glib.h>
#include <math.h>

enum { GUARD_FLOATS = 512 };
static const float POISON = -1.25e33f;

/* In any order, a float sum of this many products is within this share of the sum of their
 * magnitudes. */
static double loop_bound(size_t products)
{
    return products * 0x1p-24 / (1 - products * 0x1p-24);
}

static void check_element(MatmulShape shape, const float *a, const float *b, size_t row, size_t col,
                          float got, const DataKind *data)
{
    double sum = 0, magnitudes = 0;
    size_t nonzero = 0;
    for (size_t i = 0; i < shape.k; i++) {
        const double product = (double)a[row * shape.k + i] * b[i * shape.n + col];
        sum += product;
        magnitudes += fabs(product);
        nonzero += product != 0;
    }
    const double share = fmin(loop_bound(nonzero) + 24 * 0x1p-24, loop_bound(shape.k));
    /* Each product that underflows adds up to 2^-150. */
    const bool right = isnan(sum)   ? isnan(got)
                       : isinf(sum) ? got == sum
                                    : fabs(got - sum) <= share * magnitudes + nonzero * 0x1p-150;
    if (!right)
        ck_abort_msg("%zux%zux%zu, %s: c[%zu][%zu] is %.9g, not %.9g", shape.m, shape.n, shape.k,
                     data->name, row, col, got, sum);
}

static void run(Matmul *matmul, const MatmulPlan *plan, MatmulShape shape, const float *a,
                const float *b, float *c)
{
    RtError error;
    const RtDevice *device = matmul->device;
    const size_t c_bytes = (shape.m * shape.n + GUARD_FLOATS) * sizeof(float);
    cl_mem on[] = {rt_buffer(device, shape.m * shape.k * sizeof(float), a, &error),
                   rt_buffer(device, shape.k * shape.n * sizeof(float), b, &error),
                   rt_buffer(device, c_bytes, c, &error)};
    const bool ok = plan ? matmul_enqueue_plan(matmul, plan, shape, on[0], on[1], on[2], &error)
                         : matmul_enqueue(matmul, shape, on[0], on[1], on[2], &error);
    ck_assert_msg(ok, "%s", error.text);
    ck_assert_int_eq(
        clEnqueueReadBuffer(device->queue, on[2], CL_TRUE, 0, c_bytes, c, 0, NULL, NULL), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(on); i++)
        clReleaseMemObject(on[i]);
}

void trial(Matmul *matmul, const MatmulPlan *plan, MatmulShape shape, const DataKind *data)
{
    g_autoptr(GRand) random =
        g_rand_new_with_seed(shape.m + 31 * shape.n + 961 * shape.k + g_str_hash(data->name));
    const size_t results = shape.m * shape.n;
    g_autofree float *a = g_new(float, shape.m *shape.k);
    g_autofree float *b = g_new(float, shape.k *shape.n);
    g_autofree float *c = g_new(float, results + GUARD_FLOATS);
    data_fill(data, shape, random, a, b);
    for (size_t i = 0; i < results + GUARD_FLOATS; i++)
        c[i] = POISON;

    run(matmul, plan, shape, a, b, c);
    for (size_t i = 0; i < results; i++)
        check_element(shape, a, b, i / shape.n, i % shape.n, c[i], data);
    for (size_t i = results; i < results + GUARD_FLOATS; i++)
        if (c[i] != POISON)
            ck_abort_msg("%zux%zux%zu wrote past the end of c", shape.m, shape.n, shape.k);
}
