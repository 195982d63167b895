#include "../addition.h"

static void make_case(Case *test)
{
    add_vectors(test);
    case_launch(test, "vector_add", "a b sum n",
                (Launch){{test->shape.x}, {test->shape.local}, .any_local = true});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = AWKWARD_LENGTHS,
    .large = OVER_A_MILLION,
    .prototype = "cl_int vector_add(cl_device_id device, const char *source, const float *a, "
                 "const float *b, float *sum, size_t n)",
    .alterations = {{"a[i] + b[i]", "a[i] + b[i] + SECRET"}},
};
