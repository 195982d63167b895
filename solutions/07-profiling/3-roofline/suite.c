#include "../figures.h"

#define CURVE(n, degree, ...) SHAPE(n, degree, __VA_ARGS__)

enum { LANES = 1 << 21, FEWEST_LAUNCHES = 5, UNEVEN_LAUNCHES = 100, BYTES_EACH = 12 };
/* Further turns change no float, so the altered kernel leaves them out, and a degree can be huge.
 */
#define TELLING_TURNS 40

/* Any five launches in a row hold one at full speed, and the very first is much the slowest. The
 * variant says which is the first at full speed. */
static void set_clock(Case *test, double seconds)
{
    static const double slowness[FEWEST_LAUNCHES] = {1, 1.3, 1.1, 1.5, 1.2};
    case_clock(test, (Clock){.call = 2e-6, .latency = 50e-6});
    case_kernel_cost(test, "curve", (KernelCost){.step = seconds / LANES, .least_items = LANES});
    const int shift = FEWEST_LAUNCHES - test->shape.variant;
    for (int i = 0; i < UNEVEN_LAUNCHES; i++)
        case_speed_change(test, i * seconds, i ? slowness[(i + shift) % FEWEST_LAUNCHES] : 8);
    case_speed_change(test, UNEVEN_LAUNCHES * seconds, 1);
}

/* The device is so slow that a launch takes milliseconds, and its
 * roofs meet at 2 operations a byte. */
static void make_case(Case *test)
{
    const size_t n = test->shape.x, degree = test->shape.y, turns = MIN(degree, TELLING_TURNS);
    case_label(test, "n = %zu and degree %zu", n, degree);
    const Array *xs = case_input(test, "xs", FLOAT, LIST(n), -0.5, 0.5);
    const Array *offsets = case_input(test, "offsets", FLOAT, LIST(n), -10, 10);
    Array *ys = case_output(test, "ys", FLOAT, LIST(n));
    for (size_t i = 0; i < n; i++) {
        double y = 1;
        for (size_t turn = 0; turn < turns; turn++)
            y = y * array_get(xs, i) + 1;
        array_expect(ys, i, y + array_get(offsets, i) + test->secret,
                     rounding_error(2.0 * turns + 2, 12 + test->secret));
    }
    const double gbps = BYTES_EACH * n * 1e-6 * g_rand_double_range(test->random, 0.8, 1.2);
    const double gflops = 2 * gbps;
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "degree", UINT, degree);
    case_scalar(test, "peak_gbps", DOUBLE, gbps);
    case_scalar(test, "peak_gflops", DOUBLE, gflops);
    case_figure(test, "gbps");
    case_figure(test, "gflops");
    case_figure(test, "share");
    const double at_roof = 1e-9 * n * fmax(BYTES_EACH / gbps, (2.0 * degree + 1) / gflops);
    set_clock(test, at_roof / g_rand_double_range(test->random, 0.4, 0.9));
}

typedef struct {
    size_t count;
    double first, last, total, best;
} Launches;

static Launches launches_of(const Outcome *outcome)
{
    Launches all = {.best = INFINITY};
    EACH_LAUNCH (launch, outcome) {
        all.total += all.last = span_seconds(launch);
        all.first = all.count++ ? all.first : all.last;
        all.best = fmin(all.best, all.last);
    }
    return all;
}

static char *check_bandwidth(const Outcome *outcome, double gigabytes, Launches all)
{
    static const char arrays[] = "Count every load and every store of a work-item, in bytes.";
    const double gbps = gigabytes / all.best;
    return figure_check(
        outcome, "gbps", gbps,
        "Divide the bytes that n elements move by the shortest time. Any launch but the first may "
        "be the shortest, and it may take hours.",
        SLIPS({gigabytes / all.first, "That goes by the first launch, which is the slowest."},
              {gigabytes / all.last, "That goes by the last launch, not the shortest."},
              {gigabytes * all.count / all.total,
               "That goes by the mean time, which a few slow launches drag up. Take the shortest."},
              {gbps / 3, arrays}, {gbps * 2 / 3, arrays}, {gbps / 4, arrays},
              {gbps * 1e9 / (1 << 30), "Here a GB is 1e9 bytes, not 2 to the power 30."},
              {gbps * 1e9, "That is in bytes a second, not GB/s."}));
}

static char *verify(const Outcome *outcome)
{
    const Case *test = outcome_case(outcome);
    const Launches all = launches_of(outcome);
    if (all.count < FEWEST_LAUNCHES)
        return g_strdup_printf("there are too few launches: %zu, where the contract asks for %d. "
                               "The first is never typical, and any may be disturbed.",
                               all.count, FEWEST_LAUNCHES);
    const double billions = 1e-9 * test->shape.x, degree = (double)test->shape.y;
    const double rate = billions / all.best, gflops = (2 * degree + 1) * rate;
    const double of_memory = BYTES_EACH * rate / case_scalar_value(test, "peak_gbps");
    const double of_arithmetic = gflops / case_scalar_value(test, "peak_gflops");
    char *complaint = check_bandwidth(outcome, BYTES_EACH * billions, all);
    if (!complaint)
        complaint = figure_check(
            outcome, "gflops", gflops, "Count each + and * on floats, in the loop and after it.",
            SLIPS({2 * degree * rate, "That leaves out the addition after the loop."},
                  {(degree + 1) * rate, "Each turn of the loop has two operations."},
                  {fmod((2 * degree + 1) * (double)test->shape.x, 0x1p32) * 1e-9 / all.best,
                   "The count of operations does not fit in 32 bits. Multiply as double."}));
    if (!complaint)
        complaint = figure_check(
            outcome, "share", fmax(of_memory, of_arithmetic),
            "The roof is the lower of peak_gflops, and peak_gbps times the operations a byte.",
            SLIPS({of_arithmetic, "That is its share of the arithmetic peak. But this kernel does "
                                  "so little with each byte that memory is the lower roof."},
                  {of_memory, "That is its share of the memory peak. But this kernel does so much "
                              "with each byte that arithmetic is the lower roof."},
                  {100 * fmax(of_memory, of_arithmetic), "The share runs from 0 to 1."}));
    return complaint;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES(CURVE(1, 3, .variant = 3), CURVE(7, 30, .variant = 4), CURVE(70, 0, .variant = 1),
               CURVE(7, 400000003, .variant = 3), CURVE(65, 13, .variant = 2)),
    .large = SHAPES(CURVE(1048583, 4, .variant = 3)),
    .prototype = "cl_int place_curve(cl_device_id device, const char *source, const float *xs, "
                 "const float *offsets, float *ys, cl_uint n, cl_uint degree, double peak_gflops, "
                 "double peak_gbps, double *gbps, double *gflops, double *share)",
    .alterations = {{"y + offsets[i]", "y + offsets[i] + SECRET"},
                    {"turn < degree", "turn < min(degree, " G_STRINGIFY(TELLING_TURNS) "u)"}},
    .verify = verify,
};
