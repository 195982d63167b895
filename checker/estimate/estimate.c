#include "checker/estimate/estimate.h"

#include "checker/estimate/model.h"
#include "common/schema.h"

#include <math.h>

static const char *const bound_names[] = {
    "memory",      "l2-cache", "l1-cache",       "local-memory", "atomics",        "arithmetic",
    "work-groups", "latency",  "few-work-items", "launch",       "private-memory", NULL};
static const char *const bound_words[BOUND_COUNT] = {
    [BOUND_MEMORY] = "memory bandwidth",
    [BOUND_L2] = "traffic to the L2 cache",
    [BOUND_L1] = "loads and stores in the L1 cache",
    [BOUND_LOCAL] = "local memory and its banks",
    [BOUND_ATOMICS] = "atomic functions on global memory",
    [BOUND_ARITHMETIC] = "arithmetic",
    [BOUND_LATENCY] = "latency: waiting for loads and barriers",
    [BOUND_FEW_ITEMS] = "having too few work-items to fill the GPU",
    [BOUND_GROUPS] = "starting so many work-groups, each of which does little",
    [BOUND_LAUNCH] = "the cost of a launch",
    [BOUND_PRIVATE] = "a private array that is kept in memory",
};

SCHEMA(estimate_schema, Estimate, FIELD(nanoseconds), FIELD(bound, .names = bound_names));

static long to_three_figures(double number)
{
    long unit = 1;
    while (number >= 1000 * (double)unit)
        unit *= 10;
    return lround(number / (double)unit) * unit;
}

Estimate estimate_launches(Demands demands)
{
    /* A demand comes from another process, and may hold anything. */
    static const double most_nanoseconds = 1e17;
    Estimate estimate = {0};
    double total = 0, longest = 0;
    LIST_EACH (demand, demands) {
        Bound bound = 0;
        const double time = demand->sampled > 0 ? model_time(demand, model_weights, &bound) : NAN;
        total += time;
        if (!(time > 0 && total < most_nanoseconds))
            return (Estimate){0};
        if (bound == BOUND_PRIVATE)
            return (Estimate){.bound = bound};
        estimate.bound = time > longest ? bound : estimate.bound;
        longest = fmax(longest, time);
    }
    estimate.nanoseconds = to_three_figures(total);
    return estimate;
}

char *estimate_time_text(Estimate estimate)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    double time = (double)estimate.nanoseconds;
    size_t unit = 0;
    for (; time >= 1000 && unit + 1 < G_N_ELEMENTS(units); unit++)
        time /= 1000;
    return g_strdup_printf("%.*f %s", time < 10, time, units[unit]);
}

char *estimate_text(Estimate estimate)
{
    g_autofree char *time = estimate_time_text(estimate);
    return g_strdup_printf("about %s, bound by %s", time, bound_words[estimate.bound]);
}
