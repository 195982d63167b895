#include "tests/matmul/awkward.h"

#include <check.h>
#include <float.h>
#include <math.h>

/* Every product has the same error, and that of the halves is as large as can be. */
static float constant(GRand *random G_GNUC_UNUSED, Place place G_GNUC_UNUSED)
{
    return 1.0f + 0x1p-11f - 0x1p-23f;
}

static float scaled_lines(GRand *random, Place place)
{
    return ldexpf(data_uniform(random, place), (int)(place.line * 37 % 121) - 60);
}

static float denormal_or_huge(GRand *random, Place place)
{
    return ldexpf(data_uniform(random, place), place.is_a ? -130 : 127);
}

/* The results are denormal. */
static float tiny(GRand *random, Place place)
{
    return ldexpf(data_uniform(random, place), -68);
}

static float very_wide(GRand *random, Place place)
{
    const int exponent = g_rand_int_range(random, -40, 41);
    return ldexpf(data_uniform(random, place), exponent);
}

/* The ones in each matrix set its scale, but meet only zeros in the other. */
static float beside_ones(GRand *random, Place place, int exponent)
{
    if (place.step % 16 < 2)
        return place.step % 16 == place.is_a ? 1.0f : 0.0f;
    return ldexpf(1.5f + data_uniform(random, place) / 2, exponent);
}

static float almost_faint(GRand *random, Place place)
{
    return beside_ones(random, place, -27);
}

static float faint(GRand *random, Place place)
{
    return beside_ones(random, place, -43);
}

/* One line in five has one value that is 2^16 to 2^42 times too small for its neighbours. */
static float few_faint(GRand *random, Place place)
{
    const bool small = place.line % 5 == 0 && place.step == place.line % 3;
    const float value = 1.5f + data_uniform(random, place) / 2;
    return small ? ldexpf(value, -42 + (int)(place.line / 5 * 11 % 27)) : value;
}

/* One value in each line is 2^20 times smaller: enough for an unscaled low half to lose bits. */
static float one_small(GRand *random, Place place)
{
    return ldexpf(1.5f + data_uniform(random, place) / 2, place.step == place.line % 3 ? -20 : 0);
}

/* Two diagonals, whose products are just under the largest float. */
static float almost_overflowing(GRand *random, Place place)
{
    const float factor = 1.5f + sinf(place.step) / 3;
    return data_identity(random, place) * (place.is_a ? factor : nextafterf(FLT_MAX / factor, 0));
}

static float special(GRand *random, Place place)
{
    const float specials[] = {INFINITY, -INFINITY, NAN, 0.0f, 0.0f, INFINITY};
    return place.line % 7 == 3 && place.step % 61 == place.line % 3
               ? specials[g_rand_int(random) % 6]
               : data_uniform(random, place);
}

/* Leaving out the zeros at the end of k would lose the NaN that they make of this. */
static float late_infinity(GRand *random, Place place)
{
    return place.line == 2 && place.step == place.k - 1 ? INFINITY : data_uniform(random, place);
}

static float half_empty(GRand *random, Place place)
{
    return place.step % 2 ? data_uniform(random, place) : 0;
}

static const DataKind awkward_kinds[] = {
    {"constant", .a = constant, .b = constant},
    {"scaled-lines", .a = scaled_lines, .b = scaled_lines},
    {"denormal", .a = denormal_or_huge, .b = denormal_or_huge},
    {"underflow", .a = tiny, .b = tiny},
    {"very-wide", .a = very_wide, .b = very_wide},
    {"very-wide-identity", .a = very_wide, .b = data_identity},
    {"one-small-identity", .a = one_small, .b = data_identity},
    {"almost-faint", .a = almost_faint, .b = almost_faint},
    {"faint", .a = faint, .b = faint},
    {"few-faint-in-a", .a = few_faint, .b = data_identity},
    {"few-faint-in-b", .a = data_identity, .b = few_faint},
    {"almost-overflowing", .a = almost_overflowing, .b = almost_overflowing},
    {"half-empty", .a = half_empty, .b = half_empty},
    {"special", .a = special, .b = special},
    {"infinity-identity", .a = late_infinity, .b = data_identity},
};

size_t count_kinds(void)
{
    size_t ordinary = 0;
    while (data_kinds[ordinary].name)
        ordinary++;
    return G_N_ELEMENTS(awkward_kinds) + ordinary;
}

const DataKind *nth_kind(size_t index)
{
    const size_t awkward = G_N_ELEMENTS(awkward_kinds);
    return index < awkward ? &awkward_kinds[index] : &data_kinds[index - awkward];
}

const DataKind *kind_named(const char *name)
{
    for (size_t i = 0; i < count_kinds(); i++)
        if (g_str_equal(nth_kind(i)->name, name))
            return nth_kind(i);
    ck_abort_msg("no data is called %s", name);
    return NULL;
}
