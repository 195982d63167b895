#include "../addition.h"

static void make_case(Case *test)
{
    add_vectors(test);
    case_launch(test, "vector_add4", "a b sum n",
                (Launch){{(test->shape.x + 3) / 4}, {test->shape.local}, .any_local = true});
}

/* Two loads and a store for each four floats. */
enum { MARKED_LENGTH = 1027, FEWEST_ACCESSES = 3 * MARKED_LENGTH / 4 };

static double bytes_moved(Shape shape)
{
    return 3.0 * sizeof(float) * (double)shape.x;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    /* Every length of tail, a tail with no spare work-item after it, and one longer than the
       launch. */
    .small = SHAPES({1, .local = 1}, {3, .local = 1}, {4, .local = 4}, {6, .local = 2},
                    {7, .local = 64}, {256, .local = 64}, {1009, .local = 32}),
    .large = OVER_A_MILLION,
    .extra = {MARK("loads and stores four floats at a time", 3,
                   .shape = {MARKED_LENGTH, .local = 64}, .metric = METRIC_GLOBAL_ACCESSES,
                   .full = 1.2 * FEWEST_ACCESSES, .none = 2 * FEWEST_ACCESSES,
                   .advice = "Use vload4 and vstore4 for every whole group of four, and single "
                             "floats only for the tail, which one work-item can finish.")},
    .speed = {RESOURCE_MEMORY, bytes_moved,
              SHAPES({1 << 20, .local = 256}, {1 << 23, .local = 256}, {3 << 23, .local = 256})},
};
