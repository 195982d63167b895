#include "../filtering.h"

/* shape.local is the side of a group. */
static void make_case(Case *test)
{
    const size_t width = test->shape.x, height = test->shape.y, side = 2 * test->shape.z + 1;
    case_label(test, "a picture of %zu x %zu and radius = %zu", width, height, test->shape.z);
    Array *picture = case_input(test, "picture", FLOAT, GRID(width, height), 50, 100);
    Array *weights = case_input(test, "weights", FLOAT, GRID(side, side), -1, 1);
    picture->form = FORM_IMAGE;
    weights->form = FORM_CONSTANT;
    filter_picture(test, picture, weights);
    case_scalar(test, "radius", INT, test->shape.z);
    case_launch(
        test, "convolve", "picture weights radius out",
        (Launch){{width, height}, {test->shape.local, test->shape.local}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .needs_images = true,
    .small = SHAPES(PICTURE(4, 4, 1, .local = 4), PICTURE(1, 1, 0, .local = 1),
                    PICTURE(5, 3, 0, .local = 4), PICTURE(3, 7, 1, .local = 3),
                    PICTURE(2, 1, 8, .local = 2), PICTURE(17, 9, 2, .local = 8)),
    .large = SHAPES(PICTURE(37, 53, 4, .local = 16), PICTURE(1031, 1021, 1, .local = 16)),
    .speed = {RESOURCE_ARITHMETIC, filter_operations,
              SHAPES(PICTURE(128, 112, 2, .local = 16), PICTURE(528, 496, 2, .local = 16),
                     PICTURE(2064, 2032, 2, .local = 16), PICTURE(6176, 6112, 2, .local = 16)),
              PICTURE(2064, 2032, 2, .local = 16)},
};
