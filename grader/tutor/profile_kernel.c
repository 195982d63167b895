#include "grader/tutor/tutor.h"

#include "checker/poison.h"
#include "grader/judge/criteria/shared_runs.h"
#include "grader/judge/speed/speed.h"

enum { LIMIT_SECONDS = 30, REPEATS = 20 };
/* Counts are scaled up from a small case only if two small cases agree this well. */
static const double scaling_tolerance = 1.35;

/* For each unit of the job's size. */
typedef struct {
    double operations, bytes;
} Demand;

static double job_size(const Attempt *attempt, const Case *test)
{
    if (attempt->suite->speed.work)
        return attempt->suite->speed.work(test->shape);
    double elements = 0;
    PTR_EACH (const Array, array, test->arrays)
        elements += (double)array->layout.width * (double)array->layout.height;
    return elements;
}

/* Where the host alone knows how to launch the kernels, it does. Returns NULL on any fault. */
static const Simulation *count(Attempt *attempt, const Case *test)
{
    const bool with_host = test->job->launches.count == 0;
    const Run run = {.test = test,
                     .runner = with_host ? RUNNER_CHECKED : RUNNER_SIMULATOR,
                     .with_host = with_host,
                     .poison = poison_word(0),
                     .is_quiet = true,
                     .counts_traffic = true};
    if (with_host && attempt_file(attempt, PART_HOST)->state != FILE_WRITTEN)
        return NULL;
    g_autoptr(Outcome) outcome = executable_run(&attempt->student, run, LIMIT_SECONDS);
    const Simulation *counts = &outcome->reply.simulation;
    const bool has_counts =
        outcome->reply.is_finished && !counts->unsupported && counts->spaces.count;
    return has_counts ? &attempt_keep_outcome(attempt, g_steal_pointer(&outcome))->reply.simulation
                      : NULL;
}

static Demand demand_of(const Simulation *counts, double size)
{
    const SpaceTraffic *global = counts->spaces.items;
    return (Demand){(double)counts->operations / size,
                    (double)(global->read + global->written) / size};
}

static void add_memory(Profile *profile, const Simulation *counts, const char *label)
{
    const double read = (double)counts->spaces.items->read;
    const double written = (double)counts->spaces.items->written;
    MemoryTraffic *memory = &profile->memory;
    memory->label = g_strdup(label);
    memory->sentence =
        read > 0 && written > 0
            ? g_strdup_printf("In global memory it reads %s times what it writes.",
                              format_number(read / written).text)
            : g_strdup_printf("In global memory it %s nothing.", read > 0 ? "writes" : "reads");
    LIST_EACH (space, counts->spaces)
        list_add(memory->spaces, {g_strdup(space->name), space->read, space->written});
}

/* The one that is marked shows the exercise's idea best. */
static Shape counted_shape(const ExerciseSuite *definition)
{
    for (size_t i = 0; i < MOST_EXTRA_CRITERIA; i++)
        if (definition->extra[i].judge == judge_mark)
            return ((const Threshold *)definition->extra[i].data)->shape;
    return definition->small.shapes[definition->small.count - 1];
}

static bool agree(double a, double b)
{
    return a <= b * scaling_tolerance && b <= a * scaling_tolerance;
}

/* Whether a case of at most half the size asks the same for each element. */
static bool grows_with_the_data(Attempt *attempt, Demand demand, double size)
{
    const Shapes *small = &attempt->suite->small;
    for (size_t i = small->count; i-- > 0;) {
        g_autoptr(Case) test = attempt_new_case(attempt, small->shapes[i], false);
        if (2 * job_size(attempt, test) > size)
            continue;
        const Simulation *counts = count(attempt, test);
        if (!counts)
            return false;
        const Demand other = demand_of(counts, job_size(attempt, test));
        return agree(demand.operations, other.operations) && agree(demand.bytes, other.bytes);
    }
    return false;
}

/* Its first rate is in the units of job_size. */
static Timing time_kernel(Attempt *attempt)
{
    if (attempt->suite->speed.work)
        return stopwatch_time(&attempt->student, 1, attempt->seed);
    const Case *test = final_case(attempt);
    const Run run = {.test = test, .runner = RUNNER_TIMED, .is_quiet = true, .repeats = REPEATS};
    g_autoptr(Outcome) outcome = executable_run(&attempt->student, run, LIMIT_SECONDS);
    const double seconds = outcome->reply.seconds;
    return seconds > 0 ? (Timing){g_strdup(test->label), {job_size(attempt, test) / seconds}}
                       : (Timing){0};
}

static char *describe_roofline(Demand rate, Demand peak)
{
    GString *text = g_string_new(NULL);
    const double of_memory = rate.bytes / peak.bytes;
    const double of_arithmetic = rate.operations / peak.operations;
    const double percent = 100 * fmax(of_memory, of_arithmetic);
    if (rate.operations > 0)
        g_string_printf(text, "It does %s operations for each byte of global memory, at %s GFLOP/s",
                        format_number(rate.operations / rate.bytes).text,
                        format_number(rate.operations * 1e-9).text);
    else
        g_string_assign(text, "It does no floating-point arithmetic");
    g_string_append_printf(
        text,
        ", and moves %s GB/s. The device's peaks are %s GFLOP/s and %s GB/s, so the roof "
        "over this kernel is %s, and it reaches %.*f%% of that.",
        format_number(rate.bytes * 1e-9).text, format_number(peak.operations * 1e-9).text,
        format_number(peak.bytes * 1e-9).text, of_memory > of_arithmetic ? "memory" : "arithmetic",
        percent < 1 ? 2 : 0, percent);
    if (of_memory > 1)
        g_string_append(text, " It can pass the roof because caches serve some of those bytes.");
    return g_string_free(text, FALSE);
}

static void add_roofline(Profile *profile, Attempt *attempt, Demand demand)
{
    const Timing timing = time_kernel(attempt);
    g_autofree char *label = timing.label;
    const Demand rate = {demand.operations * timing.rates[0], demand.bytes * timing.rates[0]};
    const Demand peak = {device_peak(attempt->student.runners, RESOURCE_ARITHMETIC, 0),
                         device_peak(attempt->student.runners, RESOURCE_MEMORY, 0)};
    if (!label || !(peak.operations > 0 && peak.bytes > 0)) {
        profile_note(profile, "There is no roofline: the device could not be timed.");
        return;
    }
    profile->roofline = (Roofline){.label = g_steal_pointer(&label),
                                   .sentence = describe_roofline(rate, peak),
                                   .operations = rate.operations,
                                   .bytes = rate.bytes,
                                   .peak_operations = peak.operations,
                                   .peak_bytes = peak.bytes};
}

void profile_kernel(Profile *profile, Attempt *attempt)
{
    if (attempt->student.solution->files[PART_KERNEL].state == FILE_NONE)
        return;
    g_autoptr(Case) test = attempt_new_case(attempt, counted_shape(attempt->suite), false);
    const Simulation *counts = simulator_is_installed() ? count(attempt, test) : NULL;
    if (!counts) {
        profile_note(profile, "There is no memory diagram or roofline: the simulator %s.",
                     simulator_is_installed() ? "could not run the kernel" : "is not installed");
        return;
    }
    add_memory(profile, counts, test->label);
    const double size = job_size(attempt, test);
    Demand demand = demand_of(counts, size);
    /* A small case's padding is no useful arithmetic, and would flatter the large one. */
    if (attempt->suite->speed.work && attempt->suite->speed.resource == RESOURCE_ARITHMETIC)
        demand.operations = 1;
    if (test->job->launches.count == 0)
        profile_note(profile, "There is no roofline, since in this exercise only the host knows "
                              "how to launch the kernels.");
    else if (size > 0 && demand.bytes > 0 &&
             (attempt->suite->speed.work || grows_with_the_data(attempt, demand, size)))
        add_roofline(profile, attempt, demand);
    else
        profile_note(profile, "There is no roofline, since in this exercise the counts for a "
                              "small case do not tell those for a large one.");
}
