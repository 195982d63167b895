#include "../addition.h"

#define PICTURE(width, height, pitch, ...) SHAPE(width, height, pitch, __VA_ARGS__)

/* A group is shape.local wide and 4 high. */
static void make_case(Case *test)
{
    const size_t width = test->shape.x, height = test->shape.y, pitch = test->shape.z;
    const Layout layout = PITCHED(width, height, pitch);
    case_label(test, "width %zu, height %zu and pitch %zu", width, height, pitch);
    const Array *a = case_input(test, "a", FLOAT, layout, -100, 100);
    const Array *b = case_input(test, "b", FLOAT, layout, -100, 100);
    expect_sums(test, a, b, case_in_out(test, "sum", FLOAT, layout, 5000, 6000));
    case_scalar(test, "width", UINT, width);
    case_scalar(test, "height", UINT, height);
    case_scalar(test, "pitch", UINT, pitch);
    case_launch(test, "picture_add", "a b sum width height pitch",
                (Launch){{width, height}, {test->shape.local, 4}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(PICTURE(1, 1, 1, .local = 4), PICTURE(3, 2, 5, .local = 4),
                    PICTURE(16, 8, 16, .local = 16), PICTURE(5, 37, 8, .local = 8),
                    PICTURE(35, 11, 40, .local = 16)),
    .large = SHAPES(PICTURE(1283, 821, 1296, .local = 32)),
    .prototype = "cl_int picture_add(cl_device_id device, const char *source, const float *a, "
                 "const float *b, float *sum, cl_uint width, cl_uint height, cl_uint pitch)",
    .alterations = {{"a[i] + b[i]", "a[i] + b[i] + SECRET"}},
};
