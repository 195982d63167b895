#include "../portable.h"

#include <float.h>

#define TABLE(width, height, ...) SHAPE(width, height, __VA_ARGS__)

typedef enum { SMALL_TERMS, CANCELLING, NOT_FINITE, RANDOM, IN_DOUBLE = 8 } Columns;

/* One large value, then terms that are each less than half of its ULP. */
static void fill_small_terms(Case *test, double *column, size_t height, double epsilon)
{
    const double large =
        ldexp(g_rand_double_range(test->random, 1, 2), g_rand_int_range(test->random, 20, 24));
    column[0] = large;
    for (size_t y = 1; y < height; y++)
        column[y] = large * epsilon * g_rand_double_range(test->random, 0.2, 0.24);
}

/* Small values, and among them large ones that are taken away again two rows on. */
static void fill_cancelling(Case *test, double *column, size_t height, double epsilon)
{
    for (size_t y = 0; y < height; y++)
        column[y] = g_rand_double_range(test->random, 1, 2);
    for (size_t y = 1; y + 2 < height; y += 16) {
        column[y] = g_rand_double_range(test->random, 1, 2) / epsilon /
                    (g_rand_boolean(test->random) ? 16 : -16);
        column[y + 2] = -column[y];
    }
}

static void fill_column(Case *test, double *column, size_t x, double epsilon)
{
    static const double specials[][2] = {
        {INFINITY, 1}, {1, -INFINITY}, {NAN, 1}, {INFINITY, -INFINITY}, {1, 2}};
    const size_t height = test->shape.y;
    const Columns kind = test->shape.variant % IN_DOUBLE;
    for (size_t y = 0; y < height; y++)
        column[y] = g_rand_double_range(test->random, -100, 100);
    if (kind == SMALL_TERMS)
        fill_small_terms(test, column, height, epsilon);
    if (kind == CANCELLING)
        fill_cancelling(test, column, height, epsilon);
    if (kind == NOT_FINITE)
        memcpy(column + 1, specials[x % G_N_ELEMENTS(specials)], sizeof *specials);
}

/* The reference is a pair of doubles, whose own error is far below a double's rounding. */
static void expect_total(const Array *values, Array *totals, size_t x, double epsilon)
{
    const Layout layout = values->layout;
    double sum = 0, rest = 0, magnitude = 0;
    for (size_t y = 0; y < layout.height; y++) {
        const double value = array_get(values, y * layout.width + x);
        const double next = sum + value, kept = next - sum;
        rest += (sum - (next - kept)) + (value - kept);
        magnitude += fabs(value);
        sum = next;
    }
    const double total = isfinite(sum) ? sum + rest : sum;
    const double bound =
        (epsilon + DBL_EPSILON) * fabs(total) + pow((double)layout.height * epsilon, 2) * magnitude;
    array_expect(totals, x, total, isfinite(sum) ? bound : 0);
}

static void make_case(Case *test)
{
    static const struct {
        const char *label, *advice;
    } kinds[] = {
        [SMALL_TERMS] =
            {"small terms",
             "Each column is one large value and then many that are too small to move it."},
        [CANCELLING] = {"cancelling terms",
                        "Here a term can be far larger than the sum so far. It is then the sum's "
                        "low digits that are lost, and they must outlast the large term."},
        [NOT_FINITE] =
            {"infinities and NaNs",
             "Once the sum is infinite, what was lost works out as inf - inf, which is a NaN. And "
             "the sum must go on: a later NaN or opposite infinity changes it."},
        [RANDOM] = {"random terms", NULL},
    };
    const size_t width = test->shape.x, height = test->shape.y;
    const Columns kind = test->shape.variant % IN_DOUBLE;
    test->needs_double = test->shape.variant >= IN_DOUBLE;
    const ElementType type = test->needs_double ? DOUBLE : FLOAT;
    const double epsilon = test->needs_double ? DBL_EPSILON : FLT_EPSILON;
    case_label(test, "%zu rows of %s in %s", height, kinds[kind].label, type_name(type));
    test->advice = kinds[kind].advice;
    if (test->needs_double) {
        case_options(test, "-Dreal=double");
        test->advice = "The same kernel is right for floats. Is every variable a `real`?";
    }
    Array *values = case_input(test, "values", type, GRID(width, height), 0, 0);
    Array *totals = case_output(test, "totals", type, LIST(width));
    Array *inexact =
        case_mistake(test, totals, "The totals are close, but rounding errors remain.");
    g_autofree double *column = g_new(double, height);
    for (size_t x = 0; x < width; x++) {
        fill_column(test, column, x, epsilon);
        for (size_t y = 0; y < height; y++)
            array_set(values, y * width + x, column[y]);
        expect_total(values, totals, x, epsilon);
        array_expect(inexact, x, totals->expected[x], 1 + 1e-5 * fabs(totals->expected[x]));
    }
    case_scalar(test, "width", UINT, (double)width);
    case_scalar(test, "height", UINT, (double)height);
    case_launch(test, "sum_columns", "values totals width height",
                (Launch){{width}, {test->shape.local}, .any_local = true});
}

static const Wording wordings[] = {NO_DOUBLE, {0}};

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(TABLE(1, 1, .local = 4, .variant = RANDOM),
                    TABLE(3, 40, .local = 4, .variant = SMALL_TERMS),
                    TABLE(7, 5, .local = 4, .variant = CANCELLING),
                    TABLE(5, 4, .local = 4, .variant = NOT_FINITE),
                    TABLE(5, 301, .local = 4, .variant = SMALL_TERMS),
                    TABLE(3, 40, .local = 4, .variant = SMALL_TERMS + IN_DOUBLE),
                    TABLE(7, 21, .local = 4, .variant = CANCELLING + IN_DOUBLE),
                    TABLE(33, 37, .local = 32, .variant = RANDOM)),
    .large = SHAPES(TABLE(67, 101, .local = 64, .variant = CANCELLING + IN_DOUBLE),
                    TABLE(1031, 1021, .local = 64, .variant = RANDOM)),
    .wide = TABLE(1024, 8, .local = 64, .variant = RANDOM),
    .kernel_options = "-Dreal=float",
    .extra = {PORTABLE("needs no double for a sum of floats", 1, wordings)},
};
