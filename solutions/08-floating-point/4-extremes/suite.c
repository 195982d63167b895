#include "../portable.h"

#include <float.h>

typedef enum { ORDINARY, LARGE, BRINK, SMALL, UNEQUAL, SPECIAL, DENORMAL, ANY } Values;

enum { ALLOWED_ULPS = 16 };

/* The exponents of each kind of value. Only DENORMAL has any below FLT_MIN's. */
static const struct {
    int least, most;
    const char *label, *advice;
} kinds[] = {
    [ORDINARY] = {-3, 6, "ordinary values", NULL},
    [LARGE] = {65, 126, "huge values",
               "The square of anything above 1.8e19 overflows, though the length may fit."},
    [BRINK] = {63, 63, "values just below 1.8e19",
               "Each square fits in a float, but their sum may not."},
    [SMALL] = {-126, -76, "tiny values",
               "The square of anything below 1.1e-19 underflows, and loses some digits or all."},
    [UNEQUAL] = {-126, 126, "values of very different sizes",
                 "Scale by the one whose absolute value is larger."},
    [SPECIAL] = {0, 0, "zeros, infinities and NaNs",
                 "0 / 0, inf / inf and 0 * inf are NaNs. And fmax, fmin and comparisons all let a "
                 "NaN slip by unnoticed. A length is never negative."},
    [DENORMAL] = {-149, -127, "denormal values",
                  "A denormal is not zero, and its reciprocal may be too large for a float."},
    [ANY] = {-126, 126, "values of all sizes", NULL},
};

static double any_value(Case *test, int exponent)
{
    const double size = ldexp(g_rand_double_range(test->random, 1, 1.99), exponent);
    return g_rand_boolean(test->random) ? size : -size;
}

static void choose(Case *test, size_t i, Array *x, Array *y)
{
    static const double specials[] = {0, 3, INFINITY, NAN, -INFINITY, -0.0, -3e38};
    const size_t count = G_N_ELEMENTS(specials);
    const Values kind = test->shape.variant;
    const int least = kinds[kind].least, most = kinds[kind].most;
    const int first = i == 0   ? most
                      : i == 1 ? least
                               : g_rand_int_range(test->random, least, most + 1);
    /* The smaller value matters until it is about 2^-10 of the larger. */
    const int gap = kind == ANY ? (int)(i % 25) - 12 : (int)(i % 5) - 2;
    const int second = kind == UNEQUAL ? -first : CLAMP(first + gap, least, most);
    array_set(x, i, kind == SPECIAL ? specials[i % count] : any_value(test, first));
    array_set(y, i, kind == SPECIAL ? specials[i / count % count] : any_value(test, second));
}

static void expect_length(Array *lengths, size_t i, double x, double y)
{
    const double exact = sqrt(x * x + y * y);
    if (isnan(exact) && (isinf(x) || isinf(y)))
        array_expect(lengths, i, 0, INFINITY);
    else if (!(exact <= FLT_MAX))
        array_expect(lengths, i, isnan(exact) ? NAN : INFINITY, 0);
    else
        array_expect(lengths, i, exact,
                     exact == 0 ? 0
                                : ldexp(ALLOWED_ULPS * FLT_EPSILON, ilogb(fmax(exact, FLT_MIN))));
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x;
    case_label(test, "%s", kinds[test->shape.variant].label);
    test->advice = kinds[test->shape.variant].advice;
    test->needs_denormals = test->shape.variant == DENORMAL;
    Array *x = case_input(test, "x", FLOAT, LIST(n), 0, 0);
    Array *y = case_input(test, "y", FLOAT, LIST(n), 0, 0);
    Array *lengths = case_output(test, "lengths", FLOAT, LIST(n));
    for (size_t i = 0; i < n; i++) {
        choose(test, i, x, y);
        expect_length(lengths, i, array_get(x, i), array_get(y, i));
    }
    case_scalar(test, "n", UINT, (double)n);
    case_launch(test, "vector_lengths", "x y lengths n", (Launch){{n}, {64}, .any_local = true});
}

static const Wording wordings[] = {
    {"\\b(native_\\w+|fast_(length|distance|normalize)|half_(r?sqrt|recip|divide|powr|exp\\d*|"
     "log\\d*))\\s*\\(",
     false, "this function promises too little accuracy",
     "It is exact in the simulator, but a device may be far more than 16 ULPs out, above all at "
     "the ends of the range. Use plain / and sqrt."},
    {"\\b(hypot|length|distance|normalize)\\s*\\(", false,
     "this built-in function does the exercise for you",
     "In your own programs, do call hypot. Here, write it from / and sqrt."},
    NO_DOUBLE,
    {0},
};

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({7, .variant = ORDINARY}, {7, .variant = LARGE}, {31, .variant = BRINK},
                    {67, .variant = SMALL}, {67, .variant = UNEQUAL}, {98, .variant = SPECIAL},
                    {67, .variant = DENORMAL}, {1021, .variant = ANY}),
    .large = SHAPES({1048583, .variant = ANY}),
    /* Otherwise 1.0 * x would be a way to double. */
    .kernel_options = "-cl-single-precision-constant",
    .extra = {PORTABLE("uses only what the contract allows", 4, wordings)},
};
