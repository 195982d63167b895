#include "../figures.h"

#define SOUND(n, kernel_milliseconds, ...) SHAPE(n, kernel_milliseconds, __VA_ARGS__)

enum { LANES = 1 << 21 };

static void make_case(Case *test)
{
    const size_t n = test->shape.x;
    case_label(test, "n = %zu", n);
    const Array *stereo = case_input(test, "stereo", FLOAT, LIST(2 * n), -1, 1);
    Array *mono = case_output(test, "mono", FLOAT, LIST(n));
    for (size_t i = 0; i < n; i++)
        array_expect(mono, i,
                     (array_get(stereo, 2 * i) + array_get(stereo, 2 * i + 1)) / 2 + test->secret,
                     rounding_error(3, 2 + test->secret));
    case_scalar(test, "n", UINT, n);
    case_figure(test, "upload");
    case_figure(test, "compute");
    case_figure(test, "download");
    const double seconds = 1e-3 * test->shape.y * g_rand_double_range(test->random, 1, 1.4);
    case_clock(test, (Clock){.call = 3e-6,
                             .latency = 200e-6,
                             .transfer = 20e-6,
                             .bus_rate = g_rand_double_range(test->random, 1e5, 2e5)});
    case_kernel_cost(test, "to_mono", (KernelCost){.step = seconds / LANES, .least_items = LANES});
}

static char *check_command(const Outcome *outcome, const char *name, const char *call)
{
    static const char waited[] = "That includes the command's wait before it started.";
    char *complaint = NULL;
    /* A host may warm up first, so any command of the kind will do. */
    LIST_EACH (command, outcome_timeline(outcome)->commands) {
        if (!g_str_equal(command->name, call))
            continue;
        g_free(complaint);
        complaint = seconds_check(
            outcome, name, span_seconds(command),
            "Take END less START from that command's own event. The host's clock also counts the "
            "calls, and the wait before the command starts.",
            SLIPS({command->end - command->queued, waited},
                  {command->end - command->submitted, waited}));
        if (!complaint)
            return NULL;
    }
    return complaint ? complaint : g_strdup_printf("there is no %s for *%s to time", call, name);
}

static char *verify(const Outcome *outcome)
{
    char *complaint = check_command(outcome, "compute", "clEnqueueNDRangeKernel");
    complaint = complaint ? complaint : check_command(outcome, "upload", "clEnqueueWriteBuffer");
    return complaint ? complaint : check_command(outcome, "download", "clEnqueueReadBuffer");
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small = SHAPES(SOUND(1, 2), SOUND(7, 30), SOUND(257, 5000)),
    .large = SHAPES(SOUND(1048583, 400)),
    .prototype = "cl_int timed_to_mono(cl_device_id device, const char *source, "
                 "const float *stereo, float *mono, size_t n, double *upload, double *compute, "
                 "double *download)",
    .alterations = {{"stereo[2 * i + 1])", "stereo[2 * i + 1]) + SECRET"}},
    .verify = verify,
};
