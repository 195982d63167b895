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
    .small =
        SHAPES(PRODUCT(1, 1, 1, .local = 16), PRODUCT(3, 5, 35, .local = 16),
               PRODUCT(17, 2, 3, .local = 16), PRODUCT(2, 17, 3, .local = 16),
               PRODUCT(3, 5, 35, .local = 8, .variant = 1), PRODUCT(8, 8, 8, .local = 8),
               PRODUCT(8, 16, 24, .local = 8), PRODUCT(9, 7, 33, .local = 8),
               PRODUCT(2, 3, DEPTH_WITH_INFINITY, .local = 8), PRODUCT(19, 21, 10, .local = 8)),
    .large = SHAPES(PRODUCT(16, 16, 16, .local = 16), PRODUCT(64, 48, 32, .local = 16),
                    PRODUCT(1, 67, 33, .local = 16), PRODUCT(67, 1, 47, .local = 16),
                    WIDE_PRODUCT(.local = 16), DEEP_PRODUCT(.local = 16)),
    .extra = {MARK("shares tiles, and so reads little from global memory", 6,
                   .shape = PRODUCT(M, N, K, .local = 16), .metric = METRIC_GLOBAL_BYTES,
                   .full = 0.3 * UNTILED_BYTES, .none = 0.45 * UNTILED_BYTES,
                   .advice = "For each pair of tiles, a work-item should fetch one float of a and "
                             "one of b into local memory. The loop that multiplies then reads "
                             "only the two tiles, and adds to a private sum.")},
    .speed = MULTIPLY_SPEED(.local = 16),
};
