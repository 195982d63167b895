#include "../product.h"

static void make_case(Case *test)
{
    const size_t side = MAX(test->shape.x, test->shape.y);
    multiply_matrices(test, "");
    case_launch(test, "matmul_coalesced", MATMUL_ARGUMENTS,
                (Launch){{side, side}, {WARP_SIZE, 4}, .any_local = true});
}

/* At each step a warp wants one sector of a and four of b; in the end it stores four of c. */
enum { SIDE = 32, DEPTH = 16, FEWEST_SECTORS = SIDE * SIDE / WARP_SIZE * (DEPTH * 5 + 4) };

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = UNTILED_SHAPES,
    .large = SHAPES(WIDE_PRODUCT(), DEEP_PRODUCT()),
    /* Adding to c at every step costs 2.6 times the fewest, and is coalesced all the same. */
    .extra = {MARK("neighbouring work-items touch neighbouring floats", 6,
                   .shape = PRODUCT(SIDE, SIDE, DEPTH), .metric = METRIC_GLOBAL_SECTORS,
                   .full = 2.75 * FEWEST_SECTORS, .none = 3.5 * FEWEST_SECTORS,
                   .advice = "The work-items of a warp differ in dimension 0. If that picks the "
                             "row, each of them is in a different row of a and of c, and needs a "
                             "sector to itself.")},
    .speed = MULTIPLY_SPEED(),
};
