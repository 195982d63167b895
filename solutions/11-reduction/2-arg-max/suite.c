#include "../folding.h"

enum { DIFFERENT, TIED, NEGATIVE, LOWEST, ZEROS, CLOSE };
/* Up to here, a float holds every whole number. */
enum { EXACT_IN_A_FLOAT = 1 << 24 };

static const char *const endings[] = {"",
                                      " and many ties",
                                      " and negative values",
                                      " and every value -INFINITY",
                                      " and zeros of both signs",
                                      " and tiny values that differ in their last bits"};

/* Makes a value of that kind from a random one. */
static double reshape(double random, size_t i, int kind)
{
    switch (kind) {
    case TIED:
        return floor(random / 2);
    case LOWEST:
        return -INFINITY;
    case ZEROS:
        /* In each group of 8 the second value wins, and all the later ones have the other sign. */
        if (i % 8 == 0)
            return -1;
        return (i % 8 == 1) == (i < 8) ? -0.0 : 0.0;
    case CLOSE:
        return ldexp(1 + (double)(i % 3) * 0x1p-23, -100);
    default:
        return random;
    }
}

static void make_case(Case *test)
{
    const size_t n = test->shape.x, local = test->shape.local;
    const int kind = test->shape.variant;
    case_in_groups(test, endings[kind]);
    /* Many values share their whole part, so that an integer will not do for the best so far. */
    Array *values = case_input(test, "values", FLOAT, LIST(n), -3, kind == NEGATIVE ? -1 : 3);
    Array *winners = case_output(test, "winners", UINT, LIST(case_group_count(test)));
    case_local_each(test, "best", sizeof(float));
    case_local_each(test, "where", sizeof(uint32_t));
    case_launch(test, "group_arg_max", "values n winners best where", group_launch(test, n));
    /* In a wide group the winner comes last, where a tree of a fixed size does not reach. */
    if (local > PORTABLE_GROUP_SIZE && kind == DIFFERENT)
        array_set(values, n - 1, 4);
    for (size_t i = 0, winner = 0; i < n && !test->is_timed; i++) {
        array_set(values, i, reshape(array_get(values, i), i, kind));
        if (i % local == 0 || array_get(values, i) > array_get(values, winner))
            winner = i;
        array_expect(winners, i / local, winner, 0);
    }
}

static char *explain(const Case *test, size_t group, size_t given, size_t right)
{
    const Array *values = case_array(test, "values");
    const size_t local = test->shape.local;
    if (right > EXACT_IN_A_FLOAT && given == (size_t)(float)right)
        return g_strdup_printf("group %zu names index %zu, not %zu\nA float cannot hold every "
                               "whole number above %d. Keep the index in a uint all the way.",
                               group, given, right, EXACT_IN_A_FLOAT);
    if (given == right % local)
        return g_strdup_printf("group %zu names index %zu, not %zu\nThat is the winner's place in "
                               "its group. Its index in values is its global id.",
                               group, given, right);
    if (given / local != group)
        return NULL;
    if (given >= values->length)
        return g_strdup_printf("group %zu names index %zu, which is past the end\nA spare "
                               "work-item has won. Its stand-in must not beat any real value, "
                               "however low, and must lose a tie.",
                               group, given);
    if (test->shape.variant == ZEROS)
        return g_strdup_printf(
            "group %zu names values[%zu], not values[%zu]\nAs floats, -0 and 0 are equal, so the "
            "first of them wins. Their bits differ, so compare the floats themselves.",
            group, given, right);
    if (test->shape.variant == CLOSE)
        return g_strdup_printf(
            "group %zu names values[%zu], which is %.9g, but values[%zu] is %.9g\nComparing floats "
            "is exact, so allow no tolerance, and keep all their bits.",
            group, given, array_get(values, given), right, array_get(values, right));
    if (array_get(values, given) == array_get(values, right))
        return g_strdup_printf("group %zu names values[%zu], but values[%zu] is also %g, and comes "
                               "first\nAfter a fold, the lower place need not hold the lower "
                               "index. Where two values are equal, compare their indices.",
                               group, given, right, array_get(values, right));
    return g_strdup_printf("group %zu names values[%zu], which is %g, but values[%zu] is %g\nCheck "
                           "that every value takes part, and that a value and its index always "
                           "move together.",
                           group, given, array_get(values, given), right, array_get(values, right));
}

static char *diagnose(const Outcome *outcome)
{
    const Array *winners = case_array(outcome_case(outcome), "winners");
    const uint32_t *given = outcome_array(outcome, winners);
    const size_t group = outcome_first_wrong(outcome, winners);
    if (group == winners->length)
        return NULL;
    return explain(outcome_case(outcome), group, given[group], winners->expected[group]);
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES({32, .local = 8}, {125, .local = 8, .variant = TIED},
                    {13, .local = 8, .variant = NEGATIVE}, {11, .local = 8, .variant = LOWEST},
                    {1, .local = 64}, {3, .local = 1}, {200, .local = 7},
                    {200, .local = 96, .variant = TIED}, {600, .local = 1000},
                    {16, .local = 8, .variant = ZEROS}, {16, .local = 8, .variant = CLOSE},
                    {150, .local = 6, .variant = TIED}),
    .large = SHAPES({251, .local = WIDEST, .variant = TIED}, {70001, .local = 255, .variant = TIED},
                    {EXACT_IN_A_FLOAT + 8199, .local = 256}),
    .diagnose = diagnose,
    .extra = {FOLDS_IN_A_TREE},
    .speed = FOLDING_SPEED,
};
