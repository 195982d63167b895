#include "../figures.h"

#define EVENTS(count, microseconds, ...) SHAPE(count, microseconds, __VA_ARGS__)

enum { FIRST_WAITS_LONGEST = 1 };

/* The microseconds are a short launch's. Launches come in threes, with a pause before each three in
 * which the device runs dry. */
static void make_case(Case *test)
{
    const size_t count = test->shape.x;
    const double micros = (double)test->shape.y;
    case_label(test, "%zu event%s", count, plural_ending(count));
    case_input(test, "turns", UINT, LIST(count), micros, 2 * micros);
    Array *pauses = case_input(test, "pauses", DOUBLE, LIST(count), 7e-6 * micros, 9e-6 * micros);
    for (size_t i = 0; i < count; i++)
        if (i % 3)
            array_set(pauses, i, 0);
    case_scalar(test, "first_flush_delay", DOUBLE,
                test->shape.variant == FIRST_WAITS_LONGEST ? 10e-6 * micros : 0);
    case_scalar(test, "count", UINT, count);
    case_figure(test, "running");
    case_figure(test, "longest_wait");
    case_figure(test, "idle");
    case_clock(test, (Clock){.call = 2e-6, .latency = 50e-6});
    case_kernel_cost(test, "tick", (KernelCost){.step = 1e-6, .argument = "turns"});
}

typedef struct {
    double running, waits, longest_wait, longest_later_wait, last_wait, longest_since_flush, span,
        first_wait;
} Sums;

static Sums sums_of(TimedCommands commands)
{
    Sums sums = {0};
    LIST_EACH (command, commands) {
        sums.running += span_seconds(command);
        sums.waits += sums.last_wait = command->start - command->queued;
        sums.longest_wait = fmax(sums.longest_wait, sums.last_wait);
        if (command == commands.items)
            sums.first_wait = sums.last_wait;
        else
            sums.longest_later_wait = fmax(sums.longest_later_wait, sums.last_wait);
        sums.longest_since_flush =
            fmax(sums.longest_since_flush, command->start - command->submitted);
        sums.span = command->end - commands.items->start;
    }
    return sums;
}

static char *verify(const Outcome *outcome)
{
    if (outcome_has_note(outcome, "references"))
        return g_strdup_printf("the function %s an event that is the caller's. Reading an event "
                               "needs neither a retain nor a release.",
                               outcome_note(outcome, "references") < 2 ? "releases"
                                                                       : "keeps hold of");
    const Sums sums = sums_of(outcome_timeline(outcome)->commands);
    const double idle = fmax(sums.span - sums.running, 0);
    char *complaint = seconds_check(
        outcome, "running", sums.running, "Add up END less START for every command.",
        SLIPS(
            {sums.running + sums.waits, "That counts from QUEUED, but a command runs from START."},
            {sums.span, "That is from the first start to the last end, gaps and all."}));
    if (!complaint)
        complaint = seconds_check(
            outcome, "longest_wait", sums.longest_wait, "A command's wait is START less QUEUED.",
            SLIPS({sums.waits, "That is the sum of the waits, not the longest."},
                  {sums.last_wait, "That is the last wait, not the longest."},
                  {sums.longest_later_wait, "That leaves out the first command, which waits too."},
                  {sums.longest_since_flush, "That counts from SUBMIT, not from QUEUED."}));
    if (!complaint)
        complaint = seconds_check(
            outcome, "idle", idle,
            "A gap lies between one command's END and the next one's START. The first command "
            "has no gap before it.",
            SLIPS({idle + sums.first_wait, "That includes the time before the first start."},
                  {sums.waits - sums.first_wait,
                   "Those are waits. While a command waits, the device is often busy with the "
                   "one before it."}));
    return complaint;
}

const ExerciseSuite suite = {
    .make_case = make_case,
    .small =
        SHAPES(EVENTS(1, 1000), EVENTS(4, 1000), EVENTS(5, 1000, .variant = FIRST_WAITS_LONGEST),
               EVENTS(6, 5000000), EVENTS(11, 1000)),
    .large = SHAPES(EVENTS(301, 2000)),
    .prototype = "cl_int sum_up(const cl_event *events, cl_uint count, double *running, "
                 "double *longest_wait, double *idle)",
    .verify = verify,
};
