#include "grader/suite.h"

#define BYTES(n, global_size, ...) SHAPE(n, global_size, __VA_ARGS__)

enum { BINS = 256 };
enum { EVEN, RUNS, ALL_HIGH, ALL_ZERO };

static const char *const endings[] = {"", " and runs of a few values", " and every byte 255",
                                      " and every byte 0"};

static void skew(Case *test, uint8_t *data)
{
    static const uint8_t few[] = {0, 1, 127, 128, 255, 255, 255, 255};
    const size_t n = test->shape.x;
    if (test->shape.variant != RUNS) {
        memset(data, test->shape.variant == ALL_HIGH ? UINT8_MAX : 0, n);
        return;
    }
    for (size_t i = 0; i < n; i++)
        data[i] = i && data[i] >= 32 ? data[i - 1] : few[data[i] % G_N_ELEMENTS(few)];
}

static void make_case(Case *test)
{
    const Shape shape = test->shape;
    g_autofree char *sizes =
        shape.local == WIDEST ? g_strdup("") : g_strdup_printf(" (global size %zu)", shape.y);
    g_autofree char *more = g_strconcat(sizes, endings[shape.variant], NULL);
    case_in_groups(test, more);
    if (shape.local < BINS)
        test->advice = NULL;
    uint8_t *data = case_input(test, "data", UCHAR, LIST(shape.x), 0, UINT8_MAX)->data;
    Array *bins = case_in_out(test, "bins", UINT, LIST(BINS), 0, 0);
    case_launch(test, "histogram", "data n bins", group_launch(test, shape.y));
    if (shape.variant != EVEN)
        skew(test, data);
    /* Whatever the seed, the first and the last bin are used. */
    for (size_t i = 0; shape.variant == EVEN && i < MIN(shape.x, 2); i++)
        data[i] = i ? 0 : UINT8_MAX;
    size_t counts[BINS] = {0};
    for (size_t i = 0; i < shape.x; i++)
        counts[data[i]]++;
    for (size_t bin = 0; bin < BINS; bin++)
        array_expect(bins, bin, counts[bin], 0);
}

/* Whether `bins` is the histogram of the first `count` bytes. */
static bool counts_first(const Array *data, const uint32_t *bins, size_t count)
{
    uint32_t counts[BINS] = {0};
    for (size_t i = 0; i < count; i++)
        counts[((const uint8_t *)data->data)[i]]++;
    return memcmp(counts, bins, sizeof counts) == 0;
}

static char *explain_shortfall(const Case *test, const uint32_t *given, size_t total)
{
    const Array *bins = case_array(test, "bins");
    const size_t n = test->shape.x;
    size_t first_wrong = 0, beyond = 0;
    while (array_accepts(bins, first_wrong, given[first_wrong]))
        first_wrong++;
    for (size_t bin = first_wrong; bin < BINS; bin++)
        beyond += given[bin];
    if (test->shape.variant == EVEN && total > 0 && beyond == 0)
        return g_strdup_printf("the bins are right up to %zu, and empty from there on\nA group may "
                               "have any number of work-items, and between them they must clear, "
                               "and pass on, all 256 bins.",
                               first_wrong - 1);
    if (total > 0 && counts_first(case_array(test, "data"), given, total))
        return g_strdup_printf(
            "only the first %zu bytes are counted\n%s", total,
            total == test->shape.y
                ? "That is the global size. Each work-item needs a loop, to take "
                  "as many bytes as fall to it."
                : "Nobody takes the tail that is left over after dividing n.");
    return g_strdup_printf("the bins add up to %zu, but there are %zu bytes\nCheck that each byte "
                           "is taken by some work-item, whatever the two sizes, and that every "
                           "count of every group is added to bins.",
                           total, n);
}

static char *diagnose(const Outcome *outcome)
{
    const Case *test = outcome_case(outcome);
    const Array *bins = outcome_wrong_array(outcome);
    if (bins->role == ROLE_INPUT)
        return NULL;
    const uint32_t *given = outcome_array(outcome, bins);
    size_t total = 0;
    bool has_wrapped = true;
    for (size_t bin = 0; bin < BINS; bin++) {
        total += given[bin];
        has_wrapped &= (uint8_t)(given[bin] - (uint32_t)bins->expected[bin]) == 0;
    }
    /* The table of values tells these better. */
    if ((has_wrapped && test->shape.variant != EVEN) || total == test->shape.x)
        return NULL;
    if (total < test->shape.x)
        return explain_shortfall(test, given, total);
    return g_strdup_printf("the bins add up to %zu, but there are only %zu bytes\nCheck that each "
                           "byte is taken by just one work-item of the whole launch, and that just "
                           "one work-item of a group passes on each bin.",
                           total, test->shape.x);
}

static double bytes_read(Shape shape)
{
    return (double)shape.x;
}

/* One histogram for the group costs 256 atomics, and eight that are passed on apart cost 2048.
 * Going straight to bins costs nearly one a byte, even with runs merged or private counts. */
enum { MARKED_BYTES = 6147 };

const ExerciseSuite suite = {
    .make_case = make_case,
    /* Groups of 256 come first, so that other faults are told apart from assuming that size. */
    .small = SHAPES(BYTES(1031, 512, .local = 256), BYTES(600, 256, .local = 256, .variant = RUNS),
                    BYTES(1, 256, .local = 256), BYTES(1031, 192, .local = 96),
                    BYTES(1, 1, .local = 1), BYTES(703, 1, .local = 1, .variant = ALL_HIGH),
                    BYTES(521, 21, .local = 7, .variant = RUNS), BYTES(5, 63, .local = 7),
                    BYTES(256, 3, .local = 1), BYTES(1100, 1, .local = WIDEST),
                    BYTES(521, 14, .local = 7)),
    /* Every kind of counter must pass 16 bits: a work-item's, a group's and a run's. */
    .large = SHAPES(
        BYTES(70001, 1, .local = 1, .variant = ALL_HIGH),
        BYTES(300007, 96, .local = 96, .variant = ALL_ZERO), BYTES(1, 20480, .local = 256),
        BYTES(4099, 30720, .local = 96), BYTES(65536, 1024, .local = 256, .variant = RUNS),
        BYTES(70001, 510, .local = 255), BYTES(300007, 10000, .local = WIDEST, .variant = RUNS),
        BYTES(1048583, 8192, .local = 256)),
    /* Looking through all the bytes for each bin is slow, but not endless. */
    .total_steps = 80000000,
    .diagnose = diagnose,
    .extra = {MARK("makes few global atomics", 4, .shape = BYTES(MARKED_BYTES, 128, .local = 128),
                   .metric = METRIC_GLOBAL_ATOMICS, .full = MARKED_BYTES / 3.0,
                   .none = 0.6 * MARKED_BYTES,
                   .advice = "All the work-items of the device queue for the same 256 addresses. "
                             "Let the group count all its bytes in local memory, and only then "
                             "add each of its 256 counts to bins, once.")},
    .speed = {RESOURCE_MEMORY, bytes_read,
              SHAPES(BYTES(1 << 19, 1 << 13, .local = 256), BYTES(1 << 23, 1 << 17, .local = 256),
                     BYTES(1 << 27, 1 << 19, .local = 256))},
};
