#include "../flock.h"

enum { IN_A_STAR = TWINS + 1 };
/* Over 2,048 boids, or a wrong answer would be tried again in the simulator, which is slow. */
enum { RAYS = 8, BOIDS_IN_A_RAY = 299 };

/* Along the axes and diagonals, a boid can see each round number that padding might be put at. */
static void spread_in_a_star(Case *test, Array *flock)
{
    static const int rays[RAYS][2] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1},
                                      {1, 0}, {-1, 0},  {0, 1},  {0, -1}};
    for (size_t i = 0; i < flock->layout.height; i++) {
        const size_t step = i / RAYS + 1;
        for (size_t axis = 0; axis < 2; axis++)
            array_set(flock, i * BOID_FLOATS + axis, rays[i % RAYS][axis] * (double)step / 3);
    }
    test->advice = "Here the boids are spread as far as the contract allows. If the last tile is "
                   "padded, the padding must be out of sight of them all.";
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x, local = test->shape.local;
    case_label(test, "n = %zu in groups of %zu", n, local);
    if (local & (local - 1))
        test->advice =
            "Here the local size is not a power of two. Also, the last tile is not full, and "
            "follows others: what is left in the rest of it, and does the loop go there?";
    else if (n % local)
        test->advice = "Here the last tile is not full. What is in the rest of it, and does the "
                       "loop go there?";
    /* Crowded round the origin, where a tile that is padded with zeros puts boids of its own. */
    Array *now = flock_input(test, "now", n, sqrt(n) * 0.15);
    if (test->shape.variant == IN_A_STAR)
        spread_in_a_star(test, now);
    Array *next = case_output(test, "next", FLOAT, GRID(BOID_FLOATS, n));
    if (!test->is_timed)
        flock_expect(test, now, 1, next, NULL);
    case_scalar(test, "n", UINT, n);
    case_local(test, "tile", local * BOID_FLOATS * sizeof(float));
    case_launch(test, "fly_tiled", "now next n tile", (Launch){{n}, {local}, false});
}

/* `influence` and the sum, counting a multiply-add as two. */
static double operations(Shape shape)
{
    return 24.0 * (double)shape.x * (double)shape.x;
}

enum { MARKED = 48, GROUP = 16, UNTILED_BYTES = MARKED * MARKED * BOID_FLOATS * sizeof(float) };

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({1, .local = 1}, {3, .local = 4}, {5, .local = 1}, {16, .local = 8},
                    {4, .local = 4, .variant = TWINS}, {23, .local = 7}, {33, .local = 32}),
    .large = SHAPES({300, .local = 96}, {RAYS * BOIDS_IN_A_RAY, .local = 96, .variant = IN_A_STAR},
                    {1531, .local = 256}),
    .wide = {128, .local = 64},
    .extra = {MARK("shares tiles, and so reads little from global memory", 5,
                   .shape = {MARKED, .local = GROUP}, .metric = METRIC_GLOBAL_BYTES_READ,
                   .full = 0.2 * UNTILED_BYTES, .none = 0.5 * UNTILED_BYTES,
                   .advice = "In each round a work-item should fetch one boid into the tile. The "
                             "loop over the tile then reads only local memory, with the "
                             "work-item's own boid kept in a private variable.")},
    .speed = {RESOURCE_ARITHMETIC,
              operations,
              SHAPES({2048, .local = 256}, {16384, .local = 256}, {131072, .local = 256}),
              {4096, .local = 256}},
};
