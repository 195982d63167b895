#include "grader/suite.h"

#define PICTURE(width, height, ...) SHAPE(width, height, __VA_ARGS__)

static void make_case(Case *test)
{
    const size_t width = test->shape.x, height = test->shape.y, side = test->shape.local;
    const size_t half_width = (width + 1) / 2, half_height = (height + 1) / 2;
    case_label(test, "a picture of %zu x %zu, in groups of %zu x %zu", width, height, side, side);
    const Array *picture = case_input(test, "picture", UCHAR, GRID(width, height), 0, 255);
    Array *thumbnail = case_output(test, "thumbnail", UCHAR, GRID(half_width, half_height));
    for (size_t i = 0; i < thumbnail->length; i++) {
        double sum = 0;
        for (size_t corner = 0; corner < 4; corner++) {
            const size_t x = i % half_width * 2 + corner % 2, y = i / half_width * 2 + corner / 2;
            sum += array_get(picture, MIN(y, height - 1) * width + MIN(x, width - 1));
        }
        array_expect(thumbnail, i, floor(sum / 4), 0);
    }
    case_scalar(test, "width", UINT, (double)width);
    case_scalar(test, "height", UINT, (double)height);
    case_launch(test, "shrink", "picture thumbnail width height",
                (Launch){{half_width, half_height}, {side, side}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(PICTURE(4, 3, .local = 2), PICTURE(6, 5, .local = 4), PICTURE(1, 1, .local = 4),
                    PICTURE(5, 8, .local = 2), PICTURE(37, 21, .local = 8)),
    .large = SHAPES(PICTURE(1283, 821, .local = 16)),
};
