#include "../footage.h"

/* No value is left this near the limit, where rounding would decide. */
static const double doubt = 0.25;

enum { WITH_WIDE_KAPPA = 302 }; /* a number of frames */

static double kappa_of(const Case *test)
{
    return test->shape.z == WITH_WIDE_KAPPA ? 3.5 : 1.5 + 0.25 * (double)(test->shape.z % 5);
}

static double sigma_of(const uint8_t *values, size_t count, double mean)
{
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return sqrt(squares / count);
}

typedef struct {
    double below, above; /* how far from the mean a value may be */
    bool divides_by_all;
} Clipping;

static double clip(uint8_t *values, size_t count, Clipping clipping)
{
    const double mean = combine_mean(values, count, NULL);
    double sum = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        const bool keeps = mean - values[i] <= clipping.below && values[i] - mean <= clipping.above;
        sum += keeps * values[i];
        kept += keeps;
    }
    return sum / (clipping.divides_by_all ? count : kept);
}

static double limit_of(uint8_t *values, size_t count, const Case *test)
{
    return kappa_of(test) * sigma_of(values, count, combine_mean(values, count, test));
}

static double clipped_mean(uint8_t *values, size_t count, const Case *test)
{
    const double limit = limit_of(values, count, test);
    return clip(values, count, (Clipping){limit, limit});
}

static double divided_by_all(uint8_t *values, size_t count, const Case *test)
{
    const double limit = limit_of(values, count, test);
    return clip(values, count, (Clipping){limit, limit, .divides_by_all = true});
}

static double only_from_above(uint8_t *values, size_t count, const Case *test)
{
    return clip(values, count, (Clipping){INFINITY, limit_of(values, count, test)});
}

static double with_sample_sigma(uint8_t *values, size_t count, const Case *test)
{
    const double limit = limit_of(values, count, test) * sqrt((double)count / MAX(count - 1, 1));
    return clip(values, count, (Clipping){limit, limit});
}

static double without_root(uint8_t *values, size_t count, const Case *test)
{
    const double limit = pow(limit_of(values, count, test), 2) / kappa_of(test);
    return clip(values, count, (Clipping){limit, limit});
}

static double with_whole_variance(uint8_t *values, size_t count, const Case *test)
{
    const double sigma = sigma_of(values, count, combine_mean(values, count, test));
    const double limit = kappa_of(test) * sqrt(floor(sigma * sigma));
    return clip(values, count, (Clipping){limit, limit});
}

static bool is_clear_cut(uint8_t *values, size_t count, const Case *test)
{
    const double mean = combine_mean(values, count, test), limit = limit_of(values, count, test);
    for (size_t i = 0; i < count; i++)
        if (fabs(fabs(values[i] - mean) - limit) < doubt)
            return false;
    return true;
}

/* A few pixels hardly vary, so that the variance is under 1. Only in short stacks, where even a sum
 * of plain squares is exact. */
static bool is_calm(size_t pixel, size_t count)
{
    return pixel % 8 == 3 && pixel < 100 && count <= 16;
}

/* Most values lie near a level. One in six is anything at all, bright or dark; and in every eighth
 * pixel all are, so that the variance is large. */
static void draw_pixel(Case *test, Array *frames, size_t pixel)
{
    const size_t count = test->shape.z;
    g_autofree uint8_t *values = g_malloc(count);
    do {
        const int level = g_rand_int_range(test->random, 20, 236);
        const int spread = is_calm(pixel, count) ? 1 : 20;
        for (size_t i = 0; i < count; i++)
            values[i] = spread == 1 || (pixel % 8 != 7 && g_rand_int_range(test->random, 0, 6))
                            ? level + g_rand_int_range(test->random, -spread, spread + 1)
                            : g_rand_int_range(test->random, 0, 256);
    } while (!is_clear_cut(values, count, test));
    for (size_t i = 0; i < count; i++)
        array_set(frames, i * frames->layout.width + pixel, values[i]);
}

static void describe_mistakes(Case *test, const Array *clipped)
{
    mistake_combined(test, clipped, combine_mean,
                     "This is the plain mean: nothing is clipped. Is the limit kappa times the "
                     "standard deviation, which is the square root of the variance?");
    mistake_combined(test, clipped, without_root,
                     "The limit is kappa times the variance, so in most pixels nothing is clipped. "
                     "The standard deviation is the square root of the variance.");
    mistake_combined(test, clipped, divided_by_all,
                     "The right values are left out of the sum, but it is still divided by count. "
                     "Count the values that you keep.");
    mistake_combined(test, clipped, only_from_above,
                     "Only values above the mean are clipped. A dark one can be as far away: use "
                     "fabs.");
    mistake_combined(
        test, clipped, with_sample_sigma,
        "The limit is a little too wide, as if the squares were divided by count - 1.");
    mistake_combined(test, clipped, with_whole_variance,
                     "The variance has lost its fraction, as in a division of integers. Where it "
                     "is under 1, no value is then kept, and 0 / 0 is NaN.");
}

static void make_case(Case *test)
{
    Array *frames = case_frames(test);
    const size_t pixels = frames->layout.width;
    for (size_t i = 0; test->shape.variant == RANDOM && i < pixels; i++)
        draw_pixel(test, frames, i);
    g_autofree char *label = g_strdup(test->label);
    case_label(test, "%s and kappa = %g", label, kappa_of(test));
    case_scalar(test, "kappa", FLOAT, kappa_of(test));
    Array *clipped = case_output(test, "clipped", FLOAT, LIST(pixels));
    expect_combined(test, clipped, clipped_mean, mean_tolerance(test));
    describe_mistakes(test, clipped);
    if (test->shape.variant == STEADY)
        test->advice = "Where a pixel never changes, its standard deviation is 0 and every value "
                       "must be kept. A test with <, or a variance that rounding makes negative, "
                       "keeps none, and 0 / 0 is NaN. So does an exact variance beside a mean "
                       "that a GPU's division leaves slightly off.";
    else if (test->shape.z > 1000)
        test->advice = "Shorter stacks came out right. Is an array or a counter too small for this "
                       "many frames? The square of a sum no longer fits in 32 bits.";
    case_launch(test, "stack_clipped", "frames pixels count kappa clipped",
                (Launch){{pixels}, {test->shape.local}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(FRAMES(37, 1, 10, .local = 32), FRAMES(7, 1, 7, .local = 4),
                    FRAMES(1, 1, 1, .local = 4, .variant = STEADY), FRAMES(97, 1, 6, .local = 32),
                    FRAMES(5, 1, WITH_WIDE_KAPPA, .local = 4), TALLEST_STACK(RANDOM),
                    FRAMES(5, 1, 401, .local = 4, .variant = STEADY)),
    .large = SHAPES(FRAMES(33, 1, 1024, .local = 32),
                    FRAMES(65, 1, 1001, .local = 32, .variant = STEADY),
                    FRAMES(401, 251, 11, .local = 64)),
    .wide = FRAMES(1024, 1, 6, .local = 64),
    .demo = {"bmp", SCENE(24, SCENE_WITH_TRAILS), draw_stack},
};
