#include "../product.h"

enum { USUAL_TILE = 16 };

/* shape.local is TILE. */
static void make_case(Case *test)
{
    const size_t tile = test->shape.local;
    g_autofree char *more = g_strdup_printf(" and TILE = %zu", tile);
    multiply_matrices(test, more);
    if (tile != USUAL_TILE)
        case_options(test, "-DTILE=%zu", tile);
    if (test->shape.variant)
        test->advice = "The same sizes passed with TILE = 16. Does a number stand where TILE "
                       "should, or does the file define TILE itself?";
    case_launch(test, "matmul_tiled", MATMUL_ARGUMENTS,
                (Launch){{test->shape.y, test->shape.x}, {tile, tile}, false});
}

/* Untiled, each result costs 2k reads and a store; with one matrix tiled, just over half of that;
 * with both, a sixteenth. Clamped loads, fetching ahead and adding to c for each tile come to less
 * than a fifth. */
enum { M = 16, N = 16, K = 65, UNTILED_BYTES = M * N * (2 * K + 1) * sizeof(float) };

const ExerciseSuite suite = {
    .make_case = make_case,
    .kernel_options = "-DTILE=16",
    /* Small tiles are much quicker to simulate, so they take most of the awkward sizes. */
    .small = SHAPES({1, 1, 1, 16}, {3, 5, 35, 16}, {17, 2, 3, 16}, {2, 17, 3, 16},
                    {3, 5, 35, 8, .variant = 1}, {8, 8, 8, 8}, {8, 16, 24, 8}, {9, 7, 33, 8},
                    {2, 3, DEPTH_WITH_INFINITY, 8}, {19, 21, 10, 8}),
    .large = SHAPES({16, 16, 16, 16}, {64, 48, 32, 16}, {1, 67, 33, 16}, {67, 1, 47, 16},
                    {WIDE_PRODUCT, 16}, {DEEP_PRODUCT, 16}),
    .extra = {MARK("shares tiles, and so reads little from global memory", 6,
                   .shape = {M, N, K, 16}, .metric = METRIC_GLOBAL_BYTES,
                   .full = 0.3 * UNTILED_BYTES, .none = 0.45 * UNTILED_BYTES,
                   .advice = "For each pair of tiles, a work-item should fetch one float of a and "
                             "one of b into local memory. The loop that multiplies then reads "
                             "only the two tiles, and adds to a private sum.")},
    .speed = MULTIPLY_SPEED(16),
};
