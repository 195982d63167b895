#include "../folding.h"

#define TERMS(n, groups, ...) SHAPE(n, groups, __VA_ARGS__)

enum { DOT, SUM };
enum { LONG_SUM = 2000, MOST_EXPLAINED_TERMS = 4096 };

/* The error bound of a long sum would hide a lost term, so its terms are quarters, from 1 to 4.
 * Their products then add up exactly, in any order. */
static const Array *terms_from(Case *test, const char *name)
{
    const size_t n = test->shape.x;
    Array *array = case_input(test, name, FLOAT, LIST(n), n > LONG_SUM ? 0 : -1, 1);
    for (size_t i = 0; n > LONG_SUM && !test->is_timed && i < n; i++)
        array_set(array, i, MIN(floor(4 * array_get(array, i)) + 1, 4) / 4);
    return array;
}

static void expect_first(const Array *a, const Array *b, size_t count, Array *result)
{
    double sum = 0, magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        const double term = array_get(a, i) * (b ? array_get(b, i) : 1);
        sum += term;
        magnitude += fabs(term);
    }
    array_expect(result, 0, sum, a->length > LONG_SUM ? 0 : rounding_error(count + 1, magnitude));
}

static void describe_mistakes(Case *test, const Array *a, const Array *b, const Array *result)
{
    const size_t n = test->shape.x, items = test->shape.y * test->shape.local;
    const char *no_tail = "The last terms are missing: nobody takes the tail that is left over "
                          "after dividing n.";
    expect_first(a, b, MIN(n, items),
                 case_mistake(test, result,
                              "There is one term for each work-item, and the rest are missing. The "
                              "global size may be far below n, so each work-item needs a loop."));
    expect_first(a, b, n / 4 * 4, case_mistake(test, result, no_tail));
    expect_first(a, b, n / items * items, case_mistake(test, result, no_tail));
    expect_first(a, b, 0,
                 case_mistake(test, result,
                              "Nothing is added. Does a list that is shorter than the global size "
                              "get lost in a division? The second launch has such a list."));
    blame_lost_terms(test, result);
}

/* The groups are those of the first launch. */
static void make_case(Case *test)
{
    const size_t groups = test->shape.y;
    const bool is_dot = test->shape.variant == DOT;
    g_autofree char *more = g_strdup_printf(" (%zu of them, running %s)", groups,
                                            is_dot ? "partial_dots" : "partial_sums");
    case_in_groups(test, more);
    if (test->shape.x == 1)
        test->advice = "Some groups have no terms here. Each must still store its total, since the "
                       "second launch reads all of `partials` as its `values`.";
    test->hides_inputs = true;
    test->can_shrink = test->shape.x <= LONG_SUM;
    const Array *a = terms_from(test, is_dot ? "a" : "values");
    const Array *b = is_dot ? terms_from(test, "b") : NULL;
    case_scratch(test, "partials", FLOAT, LIST(groups));
    Array *result = case_output(test, "result", FLOAT, LIST(1));
    case_scalar(test, "groups", UINT, groups);
    case_local_each(test, "scratch", sizeof(float));
    case_launch(test, is_dot ? "partial_dots" : "partial_sums",
                is_dot ? "a b n partials scratch" : "values n partials scratch",
                group_launch(test, (groups - 1) * test->shape.local + 1));
    case_launch(test, "partial_sums", "partials groups result scratch", group_launch(test, 1));
    if (!test->is_timed)
        expect_first(a, b, test->shape.x, result);
    if (test->shape.x <= MOST_EXPLAINED_TERMS)
        describe_mistakes(test, a, b, result);
}

static double bytes_read(Shape shape)
{
    return 2.0 * sizeof(float) * (double)shape.x;
}

/* Each work-item has 32 terms. Reading them takes 32 or 64 accesses, and each of two trees about
 * 20; a tree for every round of terms takes over 500. */
enum { MARKED = 8192, FLOATS_IN_A_SECTOR = SECTOR_BYTES / sizeof(float) };

#define SHALLOW(kernel, kind)                                                                    \
    MARK(kernel " adds up privately, then folds once", 1,                                        \
         .shape = TERMS(MARKED, 8, .local = 32, .variant = (kind)), .metric = METRIC_DEPTH,      \
         .full = 200, .none = 280,                                                               \
         .advice = "Every work-item of every group should add an equal share of the terms to a " \
                   "private variable. Call group_sum once, after that loop.")

/* Taking four neighbours one by one touches each sector four times; longer runs, eight times. */
#define COALESCED(kernel, kind, arrays)                                                         \
    MARK(kernel " reads neighbouring floats together", 1,                                       \
         .shape = TERMS(MARKED, 8, .local = 32, .variant = (kind)),                             \
         .metric = METRIC_GLOBAL_SECTORS, .full = 4.5 * (arrays)*MARKED / FLOATS_IN_A_SECTOR,   \
         .none = 7.0 * (arrays)*MARKED / FLOATS_IN_A_SECTOR,                                    \
         .advice = "When each work-item has a long run of its own, neighbours read far apart. " \
                   "Deal the terms out in turn, with a grid-stride loop.")

const ExerciseSuite suite = {
    .make_case = make_case,
    /* partial_sums comes first, since every result passes through it. */
    .small =
        SHAPES(TERMS(32, 4, .local = 8, .variant = SUM), TERMS(71, 4, .local = 8, .variant = SUM),
               TERMS(1, 3, .local = 8, .variant = SUM), TERMS(71, 2, .local = 8),
               TERMS(1, 3, .local = 8), TERMS(9, 5, .local = 1, .variant = SUM),
               TERMS(9, 5, .local = 1), TERMS(150, 23, .local = 7, .variant = SUM),
               TERMS(150, 23, .local = 7), TERMS(7, 1, .local = 1, .variant = SUM),
               TERMS(600, 1, .local = 513), TERMS(403, 2, .local = 96)),
    .large =
        SHAPES(TERMS(70001, 1, .local = WIDEST, .variant = SUM), TERMS(70001, 1, .local = WIDEST),
               TERMS(70001, 1, .local = 1), TERMS(3001, 300, .local = 255),
               TERMS(300007, 1000, .local = 96, .variant = SUM), TERMS(1048583, 512, .local = 256)),
    .wide = TERMS(4096, 4, .local = 128),
    .extra = {SHALLOW("partial_sums", SUM), COALESCED("partial_sums", SUM, 1),
              SHALLOW("partial_dots", DOT), COALESCED("partial_dots", DOT, 2)},
    .speed = {RESOURCE_MEMORY, bytes_read,
              SHAPES(TERMS(1 << 19, 256, .local = 256), TERMS(1 << 22, 1024, .local = 256),
                     TERMS(45 << 20, 4096, .local = 256)),
              TERMS(1 << 23, 1024, .local = 256)},
};
