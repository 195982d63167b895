#include "bench/matmul_data.h"

#include <math.h>

float data_uniform(GRand *random, Place place G_GNUC_UNUSED)
{
    return (gint32)g_rand_int(random) * 0x1p-31f;
}

static float positive(GRand *random, Place place)
{
    return fabsf(data_uniform(random, place));
}

/* The Box-Muller transform. */
static float normal(GRand *random, Place place)
{
    const float radius = sqrtf(-2 * logf((g_rand_int(random) + 1.0f) * 0x1p-32f));
    return radius * sinf((float)G_PI * data_uniform(random, place));
}

float data_identity(GRand *random G_GNUC_UNUSED, Place place)
{
    return place.line == place.step;
}

/* The factor is a prime above any k, so k lines in a row all get different steps. */
static float permutation(GRand *random G_GNUC_UNUSED, Place place)
{
    return (place.line + 1) * 2654435761u % place.k == place.step;
}

static float sparse(GRand *random, Place place)
{
    return g_rand_int_range(random, 0, 100) == 0 ? normal(random, place) : 0;
}

static float gaussian_band(GRand *random G_GNUC_UNUSED, Place place)
{
    const float distance = ((float)place.line - (float)place.step) / 60;
    return expf(-distance * distance / 2);
}

static float lower_triangle(GRand *random, Place place)
{
    const bool inside = place.is_a ? place.step <= place.line : place.line <= place.step;
    return inside ? normal(random, place) : 0;
}

static float wide(GRand *random, Place place)
{
    const float magnitude = expf(3 * normal(random, place));
    return g_rand_boolean(random) ? magnitude : -magnitude;
}

static float diagonal(GRand *random, Place place)
{
    return place.line == place.step ? wide(random, place) : 0;
}

static float exponentiated_score(GRand *random, Place place)
{
    return expf(6 * normal(random, place));
}

static float rectified(GRand *random, Place place)
{
    return fmaxf(normal(random, place), 0);
}

/* As in the activations of a language model, a few columns dwarf the rest. */
static float outliers(GRand *random, Place place)
{
    return normal(random, place) * (place.step % 512 == 7 ? 1000.0f : 1.0f);
}

static float integer(GRand *random, Place place G_GNUC_UNUSED)
{
    return g_rand_int_range(random, -128, 128);
}

/* Along k, a falls through 60 powers of two and b rises, so that all products are alike. */
static float graded(GRand *random, Place place)
{
    const int exponent = (int)(60 * place.step / place.k);
    return ldexpf(normal(random, place), place.is_a ? -exponent : exponent);
}

const DataKind data_kinds[] = {
    {"uniform", .a = data_uniform, .b = data_uniform},
    {"normal", .a = normal, .b = normal},
    {"positive", .a = positive, .b = positive},
    {"identity", .a = normal, .b = data_identity},
    {"sparse", .a = sparse, .b = sparse},
    {"band", .a = gaussian_band, .b = normal},
    {"triangular", .a = lower_triangle, .b = lower_triangle},
    {"wide", .a = wide, .b = normal},
    {"softmax", .a = exponentiated_score, .b = normal, .normalize_a = true},
    {"permutation", .a = permutation, .b = normal},
    {"diagonal", .a = diagonal, .b = wide},
    {"relu", .a = rectified, .b = normal},
    {"outliers", .a = outliers, .b = normal},
    {"integers", .a = integer, .b = integer},
    {"wide-wide", .a = wide, .b = wide},
    {"band-band", .a = gaussian_band, .b = gaussian_band},
    {"softmax-sparse", .a = exponentiated_score, .b = sparse, .normalize_a = true},
    {"graded", .a = graded, .b = graded},
    {0},
};

static void normalize(float *row, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += row[i];
    for (size_t i = 0; i < length; i++)
        row[i] /= sum;
}

void data_fill(const DataKind *kind, MatmulShape shape, GRand *random, float *a, float *b)
{
    for (size_t row = 0; row < shape.m; row++) {
        for (size_t step = 0; step < shape.k; step++)
            a[row * shape.k + step] = kind->a(random, (Place){true, row, step, shape.k});
        if (kind->normalize_a && shape.k)
            normalize(a + row * shape.k, shape.k);
    }
    for (size_t step = 0; step < shape.k; step++)
        for (size_t col = 0; col < shape.n; col++)
            b[step * shape.n + col] = kind->b(random, (Place){false, col, step, shape.k});
}
