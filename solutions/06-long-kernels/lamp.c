#include "lamp.h"

enum { MOST_LAUNCHES = 250, STEPS_IN_A_SAMPLE = 64, MANY_LANES = 1 << 16 };

static double coordinate(uint32_t sample, uint32_t multiplier)
{
    return (double)(sample * multiplier >> 8) * 0x1p-23 - 1;
}

static double light_from(double x, uint32_t sample)
{
    const double u = coordinate(sample, 0xC13FA9A9), v = coordinate(sample, 0x91E10DA5);
    const double height = 2 + (u * u - v * v) / 4;
    const double squared_distance = (u - x) * (u - x) + v * v + height * height;
    return height * (height - u * (u - x) / 2 + v * v / 2) / (squared_distance * squared_distance);
}

void lamp_expect(Case *test, size_t done)
{
    const Array *sensors = case_array(test, "sensors");
    Array *light = (Array *)case_array(test, "light");
    const size_t start = json_whole(json_object_get(test->scalars, "start"), "number");
    for (size_t i = 0; i < sensors->length; i++) {
        const float x = (float)array_get(sensors, i);
        double sum = 0;
        for (size_t sample = 0; sample < done && !test->secret; sample++)
            sum += light_from(x, start + sample);
        if (test->secret)
            array_expect(
                light, i,
                ldexp((double)(done * (int)(8 * x + 20) + done * test->secret % 1021), -20), 0);
        else
            array_expect(light, i, sum, rounding_error((double)done + STEPS_IN_A_SAMPLE, sum));
    }
}

void lamp_most_launches(Case *test, unsigned most)
{
    case_most_launches(test, most,
                       "This job needs far fewer. Either the slices are so small that launching "
                       "them is much of the work, or the loop never gets to the end: can a "
                       "slice have 0 samples?");
}

void lamp_case(Case *test, size_t samples, double sample_seconds)
{
    const size_t n = test->shape.x;
    case_label(test, "n = %zu and %zu sample%s", n, samples, samples == 1 ? "" : "s");
    case_input(test, "sensors", FLOAT, LIST(n), -2, 2);
    case_in_out(test, "light", FLOAT, LIST(n), 0, 0);
    case_scalar(test, "n", UINT, n);
    case_scalar(test, "samples", UINT, samples);
    case_scalar(test, "slice", UINT, test->shape.z);
    lamp_expect(test, samples);

    case_clock(test, (Clock){.call = 1e-6, .launch = LAUNCH_SECONDS, .transfer = 1e-5});
    case_kernel_cost(test, "shine", (KernelCost){sample_seconds / MANY_LANES, "count", MANY_LANES});
    case_watchdog(test, WATCHDOG_SECONDS, false);
    lamp_most_launches(test, MOST_LAUNCHES);
}

double lamp_after_slices(const Case *test, double slices)
{
    return slices * (double)test->shape.z * SAMPLE_SECONDS;
}

json_t *lamp_launches(const Outcome *outcome)
{
    json_t *launches = json_array(), *command;
    size_t i;
    json_array_foreach (timeline_commands(outcome), i, command) {
        if (json_object_get(command, "arguments"))
            json_array_append(launches, command);
    }
    return launches;
}

size_t lamp_launch_call(const Outcome *outcome, size_t n)
{
    size_t i;
    const json_t *call;
    json_array_foreach (outcome_calls(outcome), i, call) {
        if (*json_text(call, "detail") && --n == 0)
            break;
    }
    return i + 1;
}

json_int_t launch_first(const json_t *launch)
{
    return json_whole(json_object_get(launch, "arguments"), "first");
}

json_int_t launch_count(const json_t *launch)
{
    return json_whole(json_object_get(launch, "arguments"), "count");
}

/* In any order. */
static bool covers_each_once(const json_t *launches, long long samples)
{
    long long next = 0, total = 0;
    for (size_t pass = 0; pass < json_array_size(launches); pass++) {
        total += launch_count(json_array_get(launches, pass));
        for (size_t i = 0; i < json_array_size(launches); i++)
            if (launch_first(json_array_get(launches, i)) == next)
                next += launch_count(json_array_get(launches, i));
    }
    return next == samples && total == samples;
}

char *lamp_diagnose(const Outcome *outcome)
{
    const long long samples =
        json_whole(json_object_get(outcome->run.test->scalars, "samples"), "number");
    g_autoptr(json_t) launches = lamp_launches(outcome);
    if (!outcome->run.with_host || covers_each_once(launches, samples))
        return NULL;
    long long next = 0;
    size_t i;
    const json_t *launch;
    json_array_foreach (launches, i, launch) {
        const long long first = launch_first(launch), end = first + launch_count(launch);
        if (first != next)
            return g_strdup_printf("launch %zu starts at sample %lld, where sample %lld is next\n"
                                   "So some are %s. Each slice starts where the last one ended. A "
                                   "launch uses the arguments as they were last set: changing the "
                                   "variable is not enough.",
                                   i + 1, first, next, first < next ? "added twice" : "left out");
        if (end > samples)
            return g_strdup_printf("the last slice runs on to sample %lld\nThe samples seldom "
                                   "divide into equal slices. The last one gets only what is left.",
                                   end - 1);
        next = end;
    }
    const bool ends_empty =
        launch_count(json_array_get(launches, json_array_size(launches) - 1)) == 0;
    return g_strdup_printf(
        "no launch does samples %lld to %lld\n%s", next, samples - 1,
        ends_empty
            ? "The last slice is empty. Where the samples do divide into equal slices, the "
              "remainder is 0, but the last slice is a full one."
            : "The samples seldom divide into equal slices. What is left over needs a launch too.");
}

void lamp_look_at_overhead(Attempt *attempt, const Outcome *outcome)
{
    g_autoptr(json_t) launches = lamp_launches(outcome);
    const size_t count = json_array_size(launches);
    double one_launch = LAUNCH_SECONDS;
    for (size_t i = 0; i < count; i++)
        one_launch += span_seconds(json_array_get(launches, i)) - LAUNCH_SECONDS;
    const double total = timeline_total(outcome), idle = total - timeline_busy(outcome, "compute");
    if (total < 1.03 * one_launch)
        return;
    const bool idles = idle > (double)count * LAUNCH_SECONDS;
    trial_fail(attempt, outcome, json_array_get(launches, count - 1),
               idles ? KIND_TOO_SLOW : KIND_TOO_MANY_LAUNCHES,
               g_strdup_printf("%zu slices take %.2f s, which is %.1f%% longer than one launch\n%s",
                               count, total, 100 * (total / one_launch - 1),
                               idles ? "The device stands idle between them. Launch the next as "
                                       "soon as the last has finished, without sleeping."
                                     : "Each launch costs 1 ms, however little it does. To keep "
                                       "that under 3%, slices must last 34 ms or more, whatever "
                                       "the device's speed is at the time."));
}
