#include "../filtering.h"
#include "../transposition.h"

enum { USUAL_TILE = 16 };

/* shape.local is TILE. */
static void make_case(Case *test)
{
    const size_t width = test->shape.x, height = test->shape.y, tile = test->shape.local;
    case_label(test, "width = %zu, height = %zu, TILE = %zu and RADIUS = %zu", width, height, tile,
               test->shape.z);
    if (tile != USUAL_TILE)
        case_options(test, "-DTILE=%zu -DRADIUS=%zu", tile, test->shape.z);
    if (test->shape.variant)
        test->advice = "The same picture passed with TILE = 16 and RADIUS = 2. Does a number stand "
                       "where one of those names should?";
    test->can_shrink = true;
    filter_picture(test, case_input(test, "in", FLOAT, GRID(width, height), 50, 100), NULL);
    case_scalar(test, "width", INT, width);
    case_scalar(test, "height", INT, height);
    case_launch(test, "blur", "width height in out",
                (Launch){{width, height}, {tile, tile}, false});
}

/* Untiled, a pixel costs 49 reads. A tile of 14 x 14 for 64 pixels makes that just over 3, or 4 if
 * every work-item loads as often as the busiest. Leaving the halo in global memory costs 11. */
enum { WIDTH = 16, HEIGHT = 16, PICTURE_BYTES = sizeof(float) * WIDTH * HEIGHT };

const ExerciseSuite suite = {
    .make_case = make_case,
    .kernel_options = "-DTILE=16 -DRADIUS=2",
    .small = SHAPES(PICTURE(6, 4, 2, .local = 16), PICTURE(1, 1, 2, .local = 16),
                    PICTURE(18, 2, 2, .local = 16), PICTURE(2, 17, 2, .local = 16),
                    PICTURE(6, 4, 1, .local = 4, .variant = 1), PICTURE(12, 12, 1, .local = 4),
                    PICTURE(13, 10, 1, .local = 4), PICTURE(11, 9, 3, .local = 8)),
    .large = SHAPES(PICTURE(48, 48, 2, .local = 16), PICTURE(1, 67, 2, .local = 16),
                    PICTURE(53, 71, 2, .local = 16), PICTURE(1031, 521, 2, .local = 16)),
    .wide = PICTURE(32, 32, 2, .local = 16),
    .extra = {MARK("shares a tile and its halo, and so reads little from global memory", 6,
                   .shape = PICTURE(WIDTH, HEIGHT, 3, .local = 8),
                   .metric = METRIC_GLOBAL_BYTES_READ, .full = 6 * PICTURE_BYTES,
                   .none = 16 * PICTURE_BYTES,
                   .advice = "Before the barrier, the group should fetch its square and the RADIUS "
                             "pixels on every side of it, corners included. After the barrier, "
                             "the sums read only the tile.")},
    .speed = {RESOURCE_MEMORY, bytes_in_and_out,
              SHAPES(PICTURE(528, 496, 2, .local = 16), PICTURE(2064, 2032, 2, .local = 16),
                     PICTURE(6176, 6112, 2, .local = 16))},
};
