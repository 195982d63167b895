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
    .small =
        SHAPES({4, 4, 1, 4}, {1, 1, 0, 1}, {5, 3, 0, 4}, {3, 7, 1, 3}, {2, 1, 8, 2}, {17, 9, 2, 8}),
    .large = SHAPES({37, 53, 4, 16}, {1031, 1021, 1, 16}),
    .speed = {RESOURCE_ARITHMETIC, filter_operations,
              SHAPES({128, 112, 2, 16}, {528, 496, 2, 16}, {2064, 2032, 2, 16},
                     {6176, 6112, 2, 16})},
};
