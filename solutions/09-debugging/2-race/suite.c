#include "grader/suite.h"

#define RINGS(rings, steps, ...) SHAPE(rings, steps, __VA_ARGS__)

enum { MOST_CELLS = 256, HOTTEST = 100 };

static void spread(double *ring, size_t cells)
{
    double old[MOST_CELLS];
    memcpy(old, ring, cells * sizeof *ring);
    for (size_t i = 0; i < cells; i++)
        ring[i] = (old[(i + cells - 1) % cells] + 2 * old[i] + old[(i + 1) % cells]) / 4;
}

static void make_case(Case *test)
{
    const size_t rings = test->shape.x, steps = test->shape.y, cells = test->shape.local;
    case_label(test, "rings = %zu, cells = %zu, steps = %zu", rings, cells, steps);
    test->can_shrink = true;
    const Array *before = case_input(test, "before", FLOAT, LIST(rings * cells), 0, HOTTEST);
    Array *after = case_output(test, "after", FLOAT, LIST(rings * cells));
    for (size_t first = 0; first < after->length; first += cells) {
        double ring[MOST_CELLS];
        for (size_t i = 0; i < cells; i++)
            ring[i] = array_get(before, first + i);
        for (size_t step = 0; step < steps; step++)
            spread(ring, cells);
        for (size_t i = 0; i < cells; i++)
            array_expect(after, first + i, ring[i], rounding_error(6.0 * (double)steps, HOTTEST));
    }
    case_scalar(test, "steps", UINT, (double)steps);
    case_local(test, "ring", cells * sizeof(float));
    case_launch(test, "spread_heat", "before after steps ring", (Launch){{rings * cells}, {cells}});
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(RINGS(1, 1, .local = 4), RINGS(1, 2, .local = 7), RINGS(3, 3, .local = 1),
                    RINGS(2, 0, .local = 3), RINGS(1, 259, .local = 2),
                    RINGS(1, 2, .local = MOST_CELLS), RINGS(3, 5, .local = 33)),
    .large = SHAPES(RINGS(4099, 4, .local = MOST_CELLS)),
};
