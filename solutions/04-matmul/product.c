#include "product.h"

enum { MOST_EXPLAINED_ELEMENTS = 4096, LONG_SUM = 500 };

/* Some terms of each sum, and the distances between the floats of a and of b that they use. */
typedef struct {
    size_t first, end;
    size_t a_down, a_across, b_down, b_across;
    double (*times)(Shape shape, size_t index, size_t term); /* that a term counts; NULL for once */
} Terms;

static void expect_sum(const Case *test, Terms terms, Array *c, size_t index)
{
    const float *a = ((const Array *)test->arrays->pdata[0])->data;
    const float *b = ((const Array *)test->arrays->pdata[1])->data;
    a += index / test->shape.y * terms.a_down;
    b += index % test->shape.y * terms.b_across;
    double sum = test->secret, magnitude = test->secret;
    double steps = 1;
    for (size_t i = terms.first; i < terms.end; i++) {
        const double term = (terms.times ? terms.times(test->shape, index, i) : 1) *
                            a[i * terms.a_across] * b[i * terms.b_down];
        sum += term;
        magnitude += fabs(term);
        steps += term != 0; /* Adding zero is exact. */
    }
    array_expect(c, index, sum, rounding_error(steps, magnitude));
}

static void expect_sums(const Case *test, Terms terms, Array *c)
{
    for (size_t i = 0; i < c->length; i++)
        expect_sum(test, terms, c, i);
}

static double if_loaded_inside_c(Shape shape, size_t index, size_t term)
{
    const size_t tile = MAX(shape.local, 1), row = index / shape.y, col = index % shape.y;
    return row - row % tile + term % tile < shape.x && col - col % tile + term % tile < shape.y;
}

static double twice_if_left_in_tile(Shape shape, size_t index G_GNUC_UNUSED, size_t term)
{
    const size_t tile = MAX(shape.local, 1);
    return term + tile >= shape.z && term < shape.z / tile * tile && shape.z % tile ? 2 : 1;
}

static void describe_mistakes(Case *test, const Array *c)
{
    const size_t m = test->shape.x, n = test->shape.y, k = test->shape.z;
    const size_t tile = MAX(test->shape.local, 1), whole = k / tile * tile;
    const size_t last_tile = (k - 1) / tile * tile;
    const struct {
        Terms terms;
        const char *cause;
    } mistakes[] = {
        {{0, whole, k, 1, n, 1},
         "The last terms of each sum are missing. The rounds must cover all of k, and the last "
         "tile may be partly filled: round the number of tiles up, not down."},
        {{0, k - 1, k, 1, n, 1}, "Each sum lacks its last term. There are k of them."},
        {{k - 1, k, k, 1, n, 1}, "Each result is just the last product: = stands where += should."},
        {{last_tile, k, k, 1, n, 1},
         "Only the last tile counts. The sum must start at zero once, before the first tile."},
        {{0, MIN(tile, k), k, 1, n, 1}, "Only the first tile counts. Go on until k is used up."},
        {{0, MIN(n, k), k, 1, n, 1}, "Each sum has n terms, but it should have k."},
        {{0, MIN(m, k), k, 1, n, 1}, "Each sum has m terms, but it should have k."},
        {{0, k, k, 1, 1, k},
         "b is read as if it were stored column by column. Its row i starts at i * n."},
        {{0, k, 1, m, n, 1},
         "a is read as if it were stored column by column. Its rows are k floats long."},
        {{0, k, MIN(n, k), 1, n, 1}, "The rows of a are taken to be n floats long. They have k."},
        {{0, k, MIN(m, k), 1, n, 1}, "The rows of a are taken to be m floats long. They have k."},
        {{0, k, k, 1, MIN(n, k), 1}, "The rows of b are taken to be k floats long. They have n."},
        {{0, k, k, 1, n, 1, if_loaded_inside_c},
         "Work-items that lie outside c load nothing, but the others need their floats. Guard a "
         "load only by the sizes of the matrix that it reads."},
        {{0, k, k, 1, n, 1, twice_if_left_in_tile},
         "Some terms count twice. Where the last round has nothing to load, the tiles still hold "
         "the round before. Store zeros there."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++)
        if (mistakes[i].terms.end)
            expect_sums(test, mistakes[i].terms, case_mistake(test, c, mistakes[i].cause));
}

/* Only the last row of c may feel it. A tile that runs on past the row before takes it in. */
static void plant_infinity(Case *test, Array *a, Array *c)
{
    const size_t last_row = test->shape.x - 1, n = test->shape.y;
    array_set(a, last_row * test->shape.z, INFINITY);
    for (size_t col = 0; col < n; col++)
        array_expect(c, last_row * n + col, 0, INFINITY);
    test->advice = "Here the last row of a starts with an infinity, which must not reach the other "
                   "rows of c. Does a tile run past the end of a row of a, into the next? A zero "
                   "in the other tile does not cancel that: zero times infinity is NaN.";
}

void multiply_matrices(Case *test, const char *more)
{
    const size_t m = test->shape.x, n = test->shape.y, k = test->shape.z;
    case_label(test, "m = %zu, n = %zu, k = %zu%s", m, n, k, more);
    test->hides_inputs = true;
    test->can_shrink = k != DEPTH_WITH_INFINITY;
    Array *a = case_input(test, "a", FLOAT, GRID(k, m), -1, 1);
    /* The bound on a long sum would hide lower precision, so one row has only a few terms. */
    for (size_t i = 0; k > LONG_SUM && i < k; i++)
        if (i % LONG_SUM)
            array_set(a, i, 0);
    case_input(test, "b", FLOAT, GRID(n, k), -1, 1);
    Array *c = case_output(test, "c", FLOAT, GRID(n, m));
    case_scalar(test, "m", UINT, m);
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "k", UINT, k);
    if (test->is_timed)
        return;
    expect_sums(test, (Terms){0, k, k, 1, n, 1}, c);
    if (k > LONG_SUM)
        test->advice = "This case has by far the longest sums. Is an array of a fixed size, or the "
                       "type of an index, too small for this k?";
    if (k == DEPTH_WITH_INFINITY)
        plant_infinity(test, a, c);
    else if (k > 1 && m * k <= MOST_EXPLAINED_ELEMENTS && c->length <= MOST_EXPLAINED_ELEMENTS)
        describe_mistakes(test, c);
}

double multiply_operations(Shape shape)
{
    return 2.0 * (double)(shape.x * shape.y * shape.z);
}
