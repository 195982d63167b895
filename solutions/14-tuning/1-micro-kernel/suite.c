#include "../../04-matmul/product.h"

enum { ROWS = 6, COLS = 16, DEPTH = 128 };

static void make_case(Case *test)
{
    const size_t across = (test->shape.y + COLS - 1) / COLS;
    const size_t down = (test->shape.x + ROWS - 1) / ROWS;
    multiply_matrices(test, "");
    if (test->shape.x == ROWS && test->shape.y == COLS && test->shape.z == 1)
        test->advice =
            "This is one step of one whole patch, so no guard is needed. Do the sums "
            "start at zero? The offset of vload8 and vstore8 counts vectors, not floats.";
    case_launch(test, "matmul_patches", MATMUL_ARGUMENTS, (Launch){{across, down}, {1, 1}, false});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(PRODUCT(6, 16, 1), PRODUCT(6, 16, 3), PRODUCT(1, 1, 1), PRODUCT(7, 19, 5),
                    PRODUCT(13, 33, 2), PRODUCT(6, 17, 19)),
    .large = SHAPES(WIDE_PRODUCT(), DEEP_PRODUCT()),
    .wide = PRODUCT(48, 128, 2),
    /* Both marks are for one patch. They let a be read once for each half of a row, as a compiler
     * would merge those reads, and let c be stored float by float. */
    .extra = {GATE_MARK("uses each float that it reads for a whole row or column of the patch", 3,
                        .shape = PRODUCT(ROWS, COLS, DEPTH), .metric = METRIC_GLOBAL_BYTES_READ,
                        .full = 1.5 * sizeof(float) * (ROWS + COLS) * DEPTH,
                        .none = 4 * sizeof(float) * (ROWS + COLS) * DEPTH,
                        .advice = "Make the loop over k the outer one. At each step, load the 16 "
                                  "floats of b once, into private vectors, and use them for all 6 "
                                  "rows. The sums stay in private vectors too, until the end."),
              MARK("reads b a vector at a time", 3, .shape = PRODUCT(ROWS, COLS, DEPTH),
                   .metric = METRIC_GLOBAL_ACCESSES, .full = (2 * ROWS + 4) * DEPTH + ROWS * COLS,
                   .none = (ROWS + COLS) * DEPTH,
                   .advice = "The 16 floats of b lie side by side, so two vload8 fetch them all.")},
    /* Multiples of both sides of a patch. */
    .speed = {RESOURCE_ARITHMETIC, multiply_operations,
              SHAPES(PRODUCT(240, 240, 240), PRODUCT(528, 528, 528), PRODUCT(1104, 1104, 1104),
                     PRODUCT(2160, 2160, 2160))},
};
